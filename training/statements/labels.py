"""Tie what the rules claim of a parsed text to its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from spacy.tokens import Doc, Span, Token

from training.statements.rules import claims_of
from training.statements.syntax import NOUNS, children, lemma
from training.statements.words import LIGHT, SHIFTS


@dataclass(frozen=True)
class Label:
    frame: str
    trigger: int  # its first character
    trust: float  # how likely a reader is to agree
    reversed: bool
    negated: bool
    hedged: bool


@dataclass(frozen=True)
class Labelled:
    text: str
    mentions: Sequence[tuple[int, int]]  # start and end, in order
    labels: dict[tuple[int, int], Label]  # for the places in `mentions` of a left and a right one


def labelled(doc: Doc, mentions: Sequence[tuple[int, int]]) -> Labelled:
    """Where several rules speak of one pair, the most trusted has its way."""
    spans = {n: span for n, place in enumerate(mentions) if (span := doc.char_span(*place, alignment_mode="expand"))}
    heads = {n: _head(span) for n, span in spans.items()}
    standing_for = {head.head.i: n for n, head in heads.items() if _stands_for_its_head(head, spans[n])}
    standing_for |= {head.i: n for n, head in heads.items()}
    labels: dict[tuple[int, int], Label] = {}
    for claim in claims_of(doc, {span.start: (span, heads[n]) for n, span in spans.items()}):
        if claim.subject.i in standing_for and claim.object.i in standing_for:
            ends = standing_for[claim.subject.i], standing_for[claim.object.i]
            left_out = [word for n in ends for word in heads[n].lefts if word.i < spans[n].start]
            trust = claim.trust / (
                2 if any(word.lower_ in SHIFTS and word != claim.trigger for word in left_out) else 1
            )
            pair = min(ends), max(ends)
            if pair not in labels or labels[pair].trust < trust:
                labels[pair] = Label(claim.frame, claim.trigger.idx, trust, ends != pair, claim.negated, claim.hedged)
    return Labelled(doc.text, mentions, labels)


def _head(span: Span) -> Token:
    """The last word that hangs on nothing in the span, leaving aside an abbreviation in brackets."""
    words = list(takewhile(lambda word: word.text != "(" or not word.doc[word.i - 1].whitespace_, span)) or list(span)
    return max(words, key=lambda word: (not word.is_punct, word.head not in words or word.dep_ == "ROOT", word.i))


def _stands_for_its_head(word: Token, span: Span) -> bool:
    """As "omeprazole" does in "omeprazole treatment"."""
    modifies = word.dep_ in ("compound", "nmod", "amod") and word.head.i == span.end
    return modifies and word.tag_ in NOUNS and lemma(word.head) in LIGHT and not children(word, "conj")
