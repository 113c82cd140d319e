"""The abbreviations that a text defines, as "long form (SHORT)" or "SHORT (long form)".

The letters are matched by initials, or else as in Schwartz and Hearst (2003).
"""

import re
from functools import lru_cache
from typing import NamedTuple

from relstore.mentions.general_words import FUNCTION_WORDS
from relstore.mentions.plurals import singular

# What follows a comma or a semicolon is a remark, as in "(CRF; Lafferty et al., 2001)".
BRACKET = re.compile(r"[(\[]\s?([^()\[\],;]{2,100}?)\s?([,;] [^()\[\]]{0,80})?[)\]]")
SHORT = re.compile(r"[^\W_][\w&/+.'’-]{1,11}(?: [A-Z\d]{1,3})?")
WORD = re.compile(r"[^\W_]+")
CLAUSE_BREAK = re.compile(r"[;:()\[\]=]|[.?!]\s|\n\s*\n")
REACH = 120  # characters before the bracket


class Definition(NamedTuple):
    short: str  # in the singular
    long: str
    start: int  # of whichever form comes first
    bracket: int  # where that form ends
    end: int  # after the closing bracket


@lru_cache(maxsize=2048)
def definitions(text: str) -> tuple[Definition, ...]:
    found = []
    for bracket in BRACKET.finditer(text) if "(" in text or "[" in text else ():
        inside, remark = bracket.groups()
        is_short = _is_short(inside) and not (remark and inside.istitle() and inside[1].islower())
        if not is_short and (inside.count(" ") > 8 or not inside[0].isalpha()):
            continue
        reach = max(bracket.start() - REACH, 0)
        before = text[reach : bracket.start()].rstrip()
        stop = reach + len(before)
        if is_short and (long := _long_form(singular(inside), CLAUSE_BREAK.split(before)[-1])):
            found.append(Definition(singular(inside), long, stop - len(long), stop, bracket.end()))
        elif before and _abbreviates(short := before.rsplit(None, 1)[-1], inside):
            found.append(Definition(singular(short), inside, stop - len(short), stop, bracket.end()))
    return tuple(found)


def _is_short(text: str) -> bool:
    return SHORT.fullmatch(text) is not None and any(map(str.isalpha, text)) and text not in FUNCTION_WORDS


def _abbreviates(short: str, long: str) -> bool:
    return not short[1:].islower() and _is_short(short) and _long_form(singular(short), long) == long


def _long_form(short: str, before: str) -> str:
    """The end of `before` that `short` abbreviates, or ""."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    words = list(WORD.finditer(before))[-min(len(letters) + 5, 2 * len(letters)) :]
    if len(letters) < 2 or not words:
        return ""
    start = _by_initials(letters, words)
    # A plain word in brackets is mostly an example or a name, whose letters would match by chance.
    if start is None and not (short[1:].islower() and short.isalpha() and (len(short) > 4 or short.islower())):
        start = _by_letters(letters, words)
    if start is None:
        return ""
    while start > 1 and before[start - 1] == "-" and before[start - 2].isalnum():
        start = next(word.start() for word in WORD.finditer(before) if word.end() == start - 1)
    long = before[start:]
    return long if len(long) > len(short) + 1 and short not in long.split() else ""


def _by_initials(letters: list[str], words: list[re.Match[str]]) -> int | None:
    left = len(letters)
    for word in reversed(words):
        lower = word[0].lower()
        if lower[0] == letters[left - 1] and (left > 1 or lower not in FUNCTION_WORDS):
            left -= 1
            if not left:
                return word.start()
        elif lower not in FUNCTION_WORDS and lower != "s":
            break
    return None


def _by_letters(letters: list[str], words: list[re.Match[str]]) -> int | None:
    """The last word that starts with the first letter and from which the other letters follow in order."""
    rest = ""
    for word in reversed(words):
        lower = word[0].lower()
        rest = lower + rest
        if lower[0] == letters[0] and lower not in FUNCTION_WORDS:
            remaining = iter(rest)
            if all(letter in remaining for letter in letters):
                return None if ", " in word.string[word.start() :] else word.start()
    return None
