"""Ask the store a question in SQL."""

import sys

import click

from relstore.cli import options
from relstore.cli.options import database_option, format_option
from relstore.cli.output import print_rows


@click.command()
@click.argument("query")
@click.option("--write", is_flag=True, help="Allow the statement to change the store.")
@format_option
@database_option
def sql(query: str, write: bool) -> None:
    """Run one SQL statement, read-only unless --write is given.

    The views need no schema prefix. With - for QUERY, it is read from standard input.
    """
    from relstore.store.adhoc import ask

    if query == "-":
        from relstore.text.decoding import decode

        query = decode(sys.stdin.buffer.read())
    columns, rows = ask(options.store().db, query, write=write)
    print_rows(rows, columns)


COMMANDS = [sql]
