# Building for other targets. Source it from the project's root.

# librejoin_bv2 holds SQLite, which Clang compiles for the target that a guest game is compiled for.
export CFLAGS_wasm32_wasip1=${CFLAGS_wasm32_wasip1:---target=wasm32-wasi}

# cargo_for TARGET COMMAND ARGUMENT...: runs cargo for a target, which rustup adds if it is missing.
cargo_for() {
  local triple=$1 command=$2
  shift 2
  if [ ! -d "$(rustc --print target-libdir --target "$triple")" ] && ! rustup target add "$triple"; then
    echo "This needs Rust's $triple target: run \`rustup target add $triple\`." >&2
    exit 1
  fi
  cargo "$command" --target "$triple" "$@"
}
