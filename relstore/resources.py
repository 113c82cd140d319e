"""Where the SQL and the migrations are: inside the package once installed, beside it in a checkout."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from relstore.errors import RelstoreError

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent
SQL = _ROOT / "sql"
MIGRATIONS = _ROOT / "migrations"


def look_up(table: dict[str, str], name: str, kind: str) -> Any:
    """Import one entry of a table of "module:attribute" paths, so that only what is used costs start-up time."""
    if name not in table:
        raise RelstoreError(f"There is no {kind} called {name!r}. Choose from: {', '.join(table)}.")
    return resolve_name(table[name])
