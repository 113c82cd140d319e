"""Mentions such as "our model", which stand for their paper's own system, and the name that the paper gives it."""

import re

import numpy as np

from relstore.arrays import Bools
from relstore.mentions.abbreviations import definitions
from relstore.mentions.general_words import EMPTY_MODIFIERS, FUNCTION_WORDS, NUMBER_WORDS, SYSTEM_NOUNS
from relstore.text.encoder import whole_words
from relstore.text.spans import Spans
from relstore.text.tokens import Tokens, shifted

HEADS = SYSTEM_NOUNS | {f"{noun}s" for noun in SYSTEM_NOUNS} | {"approaches", "methodologies", "strategies"}
NOT_OWN = {"baseline", "previous", "prior", "earlier", "existing", "former"}
FILLERS = (EMPTY_MODIFIERS | NUMBER_WORDS | {"full", "complete", "single", "submitted", "primary", "newly"}) - NOT_OWN

NAME = r"(?P<name>(?=[\w-]*[A-Z])\w[\w+-]*(?:\.\d)?(?: [A-Z\d][\w+-]*){0,4})"
QUOTED = rf"(?:\\\w+\{{|[\"“‘'`{{]+)?{NAME}[\"”’'}}]*"
PRESENT = r"\b(?:[Ww]e|paper|article|work) (?:\w+ )?(?:present|propose|introduce|describe|develop|release)[sd]? "
CALLED = "(?:called|named|dubbed|termed|we call|referred to as)"
SYSTEM = rf"(?:{'|'.join(sorted(SYSTEM_NOUNS))})"
TITLE = re.compile(r"\s*(?P<name>[\w+.-]+(?: [\w+.-]+)?) ?(?::| [-–—]+) ")
NAMINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{PRESENT}{QUOTED}(?:[,:]| ?[(–—]| -| (?:for|to|that|which) |\.(?!\w))",
        rf"(?:{PRESENT}|\b[Oo]ur )[^.]{{0,120}}?\b{CALLED},? {QUOTED}",
        rf"(?:{PRESENT}an? |\b[Oo]ur )(?:[\w-]+ ){{0,5}}{SYSTEM}(?:, | \(){QUOTED}[,.)]",
    )
]
PHRASE_END = re.compile(r" ?[,.:]| (?:for|to|that|which) ")
PRESENTED = re.compile(rf"{PRESENT}(?:(?:an?|the) )?(?:(?:new|novel|simple) )?")


def follows_our(tokens: Tokens) -> Bools:
    """Whether each token comes after "our" or "the proposed", with at most words such as "new" between."""
    cue = tokens.among({"our"}) | (tokens.among({"proposed", "presented"}) & shifted(tokens.among({"the", "this"}), 1))
    filler = tokens.among(FILLERS) | ~whole_words(tokens)
    last = np.maximum.accumulate(np.where(cue | ~filler, np.arange(len(tokens)), 0))
    return shifted(cue[last], 1) & (tokens.sentence == shifted(tokens.sentence[last], 1))


def system_nouns(tokens: Tokens) -> Bools:
    return tokens.among(HEADS) & whole_words(tokens)


def are_own(mentions: Spans) -> Bools:
    """Whether each mention is a kind of system, with "our" or "the proposed" before it or at its start."""
    tokens, first, last = mentions.tokens, mentions.first, mentions.stop - 1
    ours, others = follows_our(tokens), np.cumsum(tokens.among(NOT_OWN | {"and", "of", "for"}))
    opens_ours = ours[first] | ours[np.minimum(first + 1, last)] | ours[last]
    return system_nouns(tokens)[last] & opens_ours & (others[last] == shifted(others, 1)[first])


def system_name(text: str) -> str:
    """The name that a paper gives its own system, or ""."""
    title = TITLE.match(text)
    if title and _is_title_name(title["name"], text[title.end() :]):
        return title["name"]
    for naming in NAMINGS:
        if (found := naming.search(text)) and found["name"].lower() not in FUNCTION_WORDS:
            return found["name"]
    starts = {presented.end() for presented in PRESENTED.finditer(text)} if definitions(text) else set()
    return next((d.long for d in definitions(text) if d.start in starts and PHRASE_END.match(text, d.end)), "")


def _is_title_name(name: str, rest: str) -> bool:
    """A coined word, or one that the text goes on writing with its capital: not "Parsing: a survey"."""
    if re.search(r"\d{4}|\bTask\b|^COVID", name) or name.lower() in ("background", "objective", "abstract"):
        return False
    coined = " " not in name and not name.istitle() and not name.isupper() and not name.islower()
    return coined or (not name.islower() and re.search(rf"[a-z,] {re.escape(name)}(?!\w)", rest) is not None)
