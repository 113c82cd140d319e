"""The species whose genus a text both writes out and shortens, as "Escherichia coli" and "E. coli"."""

import re
from functools import lru_cache

from relstore.mentions.spelling import common_words

# With no full stop, "T cell" and "vitamin D status" look the same, so the name must open the phrase and look Latin.
SHORTENED = re.compile(r"(?<![\w.-])([A-Z])\. ?([a-z]{3,})\b|^([A-Z]) ([a-z]{2,}(?:i|is|us|ae|um|ans|ens))\b")
WRITTEN_OUT = re.compile(r"\b([A-Z][a-z]{3,})\s(?=([a-z]{3,})\b)")


def with_genus(phrase: str, text: str) -> str:
    """The phrase with each genus written out, where the text has just one that fits."""

    def write_out(short: re.Match[str]) -> str:
        initial, species = filter(None, short.groups())
        genera = _genera(text).get((initial, species), ())
        return f"{min(genera)} {species}" if len(genera) == 1 else short[0]

    return SHORTENED.sub(write_out, phrase)


@lru_cache(maxsize=1)
def _genera(text: str) -> dict[tuple[str, str], set[str]]:
    """By initial and species. A common word, as in "Chronic colitis", is taken for a genus only if it looks Latin."""
    found: dict[tuple[str, str], set[str]] = {}
    for genus, species in WRITTEN_OUT.findall(text):
        if genus.lower() not in common_words() or genus.endswith(("a", "um", "llus")):
            found.setdefault((genus[0], species), set()).add(genus)
    return found
