# Shared by the scripts in this folder and by .ci/run. Source it from the project's root.

# need COMMAND PACKAGE...: installs Debian packages unless COMMAND succeeds; names them elsewhere.
need() {
  local probe=$1 as_root=()
  shift
  if eval "$probe" >/dev/null 2>&1; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "Install your system's equivalent of these Debian packages, then run this again: $*" >&2
    exit 1
  fi
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

need_toolchain() {
  need 'command -v cc' build-essential
  need 'python3 -c "import sys; sys.exit(sys.version_info < (3, 11))"' python3
}

# Node runs the pages' checks and tests. Building rejoin does not need it.
need_node() {
  need 'command -v npm' nodejs npm
  [ browser/node_modules -nt browser/package-lock.json ] || npm ci --prefix browser --silent
}

need_sdl() {
  need 'pkg-config --exists sdl2' libsdl2-dev pkg-config
}

need_chromium() {
  need_node
  # shellcheck disable=SC2016 # `need` evaluates it
  need '[ -n "${CHROMIUM:-}" ] || command -v chromium || command -v google-chrome' chromium
}

need_firefox() {
  need_node
  # shellcheck disable=SC2016 # `need` evaluates it
  need '[ -n "${FIREFOX:-}" ] || command -v firefox-esr || command -v firefox' firefox-esr
}

# on_a_display COMMAND...: on Linux, Firefox has WebGL only on a display, so this makes one that nobody sees.
on_a_display() {
  if [ "$(uname)" != Linux ]; then
    "$@"
    return
  fi
  need 'command -v xvfb-run && command -v xauth' xvfb xauth
  # A server that resets when its last client leaves can refuse the next one meanwhile.
  xvfb-run --auto-servernum --server-args '-noreset -screen 0 1280x1024x24' "$@"
}

# Mesa, which draws without a display, and is what our OpenGL is compared with.
need_graphics() {
  need 'command -v c++ && command -v sqlite3' g++ sqlite3
  need '[ -f /usr/include/EGL/egl.h ] && [ -f /usr/include/GL/glu.h ] && ls /usr/share/glvnd/egl_vendor.d/*mesa*' \
    libegl-dev libgles-dev libgl-dev libglu1-mesa-dev libegl-mesa0 libgl1-mesa-dri
}

# build_all OPTION...: builds the libraries and programs. Asking for examples too gives dependencies
# the features that they have in the tests, so that they are not compiled again.
# shellcheck disable=SC2120 # most callers have no options
build_all() {
  cargo build --workspace --locked --lib --bins --examples "$@"
}

absolute() {
  case $1 in /*) echo "$1" ;; *) echo "$PWD/$1" ;; esac
}

# within SECONDS COMMAND...: kills the command, and all that it has started, if it takes longer.
within() {
  python3 -c '
import os, signal, subprocess, sys
child = subprocess.Popen(sys.argv[2:], start_new_session=True)
try:
    sys.exit(child.wait(float(sys.argv[1])))
except (subprocess.TimeoutExpired, KeyboardInterrupt) as why:
    os.killpg(child.pid, signal.SIGKILL)
    sys.exit(str(why))
' "$@"
}

step() {
  printf '\n== %s\n' "$*"
}

# shellcheck disable=SC2034 # for the scripts that source this
target=${CARGO_TARGET_DIR:-target}
# The exit status of a test script that could not run its tests.
# shellcheck disable=SC2034
skipped=77
