"""Ask the store for a summary."""

from collections.abc import Sequence
from difflib import get_close_matches

from relstore import actions
from relstore.errors import RelstoreError
from relstore.mentions.variants import MAX_KEY, key_of
from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query, scalar, select

TOP = 8
MAX_TOP = 500
MAX_YEAR = 9999
SUGGESTIONS = 5


class UnknownEntityError(RelstoreError):
    def __init__(self, corpus: Corpus, wanted: str) -> None:
        self.suggestions = suggestions(corpus, wanted)
        names = ", ".join(f"“{name}”" for name in self.suggestions)
        advice = f"Did you mean: {names}?" if names else "`relstore entities` lists the commonest."
        super().__init__(f"The corpus {corpus.name!r} has no entity “{wanted[:MAX_KEY]}”. {advice}")


def summarize(
    corpus: Corpus,
    entity: str | None = None,
    *,
    since: int | None = None,
    until: int | None = None,
    venues: Sequence[str] = (),
    top: int = TOP,
) -> Row:
    """The state of the art of an entity, or of the whole corpus, as schema.json describes it."""
    if not all(0 <= year <= MAX_YEAR for year in (since, until) if year is not None):
        raise RelstoreError(f"A year is a number from 0 to {MAX_YEAR}.")
    if since is not None and until is not None and since > until:
        raise RelstoreError(f"The first year, {since}, is after the last, {until}.")
    if not 1 <= top <= MAX_TOP:
        raise RelstoreError(f"A section holds 1 to {MAX_TOP} claims.")
    venues = [venues] if isinstance(venues, str) else list(venues)
    _check_venues(corpus, venues)
    name = None if entity is None else entity_name(corpus, entity)
    values = [name, corpus.name, since, until, venues or None, top]
    return dict(scalar(corpus.db, query("summaries.summary"), values))


def catch_up(corpus: Corpus) -> None:
    """Find the relations of the papers that have only been added. The check is quick, and imports no model."""
    if scalar(corpus.db, query("summaries.behind"), [corpus.id]):
        actions.perform(corpus, "run")


def entity_name(corpus: Corpus, wanted: str) -> str:
    """The name of the entity that this name, variant or abbreviation stands for."""
    for text in (wanted.strip(), key_of(wanted)):
        if name := scalar(corpus.db, query("summaries.entity_name"), [text, corpus.name]):
            return str(name)
    raise UnknownEntityError(corpus, wanted)


def suggestions(corpus: Corpus, wanted: str) -> list[str]:
    """The entities that are spelt nearly so, and then those that have this in their name."""
    return spelt_nearly(corpus, wanted) or [row["entity"] for row in containing(corpus, wanted, SUGGESTIONS)]


def spelt_nearly(corpus: Corpus, wanted: str) -> list[str]:
    values = {"corpus": corpus.id, "key": key_of(wanted)}
    names: dict[str, str] = dict(corpus.db.execute(query("summaries.similar"), values).fetchall())
    return [names[key] for key in get_close_matches(key_of(wanted), names, SUGGESTIONS, cutoff=0.8)]


def containing(corpus: Corpus, wanted: str, most: int) -> list[Row]:
    """The commonest entities that have this in their name, each with its number of papers."""
    return select(corpus.db, query("summaries.containing"), {"corpus": corpus.id, "key": key_of(wanted), "most": most})


def _check_venues(corpus: Corpus, venues: list[str]) -> None:
    known = [name for (name,) in corpus.db.execute(query("summaries.venues"), [corpus.id])] if venues else []
    lowered = {name.lower(): name for name in known}
    for venue in venues:
        if venue.lower() not in lowered:
            close = [lowered[name] for name in get_close_matches(venue.lower(), lowered, SUGGESTIONS)]
            advice = f"Try: {'; '.join(close or known[:10])}." if known else "Its papers name none."
            raise RelstoreError(f"The corpus {corpus.name!r} has no venue {venue!r}. {advice}")
