"""What spaCy's parses teach the tagger: each token's tag and dependency, and noun phrases cut down to their terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from relstore.arrays import Floats, Ints, ranges
from relstore.mentions.general_words import EMPTY_MODIFIERS, UNITS
from relstore.text.spans import Spans
from relstore.text.tokens import Tokens, tokenize

FUNCTION_TAGS = {"DET", "PRON", "NUM", "PUNCT", "SPACE", "SYM", "CCONJ", "ADP", "PART", "AUX", "SCONJ"}


@dataclass(frozen=True)
class Syntax:
    tokens: Tokens  # of the texts with Title Case undone: the same offsets, but other forms
    tag: Ints
    dependency: Ints
    phrases: Floats  # as `marks` gives them


@cache
def parser() -> Language:
    return spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])


def labels(component: str) -> dict[str, int]:
    return {label: number for number, label in enumerate(parser().pipe_labels[component])}


def marks(spans: Spans) -> Floats:
    """For each token: whether a span opens there, the share of those over it that go on, and whether any is over it."""
    size = len(spans.tokens)
    over = np.bincount(ranges(spans.first, spans.stop)[1], minlength=size)
    going_on = over - np.bincount(spans.stop - 1, minlength=size)
    opens = np.bincount(spans.first, minlength=size)
    return np.stack((opens > 0, going_on / np.maximum(over, 1), over > 0), axis=1).astype(np.float32)


def syntax_of(docs: list[Doc]) -> Syntax:
    """spaCy takes most words in Title Case for names, so a title is parsed again in lower case."""
    texts = [doc.text for doc in docs]
    titles = [_lowered_title(text) for text in texts]
    tokens = tokenize([title + text[len(title) :] for title, text in zip(titles, texts, strict=True)])
    tags, dependencies = labels("tagger"), labels("parser")
    syntax = np.zeros((len(tokens), 2), dtype=np.int64)
    phrases = []
    for number, (doc, title) in enumerate(zip(docs, parser().pipe(titles), strict=True)):
        done = len(title.text)
        words = [*title, *(word for word in doc if word.idx >= done)]
        own = slice(tokens.bounds[number], tokens.bounds[number + 1])
        place = np.searchsorted([word.idx for word in words], tokens.start[own], side="right") - 1
        syntax[own] = np.array([(tags.get(w.tag_, 0), dependencies.get(w.dep_, 0)) for w in words])[place]
        found = [*_phrases(title), *(phrase for phrase in _phrases(doc) if phrase.start_char >= done)]
        phrases += [(number, phrase.start_char, phrase.end_char) for phrase in found]
    return Syntax(tokens, syntax[:, 0], syntax[:, 1], marks(Spans(tokens, *np.array(phrases).T)))


def _lowered_title(text: str) -> str:
    """The text's title with its capitalised words in lower case, or "" where it has none in Title Case."""
    title, blank_line, _ = text.partition("\n\n")
    if not blank_line or len(re.findall(r" [A-Z][a-z]{3}", title)) <= len(re.findall(r" [a-z]{4}", title)):
        return ""
    return re.sub(r"(?<=\W)[A-Z][a-z]*\b", lambda word: word[0].lower(), title)


def _phrases(doc: Doc) -> Iterator[Span]:
    """Noun chunks, cut at brackets and before a second conjunct, less the words at their start that name nothing."""
    for chunk in doc.noun_chunks if len(doc) else ():
        cuts = [word.i for word in chunk if word.text in "()[]:;" and not _is_inside_word(word)]
        for first, stop in zip([chunk.start, *(cut + 1 for cut in cuts)], [*cuts, chunk.end], strict=True):
            while first < stop and _is_empty(doc[first], is_head=first == stop - 1):
                first += 1
            while first < stop and (doc[stop - 1].is_punct or doc[stop - 1].is_space):
                stop -= 1
            if (
                first < stop
                and doc[stop - 1].lower_ not in UNITS
                and any(word.is_alpha or word.pos_ != "NUM" for word in doc[first:stop])
            ):
                yield doc[first:stop]


def _is_inside_word(word: Token) -> bool:
    doc = word.doc
    return 0 < word.i < len(doc) - 1 and not word.whitespace_ and not doc[word.i - 1].whitespace_


def _is_empty(word: Token, is_head: bool) -> bool:
    if not is_head and not word.whitespace_ and word.nbor().text == "-":
        return False
    if word.pos_ in FUNCTION_TAGS or word.lower_ in UNITS:
        return True
    graded = word.tag_ in {"JJR", "JJS", "RBR", "RBS"} or (word.pos_ == "ADV" and word.head.tag_ != "VBN")
    return not is_head and (graded or word.lower_ in EMPTY_MODIFIERS)
