# Chromium, Firefox, and PostgreSQL with pgvector, for the system tests.

install_browsers() {
  command -v chromium && command -v firefox-esr && return
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get -qq update &&
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends chromium firefox-esr >/dev/null
}

# Not under the home folder: PostgreSQL refuses to run as root, and no other user can read root's.
postgres_home=/var/tmp/factlatch-ci-postgres-$(id -u)
export PG_BIN=$postgres_home/bin

# Debian's PostgreSQL has no pgvector.
install_postgres() {
  [ -e "$postgres_home/installed" ] && return
  rm -rf "$postgres_home"
  micromamba create -q -y -p "$postgres_home" -c conda-forge postgresql pgvector && touch "$postgres_home/installed"
}

as_postgres_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

start_postgres() {
  local port
  port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
  postgres_data=$(as_postgres_owner mktemp -d /tmp/factlatch-postgres.XXXXXX) &&
    as_postgres_owner "$PG_BIN/initdb" --no-sync -U postgres -A trust -E UTF8 --locale=C.UTF-8 -D "$postgres_data" >/dev/null &&
    as_postgres_owner "$PG_BIN/pg_ctl" -s -w -D "$postgres_data" -l "$postgres_data/log" \
      -o "-p $port -h 127.0.0.1 -k $postgres_data -N 300" start &&
    export FACTLATCH_TEST_POSTGRES=postgres://postgres@127.0.0.1:$port/postgres
}

stop_postgres() {
  [ -n "${postgres_data:-}" ] || return 0
  as_postgres_owner "$PG_BIN/pg_ctl" -s -m immediate -D "$postgres_data" stop
  rm -rf "$postgres_data"
}
