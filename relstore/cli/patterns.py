"""Commands that mine patterns and list them."""

from typing import TYPE_CHECKING

import click

from relstore.cli import options
from relstore.cli.options import Command, corpus_option, format_option, queue_option
from relstore.cli.output import print_rows
from relstore.progress import log

if TYPE_CHECKING:
    from relstore.store.corpus import Corpus

SHOWN = 20


def limit_options(min_support: str, min_length: str) -> Command:
    """The miner's three limits, with these words for their defaults."""
    helps = {
        "--max-length": "The most words in a pattern. [default: 8]",
        "--min-length": f"The fewest words in a pattern. [default: {min_length}]",
        "--min-support": f"The fewest distinct sequences that must hold a pattern. [default: {min_support}]",
    }

    def add(command: Command) -> Command:
        for name, text in helps.items():
            command = click.option(name, type=click.IntRange(min=1), metavar="N", help=text)(command)
        return command

    return add


@click.command()
@limit_options(min_support="2 to 10, by the size of the corpus", min_length="1")
@corpus_option
@format_option
@queue_option
def mine(**asked: int | None) -> None:
    """Find the closed frequent runs of words between mentions, and print the commonest.

    The view `patterns` has them all. `discover --representation pattern` keeps to the limits given here.
    """
    corpus = options.corpus()
    limits, found = options.perform(corpus, "mine", **asked)
    message = "%s patterns of %d to %d words have a support of %d or more."
    log.info(message, f"{len(found.text):,}", limits.min_length, limits.max_length, limits.min_support)
    _print_patterns(corpus, "", SHOWN)


@click.command()
@click.argument("words", default="")
@click.option("--run", type=int, metavar="ID", help="List the patterns of each cluster of this run instead.")
@click.option("--limit", type=click.IntRange(1, 10**9), help=f"The most to list. [default: {SHOWN}, or 5 of each kind]")
@corpus_option
@format_option
def patterns(words: str, run: int | None, limit: int | None) -> None:
    """List the mined patterns that hold WORDS, commonest first, or the patterns of a run's clusters."""
    from relstore.memberships.runs import find_run
    from relstore.patterns.stage import refresh
    from relstore.store.queries import query, select

    corpus, words = options.corpus(), " ".join(words.lower().split())
    if run is None:
        refresh(corpus)
        _print_patterns(corpus, words, limit or SHOWN)
        return
    values = {"run": find_run(corpus, run)[0], "words": words, "limit": limit or 5}
    columns = ["cluster", "kind", "rank", "pattern", "coverage", "precision"]
    print_rows(select(corpus.db, query("patterns.of_clusters"), values), columns)


def _print_patterns(corpus: Corpus, words: str, limit: int) -> None:
    from relstore.store.queries import query, select

    values = {"corpus": corpus.name, "words": words, "limit": limit}
    print_rows(select(corpus.db, query("patterns.commonest"), values), ["pattern", "support"])


COMMANDS = [mine, patterns]
