# Building for other targets. Source it from the project's root, after lib.sh.

# cargo_for TARGET COMMAND ARGUMENT...: runs cargo for a target, and gets its standard library first.
# That is rustup's if it can be had. Otherwise it is built, from source that conda-forge packages.
cargo_for() {
  local triple=$1 command=$2 version library
  shift 2
  if [ -d "$(rustc --print target-libdir --target "$triple")" ] ||
    timeout 300 rustup target add "$triple" >/dev/null 2>&1; then
    cargo "$command" --target "$triple" "$@"
    return
  fi

  version=$(rustc --version | cut -d' ' -f2)
  # shellcheck disable=SC2154 # from lib.sh
  library=$(realpath -m "$target/rust-src-$version")
  if [ ! -d "$library/lib/rustlib/src" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "This needs Rust's $triple target: run \`rustup target add $triple\`, or install micromamba." >&2
      exit 1
    fi
    micromamba create --quiet --yes --prefix "$library" --override-channels --channel conda-forge \
      "rust-src=$version" >&2
  fi
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library/lib/rustlib/src/rust/library \
    cargo "$command" -Zbuild-std=std,panic_abort --target "$triple" "$@"
}
