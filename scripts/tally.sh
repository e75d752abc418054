# Keeps count of what scripts/test leaves out, so that nothing passes by not running.
# Source it after scripts/lib.sh. Takes over the EXIT trap.

tally=$(mktemp -d)
trap 'rm -rf "$tally"' EXIT
touch "$tally/claimed" "$tally/skipped"

# skip WHAT: for tests that need something which this script cannot install.
skip() {
  echo "$1" >>"$tally/skipped"
}

# forbidden WHAT: for tests that this system does not permit. With REJOIN_STRICT=1, that is a failure.
forbidden() {
  skip "$1"
  [ "${REJOIN_STRICT:-}" != 1 ] || touch "$tally/failed"
}

# unless_skipped skip|forbidden WHAT COMMAND...: runs a script that may exit with the status $skipped.
unless_skipped() {
  local status=0
  "${@:3}" || status=$?
  # shellcheck disable=SC2154 # from lib.sh
  if [ "$status" = "$skipped" ]; then "$1" "$2"; else return "$status"; fi
}

list_ignored() {
  cargo test --workspace --locked --quiet "$@" --ignored --list | sed -n 's/: test$//p'
}

# claim CARGO_ARGUMENT... -- TEST_ARGUMENT...: accounts for the #[ignore] tests that these select.
claim() {
  list_ignored "$@" | grep . >>"$tally/claimed" || { echo "No test matches $*" >&2 && exit 1; }
}

# run_ignored CARGO_ARGUMENT... -- TEST_ARGUMENT...
run_ignored() {
  claim "$@"
  cargo test --workspace --locked "$@" --ignored
}

summarise() {
  local forgotten
  step Summary
  sed 's/^/Skipped: /' "$tally/skipped"
  list_ignored --tests -- | sort >"$tally/all"
  forgotten=$(sort "$tally/claimed" | comm -23 "$tally/all" -)
  if [ -n "$forgotten" ]; then
    printf 'FAILED: no step of scripts/test runs these #[ignore] tests:\n%s\n' "$forgotten" >&2
    exit 1
  fi
  if [ -e "$tally/failed" ]; then
    echo "FAILED: this system forbids some tests. Permit them, or set REJOIN_STRICT=0." >&2
    exit 1
  fi
  echo "Everything that ran has passed."
}
