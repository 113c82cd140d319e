"""Commands about the server."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, database_option
from relstore.errors import RelstoreError


@click.group()
@database_option
def db() -> None:
    """Start, stop, share, back up and prune the database."""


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


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@database_option
def backup(file: str, replace: bool) -> None:
    """Write every corpus, with its curation, and every model to FILE, or with - to standard output."""
    from relstore.store import backup as backups

    if file != "-":
        backups.backup_to(options.store().db, Path(file), replace=replace)
        click.echo(f"Backed up to {click.format_filename(file)}")
    elif sys.stdout.isatty():
        raise RelstoreError("A backup is not text. Name a file, or redirect standard output to one.")
    else:
        backups.backup(options.store().db, sys.stdout.buffer)


@db.command()
@click.argument("file", type=click.File("rb"))
@click.option("--replace", is_flag=True, help="Delete all that the store holds first.")
@database_option
def restore(file: IO[bytes], replace: bool) -> None:
    """Fill an empty store from a backup, or with - from standard input. If it fails, nothing changes."""
    from relstore.store import backup as backups

    if not file.seekable():
        copy = click.get_current_context().with_resource(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(file, copy)
        file = copy
    backups.restore(options.store().db, file, replace=replace)
    corpora = options.store().corpora()
    click.echo(f"Restored {sum(row['papers'] for row in corpora)} papers. Corpora: {len(corpora)}.")


@db.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the role's access away.")
@database_option
def reader(name: str, revoke: bool) -> None:
    """Let the role NAME read the store and change nothing.

    A role that does not exist is made. Its password is RELSTORE_READER_PASSWORD, or else is asked for. The private
    server uses none.
    """
    from psycopg.conninfo import make_conninfo

    from relstore.store import roles
    from relstore.store.connection import public_url

    store = options.store()
    if revoke:
        roles.remove_reader(store.db, name)
        click.echo(f"The role {name!r} can no longer read the store.")
        return

    def password() -> str | None:
        if not (options.option("db") or os.environ.get("RELSTORE_DB")):
            return None
        return os.environ.get("RELSTORE_READER_PASSWORD") or click.prompt(
            f"A password for {name}", hide_input=True, confirmation_prompt=True, err=True
        )

    made = roles.add_reader(store.db, name, password)
    click.echo(f"The {'new' if made else 'existing'} role {name!r} can read the store at:", err=True)
    click.echo(public_url(make_conninfo(store.url, user=name)))


@db.command()
@click.option(
    "--keep",
    type=click.IntRange(0, 10**9),
    default=3,
    show_default=True,
    help="How many of the latest runs to keep, besides the published one.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@corpus_option
def prune(keep: int, yes: bool) -> None:
    """Delete a corpus's old runs, with their memberships and scores, and its ended jobs."""
    from relstore.store import prune as pruning

    corpus = options.corpus()
    runs = pruning.old_runs(corpus, keep)
    if runs and not yes:
        click.confirm(f"Delete {len(runs)} of the runs of {corpus.name!r} for good?", abort=True, err=True)
    click.echo("{} runs and {} jobs deleted".format(*pruning.prune(corpus, runs)))


COMMANDS = [db]
