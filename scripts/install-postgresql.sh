#!/usr/bin/env bash
# Install PostgreSQL's programs, unless relstore finds some or RELSTORE_DB names a server.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh

found() { .venv/bin/python -c 'from relstore.store.programs import installed; raise SystemExit(not installed())'; }

if [ -n "${RELSTORE_DB:-}" ] || found; then exit; fi
echo "Installing PostgreSQL's programs." >&2
if can_apt && apt_install postgresql && found; then exit; fi
if have brew && brew install postgresql@18 && found; then exit; fi
if have micromamba && conda_install "$PWD"/.venv/postgresql postgresql && found; then exit; fi
echo "PostgreSQL 14 or later could not be installed with apt, Homebrew or micromamba. Install it, and try again." >&2
exit 1
