"""How a mention would spell its entity's name."""

import re
from functools import cache

from relstore.mentions.general_words import GENERAL_NOUNS, SYSTEM_NOUNS
from relstore.mentions.plurals import singular
from relstore.mentions.variants import MAX_KEY
from relstore.models import load

CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
# The noun that takes the plural: the last, or the one before "of".
HEAD = re.compile(r"[^\W_]+(?= of |$)")
QUOTATION_MARKS = re.compile('["“”]')
KINDS = GENERAL_NOUNS | SYSTEM_NOUNS


@cache
def common_words() -> frozenset[str]:
    """Words that running text writes in lower case: "hidden", but not "Markov"."""
    return frozenset(load("tagger")["common_words"].tobytes().decode().split())


def spelling_of(phrase: str, capitals_are_style: bool) -> str:
    """The phrase in the singular, without the capitals that common words owe to its place or to emphasis.

    Elsewhere capitals mark a name, such as "Universal Dependencies", which is kept as it is.
    """
    phrase = " ".join(QUOTATION_MARKS.sub("", phrase).split() or phrase.split())[:MAX_KEY]
    head = HEAD.search(phrase, 0 if " of " in phrase else phrase.rfind(" ") + 1)
    if not head:
        return phrase
    if not phrase.islower() and (capitals_are_style or (" " in phrase and singular(head[0]).lower() in KINDS)):
        phrase = lowered(phrase)
    noun = phrase[head.start() : head.end()]
    return phrase if noun.istitle() else phrase[: head.start()] + singular(noun) + phrase[head.end() :]


def lowered(phrase: str) -> str:
    common = common_words()
    if phrase.isupper() and " " in phrase and common.issuperset(re.findall(r"\w+", phrase.lower())):
        return phrase.lower()
    return CAPITALISED.sub(lambda word: word[0].lower() if word[0].lower() in common else word[0], phrase)
