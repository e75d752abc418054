name: Rust
description: Installs $RUSTUP_TOOLCHAIN for $TARGET, and rustup itself in a container that lacks it.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        if ! command -v rustup; then
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
        fi
    - shell: bash
      run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
