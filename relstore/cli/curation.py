"""Commands that record and undo the user's decisions."""

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, format_option
from relstore.cli.output import print_rows
from relstore.cli.types import types
from relstore.progress import printable

type_argument = click.argument("which", metavar="TYPE")
entity_argument = click.argument("which", metavar="ENTITY")


@types.command("rename")
@type_argument
@click.argument("name")
@corpus_option
def rename_type(which: str, name: str) -> None:
    """Give a type a name of your own. TYPE is an id or a name."""
    _report(options.store().rename_type(which, name, corpus=options.corpus_name()))


@types.command("merge")
@type_argument
@click.argument("into")
@click.option("--reverse", is_flag=True, help="Swap the heads and tails of TYPE, as from “uses” into “is used by”.")
@corpus_option
def merge_types(which: str, into: str, reverse: bool) -> None:
    """Move the relations of TYPE into the type INTO."""
    _report(options.store().merge_types(which, into, reverse=reverse, corpus=options.corpus_name()))


@types.command("split")
@type_argument
@click.option("--wording", "wordings", multiple=True, help="Split off the relations that are worded so. Repeatable.")
@click.option("--name", help="What to call the new type.")
@corpus_option
def split_type(which: str, wordings: tuple[str, ...], name: str | None) -> None:
    """Split a type in two: by the sentences' contexts, or by their wordings."""
    _report(options.store().split_type(which, wordings, name, corpus=options.corpus_name()))


@types.command("hide")
@type_argument
@corpus_option
def hide_type(which: str) -> None:
    """Leave a type and its relations out of the views and summaries."""
    _report(options.store().hide_type(which, corpus=options.corpus_name()))


@click.group(invoke_without_command=True)
@click.option("--search", default="", metavar="TEXT", help="Only those with this in their name.")
@click.option("--general", is_flag=True, help="Also those too general to be of interest.")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@corpus_option
@format_option
def entities(search: str, general: bool, limit: int) -> None:
    """List the entities that most papers mention, or curate one."""
    if not click.get_current_context().invoked_subcommand:
        rows = options.store().entities(search, general=general, limit=limit, corpus=options.corpus_name())
        print_rows(rows, ["entity", "papers", "mentions", "score", "general"])


@entities.command("merge")
@entity_argument
@click.argument("into")
@corpus_option
def merge_entities(which: str, into: str) -> None:
    """Treat ENTITY as another name of the entity INTO."""
    _report(options.store().merge_entities(which, into, corpus=options.corpus_name()))


@entities.command("hide")
@entity_argument
@corpus_option
def hide_entity(which: str) -> None:
    """Leave an entity and its relations out of the views and summaries."""
    _report(options.store().hide_entity(which, corpus=options.corpus_name()))


@click.command()
@click.argument("paper")
@click.argument("head_mention")
@click.argument("tail_mention")
@corpus_option
def reject(paper: str, head_mention: str, tail_mention: str) -> None:
    """Mark one relation as wrong. The view `relations` has the three ids."""
    _report(options.store().reject(paper, head_mention, tail_mention, corpus=options.corpus_name()))


@click.command()
@corpus_option
@format_option
def decisions() -> None:
    """List the curation that is in force."""
    print_rows(options.store().decisions(corpus=options.corpus_name()), ["decision_id", "action", "summary"])


@click.command()
@click.argument("decision", type=int, required=False)
@corpus_option
def undo(decision: int | None) -> None:
    """Take back a decision, by default the latest."""
    click.echo(printable(f"Undone: {options.store().undo(decision, corpus=options.corpus_name())}"))


def _report(decision: int) -> None:
    summary = options.store().sql("SELECT summary FROM decisions WHERE decision_id = %s", [decision])[0]["summary"]
    click.echo(printable(f"{summary}. To take it back: relstore undo {decision}"))


COMMANDS = [entities, reject, decisions, undo]
