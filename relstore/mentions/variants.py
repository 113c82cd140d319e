"""The key that an entity's case, hyphen, plural and spelling variants share."""

import re
import unicodedata
from functools import lru_cache

from relstore.mentions.british import one_spelling
from relstore.mentions.plurals import singular

MAX_KEY = 200
# "pre-training", "pre training" and "pretraining" are one; so are "data set" and "dataset".
PREFIXES = (
    "angio|anti|auto|bi|co|gastro|hyper|hypo|inter|intra|macro|meta|micro|multi|nano|non|post|pre|pseudo|re|semi|sub|"
    "tri|un"
)
COMPOUNDS = "data (?:set|base)|base line|tree bank|health care|follow up|web site|work flow|life style|run time"
JOINT = re.compile(rf"\b(?:(?:{PREFIXES}) (?=\w)|(?:{COMPOUNDS})\b)|[^\W\d] (?=\d)")
JOINT_OPENERS = frozenset([*PREFIXES.split("|"), *re.findall(r"(\w+) ", COMPOUNDS)])
PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−_", "-") | dict.fromkeys("’‘`", "'") | dict.fromkeys('"“”{}®™\N{SOFT HYPHEN}\u200b', "")
)


def key_of(text: str) -> str:
    """What identifies the entity that this text names: "Hidden-Markov Models" gives "hidden markov model"."""
    words = text.split()
    if len(words) > 1 and words[0] in ("the", "The", "a", "an", "An"):
        del words[0]
    if words == ["aids"]:  # alone, this is the disease as people type it
        return "aids"
    key = " ".join([part for word in words if (part := word_key(word))])
    if not JOINT_OPENERS.isdisjoint(key.split()) or not key.replace(" ", "").isalpha():
        key = JOINT.sub(lambda joint: joint[0].replace(" ", ""), key)
    return (key or " ".join(words) or "?")[:MAX_KEY]


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    """The key of a stretch of text with no space in it. It is empty for a hyphen or a quotation mark."""
    word = unicodedata.normalize("NFKC", word.translate(PLAIN))
    word = re.sub(r"(?<=\w)'s\b|'(?![\w'])(?<=[^\W\d]')|^'+|'+$(?<!\d')", "", word).rstrip(",;:")
    # A hyphen at the end is a sign, as in "Cl-".
    sign = "-" if len(word) > 1 and word.endswith("-") else ""
    return " ".join(one_spelling(singular(part).casefold()) for part in word.replace("-", " ").split()) + sign
