"""Commands about the server."""

import click

from relstore.cli import options
from relstore.cli.options import database_option


@click.group()
@database_option
def db() -> None:
    """Start, stop and reach the database."""


@db.command()
@database_option
def start() -> None:
    """Start the private server if it is the one in use, and make or upgrade the schema."""
    options.store()
    click.echo("The store is ready.")


@db.command()
def stop() -> None:
    """Stop the private server. The next command starts it again."""
    from relstore.store.server import PrivateServer

    click.echo("The private server has stopped." if PrivateServer().stop() else "The private server was not running.")


@db.command()
@database_option
def url() -> None:
    """Print the store's address, without any password, for psql and other tools."""
    from relstore.store.connection import public_url

    click.echo(public_url(options.store().url))


COMMANDS = [db]
