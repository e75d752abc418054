# shellcheck shell=bash
# A throw-away PostgreSQL for the tests. Source it after scripts/lib.sh.

# Prints the folder of PostgreSQL's server programs, which Debian keeps off the PATH.
postgres_programs() {
  local program
  for program in "$(command -v pg_ctl)" /usr/lib/postgresql/*/bin/pg_ctl; do
    if [ -x "$program" ]; then dirname "$program"; return; fi
  done
  return 1
}

# as_postgres PROGRAM ARGUMENT...: runs a server program, as nobody if we are root, whom it refuses.
as_postgres() {
  set -- "$(postgres_programs)/$1" "${@:2}"
  [ "$(id -u)" != 0 ] || set -- runuser -u nobody -- "$@"
  (cd "$postgres_folder" && "$@")
}

# Exports REJOIN_TEST_POSTGRES, the URL of a server that lasts until this shell exits.
# Takes over the EXIT trap.
start_postgres() {
  need postgres_programs postgresql
  local password port
  password=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
  postgres_folder=$(mktemp -d)
  trap stop_postgres EXIT
  echo "$password" >"$postgres_folder/password"
  [ "$(id -u)" != 0 ] || chown -R nobody "$postgres_folder"
  as_postgres initdb --pgdata data --username rejoin --pwfile password --auth scram-sha-256 \
    --encoding UTF8 --no-locale --no-sync >/dev/null

  # Another program may take the free port before the server does.
  for _ in 1 2 3; do
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    if as_postgres pg_ctl start --pgdata data --log log --wait --silent \
      --options "-h 127.0.0.1 -p $port -k '' -c fsync=off -c max_connections=300"; then
      export REJOIN_TEST_POSTGRES="postgres://rejoin:$password@127.0.0.1:$port/postgres"
      return
    fi
  done
  cat "$postgres_folder/log" >&2
  return 1
}

stop_postgres() {
  if [ -f "$postgres_folder/data/postmaster.pid" ]; then
    as_postgres pg_ctl stop --pgdata data --mode immediate --wait --silent
  fi
  rm -rf "$postgres_folder"
}
