"""The options that many commands share, and the store and corpus that they name."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from relstore.api import Store
    from relstore.store.corpus import Corpus

Command = Callable[..., Any]


def _remember(context: click.Context, parameter: click.Parameter, value: Any) -> None:
    """Keep an option for the whole command line, so that it may stand before or after a subcommand."""
    if value:
        context.meta[str(parameter.name)] = value


def _shared(*names: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, expose_value=False, callback=_remember, **settings)


database_option = _shared("--db", metavar="URL", help="A PostgreSQL server. [default: RELSTORE_DB, or a private one]")
format_option = _shared("--format", type=click.Choice(["table", "json", "csv"]), help="How to print. [default: table]")
queue_option = _shared("--queue", is_flag=True, help="Hand the work to `relstore worker` and return at once.")


def corpus_option(command: Command) -> Command:
    """--corpus and --db."""
    return _shared("--corpus", metavar="NAME", help="Which corpus. [default: default]")(database_option(command))


def option(name: str, default: Any = None) -> Any:
    """The value of a shared option."""
    return click.get_current_context().meta.get(name, default)


def store() -> Store:
    """The open store. It closes when the command ends."""
    from relstore.api import Store

    context = click.get_current_context()
    if "store" not in context.meta:
        context.meta["store"] = context.find_root().with_resource(Store(option("db")))
    return context.meta["store"]


def corpus_name() -> str:
    return str(option("corpus", "default"))


def corpus(name: str | None = None, *, create: bool = False) -> Corpus:
    """The corpus that --corpus names, or the one of this name."""
    return store().corpus(name or corpus_name(), create=create)


def perform(target: Corpus, action: str, **arguments: Any) -> Any:
    """Do one of `actions.ACTIONS` and return its result. With --queue, queue it and end the command."""
    if option("queue"):
        from relstore.workers.queue import submit

        click.echo(f"Queued as job {submit(target, action, arguments)}. `relstore jobs` shows how far it is.")
        click.get_current_context().exit(option("status", 0))
    from relstore import actions

    return actions.perform(target, action, **arguments)
