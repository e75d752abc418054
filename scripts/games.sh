# Shared by scripts/test-games and bench/run. Source it after lib.sh.

games() {
  PYTHONPATH=conformance python3 -B -m games "$@"
}

are_installed() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" | grep -cx installed)" -ge $# ]
}

# need_games [--table FILE] [NAME...]: installs those games, and what it takes to play them.
need_games() {
  local packages
  if ! command -v dpkg-query >/dev/null || ! unshare --map-root-user --net --mount --pid --fork --mount-proc true; then
    echo "The games need Debian's packages, and permission to make namespaces." >&2
    # shellcheck disable=SC2154 # from lib.sh
    exit "$skipped"
  fi
  need_toolchain
  packages=$(games packages "$@")
  # Left to itself, apt gives SDL 1.2 games the original library rather than sdl12-compat.
  packages+=" libsdl1.2-compat-shim xvfb iproute2 libgl-dev libglx-mesa0 libgl1-mesa-dri libxtst-dev"
  read -ra packages < <(xargs -n 1 <<<"$packages" | sort -u | xargs)
  need "are_installed ${packages[*]}" "${packages[@]}"
}
