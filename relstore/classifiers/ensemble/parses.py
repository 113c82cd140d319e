"""Tags, lemmas and dependencies from spaCy, which stands in for the paper's CoreNLP."""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

import numpy as np

from relstore.errors import RelstoreError, require
from relstore.text.spans import Instances

PIPELINE = "en_core_web_sm"
MAX_SENTENCE = 50_000  # characters
Words = list[Any]  # spaCy's tokens


@cache
def parser() -> Any:
    try:
        return require("spacy", "spacy").load(PIPELINE, exclude=["ner"])
    except OSError as error:
        raise RelstoreError(f"spaCy's English model is missing. Run: python -m spacy download {PIPELINE}") from error


def mention_words(instances: Instances) -> dict[int, Words]:
    """The parsed words of each mention in the instances. Each sentence that holds one is parsed once."""
    mentions, tokens = instances.mentions, instances.tokens
    used = np.unique(np.concatenate([instances.left, instances.right]))
    sentences = np.unique(mentions.sentence[used])
    first, stop = tokens.sentence_bounds[sentences], tokens.sentence_bounds[sentences + 1]
    starts = tokens.start[first]
    places = zip(tokens.text[first].tolist(), starts.tolist(), tokens.end[stop - 1].tolist(), strict=True)
    texts = [tokens.texts[text][start:end] for text, start, end in places]
    if len(longest := max(texts, key=len, default="")) > MAX_SENTENCE:
        raise RelstoreError(
            f"The ensemble parses sentences of {MAX_SENTENCE:,} characters at most, and the one that starts "
            f"{longest[:60]!r} is longer. Remove its paper, or use another kind of model."
        )
    parses = [[word for word in parse if not word.is_space] for parse in parser().pipe(texts, batch_size=64)]
    found = {}
    for mention, place in zip(used.tolist(), np.searchsorted(sentences, mentions.sentence[used]).tolist(), strict=True):
        words, start, end = (
            parses[place],
            mentions.start[mention] - starts[place],
            mentions.end[mention] - starts[place],
        )
        low = min(bisect_right(words, start, key=lambda word: word.idx + len(word)), len(words) - 1)
        found[mention] = words[low : max(bisect_left(words, end, key=lambda word: word.idx), low + 1)]
    return found


def head(words: Words) -> Any:
    """The word nearest to the root of its tree, and the last of them if several are."""
    return min(reversed(words), key=lambda word: sum(1 for _ in word.ancestors))


def shortest_path(start: Any, end: Any) -> tuple[Words, Words, Words]:
    """The words on the way up from `start`, the one at the top, and those on the way down to `end`.

    Between different trees there is no top, and the path leads through both roots.
    """
    up, down = [start, *start.ancestors], [end, *end.ancestors]
    top: Words = []
    while up and down and start.doc is end.doc and up[-1] == down[-1]:
        top = [up.pop()]
        down.pop()
    return up, top, down[::-1]
