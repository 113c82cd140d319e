"""Commands that discover relation types and show them."""

from typing import TYPE_CHECKING, Any, get_args

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, format_option, queue_option
from relstore.cli.output import console, print_rows, table, wants_table
from relstore.memberships.settings import ALGORITHMS, REPRESENTATIONS, WEIGHTS, Couples
from relstore.progress import log, printable

if TYPE_CHECKING:
    from relstore.store.corpus import Corpus


@click.command()
@click.option("-k", type=click.IntRange(1, 10_000), help="The most clusters, and so types. [default: from the data]")
@click.option("--representation", type=click.Choice(list(REPRESENTATIONS)), default="context", show_default=True)
@click.option("--weight", type=click.Choice(WEIGHTS), help="For string and pattern. [default: ppmi]")
@click.option("--algorithm", type=click.Choice(list(ALGORITHMS)), help="[default: what suits the representation]")
@click.option(
    "--couples",
    type=click.Choice(get_args(Couples)),
    default="related",
    show_default=True,
    help="Those that a sentence relates, all within 8 words, or those that annotated papers came with.",
)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@corpus_option
@format_option
@queue_option
def discover(**settings: Any) -> None:
    """Cluster the instances, and make the clusters the corpus's relation types.

    Types keep their ids, names and curation. A run of given couples is stored, but changes no types.
    """
    corpus = options.corpus()
    run = options.perform(corpus, "discover", **settings)
    if settings["couples"] == "given":
        from relstore.types.overview import clusters

        print_rows(clusters(corpus, run), title=f"Run {run}")
    else:
        log.info("Run %d is published.", run)
        print_types(corpus)


@click.group(invoke_without_command=True)
@corpus_option
@format_option
def types() -> None:
    """List the relation types, or show or curate one."""
    if not click.get_current_context().invoked_subcommand:
        print_types(options.corpus())


@types.command()
@click.argument("which", metavar="TYPE")
@corpus_option
@format_option
def show(which: str) -> None:
    """Show a type's wordings, patterns, typical heads and tails, best sentences and trend. TYPE is an id or a name."""
    from relstore.summaries.terminal import marked
    from relstore.types.overview import profile

    found = profile(options.corpus(), which)
    if not wants_table():
        print_rows([found])
        return
    out = console()
    standard = f", mostly {found['standard_type']}" if found["standard_type"] else ""
    out.print(
        printable(f"{found['name']} (type {found['type_id']}): {found['size']:,} relations{standard}\n"), style="bold"
    )
    out.print(printable(f"Patterns: {'; '.join(found['patterns'])}"))
    for part in ("wordings", "heads", "tails"):
        out.print(
            printable(f"{part.capitalize()}: " + "; ".join(f"{r['name']} ({r['relations']:,})" for r in found[part]))
        )
    examples = [(row["paper"], row["year"], marked(row)) for row in found["examples"]]
    out.print("", table(["paper", "year", "sentence"], examples, "Best sentences"))
    if trend := found["trend"]:
        top = max(row["share"] for row in trend) or 1
        bars = [
            (r["years"], r["papers"], r["base"], f"{r['share']:4.0%} " + "█" * round(30 * r["share"] / top))
            for r in trend
        ]
        out.print("", table(["years", "papers", "of", "share"], bars, "Papers with this relation"))


def print_types(corpus: Corpus) -> None:
    from relstore.actions import count_behind
    from relstore.summaries.terminal import marked
    from relstore.types.overview import list_types

    rows = list_types(corpus)
    if not wants_table():
        print_rows(rows, ["type_id", "name", "size", "standard_type", "patterns", "head", "tail", "paper", "sentence"])
    elif rows:
        title = f"{len(rows)} relation types, with {sum(row['size'] for row in rows):,} relations"
        cells = [(row["type_id"], row["name"], row["size"], row["standard_type"], marked(row)) for row in rows]
        console().print(table(["id", "type", "relations", "standard", "example: [head] and {tail}"], cells, title))
    if not rows:
        log.warning("The corpus %r has no relation types yet. `relstore discover` looks for them.", corpus.name)
    elif behind := count_behind(corpus, "relations"):
        log.warning("%d papers are not in these types yet. `relstore run` takes them in.", behind)


COMMANDS = [discover, types]
