# Building for other targets. Source it from the project's root.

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
