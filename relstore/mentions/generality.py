"""Which entities are too general to be of interest in any field."""

import re
from itertools import pairwise

from relstore.mentions import general_words as lists
from relstore.mentions.variants import key_of


def _keys(*word_lists: frozenset[str]) -> frozenset[str]:
    return frozenset(key_of(word) for words in word_lists for word in words if "-" not in word)


FUNCTION = _keys(lists.FUNCTION_WORDS) - {"no", "us", "who"}  # in a key, these are acronyms
MODIFIERS = FUNCTION | _keys(lists.EMPTY_MODIFIERS, lists.VAGUE_MODIFIERS, lists.NUMBER_WORDS, lists.UNITS)
HEADS = MODIFIERS | _keys(lists.GENERAL_NOUNS)
# Terms made of general words.
TERMS = frozenset(
    {"active site", "adverse effect", "adverse event", "big data", "clinical trial", "complex network"}
    | {
        "complex system",
        "formal method",
        "open source",
        "quality of life",
        "real time",
        "relative risk",
        "standard model",
    }
)
# A key joins a number to the word before it, as in "table2".
NUMBER = re.compile(r"(?<!\S)[\W\d]+(?!\S)|(?<=[a-z]{3})\d[\W\d]*(?!\S)")


def is_general(key: str) -> bool:
    """Whether each noun phrase in the key is a general noun with only vague modifiers: "lack of previous work".

    Two general nouns together are mostly a term, as in "response rate" and "feature selection".
    """
    words = NUMBER.sub("", key.replace("state of the art", "sota")).split()
    if len(key) < 2 or not words:
        return True
    if words[-1] not in HEADS or key in TERMS or " ".join(words[-2:]) in TERMS:
        return False
    return all(word in MODIFIERS or (word in HEADS and after in FUNCTION) for word, after in pairwise(words))
