"""The features of Barik, Sikdar and Gambäck (2018), section 3, as strings."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from relstore.classifiers.ensemble import wordnet
from relstore.classifiers.ensemble.parses import Words, head, mention_words, shortest_path
from relstore.classifiers.stretches import ARTICLES, mentions_between
from relstore.text.spans import Instances

MAX_CONTEXT = 60  # words
LEFT_OUT = frozenset({"ADJ", "NUM", "PRON", "PUNCT"})  # spaCy tags ordinals as adjectives, brackets as punctuation


def features(instances: Instances) -> list[set[str]]:
    words, mentions = mention_words(instances), instances.mentions
    overlapping = mentions.start[instances.right] < mentions.end[instances.left]
    found = []
    for left, right, overlaps, others in zip(
        instances.left.tolist(), instances.right.tolist(), overlapping, mentions_between(instances), strict=True
    ):
        context = _context(words[left], words[right])
        parts = {"left": words[left], "context": context, "right": words[right]}
        flags = {"overlapping": overlaps, "touching": not context, "adjacent": not others}
        own = {name for name, holds in flags.items() if holds}
        own.update(*(_ngrams(name, part) for name, part in parts.items()))
        own.update(_heads(parts), _path(head(words[left]), head(words[right])))
        found.append(own)
    return found


def _context(left: Words, right: Words) -> Words:
    last, first = left[-1], right[0]
    between = (
        [*last.doc[last.i + 1 : first.i]] if last.doc is first.doc else [*last.doc[last.i + 1 :], *first.doc[: first.i]]
    )
    return [word for word in between[:MAX_CONTEXT] if not word.is_space]


def _ngrams(name: str, words: Words) -> Iterator[str]:
    kept = [word for word in words if word.pos_ not in LEFT_OUT and word.lower_ not in ARTICLES]
    views = {
        "word": [word.lower_ for word in kept],
        "pos": [word.tag_ for word in kept],
        "word+pos": [f"{word.lower_}/{word.tag_}" for word in kept],
        "lemma+pos": [f"{word.lemma_.lower()}/{word.pos_}" for word in kept],
    }
    for view, units in views.items():
        yield from (f"{name} {view} {unit}" for unit in units)
        yield from (f"{name} {view} {first} {second}" for first, second in pairwise(units))


def _heads(parts: dict[str, Words]) -> Iterator[str]:
    heads = {name: head(words) for name, words in parts.items() if words}
    for name, word in heads.items():
        yield f"{name} head {word.lower_}"
        yield f"{name} head pos {word.tag_}"
        yield f"{name} head word+pos {word.lower_}/{word.tag_}"
        yield from _relatives(name, word.lemma_.lower(), word.pos_)
    for (name, first), (other, second) in pairwise(heads.items()):
        yield f"{name}+{other} heads {first.lower_} {second.lower_}"
    yield f"heads {heads['left'].lower_} {heads['right'].lower_}"
    yield "heads pos " + " ".join(word.tag_ for word in heads.values())


@lru_cache(maxsize=1 << 14)
def _relatives(name: str, lemma: str, part_of_speech: str) -> list[str]:
    synonyms, hyponyms = wordnet.relatives(lemma, part_of_speech)
    return [f"{name} synonym {word}" for word in synonyms] + [f"{name} hyponym {word}" for word in hyponyms]


def _path(start: object, end: object) -> Iterator[str]:
    up, top, down = shortest_path(start, end)
    yield f"path length {min(len(up) + len(down), 10)}"
    yield "path " + " ".join([*(f"{word.dep_}<" for word in up), *(f">{word.dep_}" for word in down)])
    for way, words in (("up", up), ("top", top), ("down", down)):
        for word in words:
            yield f"path {way} relation {word.dep_}"
            yield f"path word {word.lemma_.lower()}"
            yield f"path {way} word+relation {word.lemma_.lower()} {word.dep_}"
