"""Which predicates of general English say the same thing. The list, wordings.txt, is model-written.

Context vectors cannot decide this: "increases" and "reduces" stand in the same contexts. A predicate that is not
listed here is a wording of its own, and can be a type like any other.
"""

from dataclasses import dataclass
from pathlib import Path

_LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()


@dataclass(frozen=True)
class Meaning:
    """Each predicate, and whether it reads backwards from the first."""

    same: dict[str, bool]
    narrower: dict[str, bool]


def _listed(text: str) -> dict[str, bool]:
    return {entry.strip(" ~"): "~" in entry for entry in text.split(",") if entry.strip()}


_MEANING_OF = {
    predicate: meaning
    for same, _, narrower in (line.partition(";") for line in _LINES if not line.startswith("#"))
    for meaning in [Meaning(_listed(same), _listed(narrower))]
    for predicate in meaning.same
}


def meaning_of(predicate: str) -> Meaning:
    return _MEANING_OF.get(predicate) or Meaning({predicate: False}, {})
