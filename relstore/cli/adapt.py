"""The command that tunes the small model on a corpus."""

import math

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, format_option, queue_option
from relstore.cli.output import print_rows
from relstore.progress import log


@click.command()
@click.option(
    "--minutes",
    type=click.FloatRange(0, 24 * 60, min_open=True),
    default=10,
    show_default=True,
    help="The time to spend, once the language models are loaded.",
)
@click.option(
    "--couples",
    type=click.Choice(["related", "all", "given"]),
    default="related",
    show_default=True,
    help="Which couples to learn from.",
)
@click.option("--reset", is_flag=True, help="Go back to the shipped model.")
@corpus_option
@format_option
@queue_option
def adapt(minutes: float, couples: str, reset: bool) -> None:
    """Tune the small model behind `context` on this corpus, and keep it in the store. Needs the torch extra.

    The language models behind `deep` read a sample of the corpus, and the small model learns to agree with them. It
    is kept only if it then agrees better on papers that it did not learn from.
    """
    from relstore.vectors import adapt_stage

    if math.isnan(minutes):
        raise click.BadParameter("nan is not a number of minutes.", param_hint="--minutes")
    corpus = options.corpus()
    if reset:
        had = adapt_stage.reset(corpus)
        log.info("The corpus %s the shipped model.", "is back to" if had else "already uses")
        return
    adapted = options.perform(corpus, "adapt", minutes=minutes, couples=couples)
    row = {
        "couples": adapted.learned,
        "held_out": adapted.held_out,
        "agreement_before": round(adapted.before, 3),
        "agreement_after": round(adapted.after, 3),
        "kept": adapted.better,
    }
    print_rows([row], list(row))
    if adapted.better:
        log.info("The tuned model is kept. `relstore discover` finds the relation types anew with it.")
    else:
        log.warning("Tuning did not help, so nothing was changed. More --minutes or more papers may.")


COMMANDS = [adapt]
