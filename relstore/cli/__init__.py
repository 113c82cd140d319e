"""The command line. Each module in this package lists its commands in COMMANDS, and imports its stage only when run."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from relstore import progress
from relstore.cli.options import database_option
from relstore.cli.password import hide_password
from relstore.errors import RelstoreError
from relstore.garbage import collect_garbage_seldom


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="relstore")
@database_option
def cli() -> None:
    """Discover the relations in a collection of scientific papers, and query them in PostgreSQL.

    Start with: relstore run PAPERS
    """
    progress.show()


for _module in iter_modules(__path__):
    for _command in getattr(import_module(f"{__name__}.{_module.name}"), "COMMANDS", ()):
        cli.add_command(_command)


def main() -> None:
    hide_password()
    collect_garbage_seldom()
    try:
        cli(prog_name="relstore")
    except Exception as error:
        if (message := explain(error)) is None:
            raise
        sys.exit(f"Error: {progress.printable(message)}")


def explain(error: Exception) -> str | None:
    """What to tell the user, or None for a fault of relstore's own, which keeps its traceback."""
    import psycopg

    match error:
        case RelstoreError():
            return str(error)
        case psycopg.errors.DiskFull():
            return f"The database's disk is full ({error.diag.message_primary}). Free some space and run this again."
        case psycopg.errors.InsufficientPrivilege():
            return f"The database refused this: {error.diag.message_primary}."
        case psycopg.OperationalError():
            cause = error.diag.message_primary or str(error).partition("\n")[0]
            return f"The database stopped the work: {cause}. What was finished is kept. Run this again."
        case OSError():
            return str(error)
        case UnicodeEncodeError():
            return f"Some text cannot be written as {error.encoding}: {error.reason}."
    return None
