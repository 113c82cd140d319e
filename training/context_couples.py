"""Choose the couples from which the context model learns. No relation label is read here.

A couple is two noun phrases that a short path joins in spaCy's parse, or two annotated entities in a sentence.
Run as `python -m training.context_couples`, after `training.parses`.
"""

import json
import os
import random
import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc, Span, Token

from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize
from training.data import DATA, Document, read, without
from training.parses import CACHE, parsed

FILE = CACHE / "context" / "couples.json"
WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))  # Debian's wordnet-base
WORDNET_SENTENCES = 45_000
SHARES = {"acl": 110_000, "pubmed": 40_000, "chemprot": 45_000, "scienceie": 15_000, "wordnet": 50_000}
# How readily a couple is drawn, by the steps between its nouns in the parse. A preposition takes two.
BY_STEPS = {1: 0.25, 2: 1.0, 3: 1.0, 4: 0.45, 5: 0.15, 6: 0.05, 7: 0.02, 8: 0.01}
LISTED, BARE_OF, ANNOTATED = 0.2, 0.3, 6.0  # factors for members of one list, for "A of B", and for annotated entities
LONGEST = 26  # tokens between the mentions


class Couple(NamedTuple):
    sentence: str
    left: tuple[int, int]  # in characters
    right: tuple[int, int]


def couples() -> list[Couple]:
    """The chosen couples, shuffled, so that any part of them is a fair sample."""
    return [Couple(*row) for row in json.loads(FILE.read_text())]


def as_instances(chosen: list[Couple]) -> Instances:
    start, end = np.array([span for couple in chosen for span in (couple.left, couple.right)]).T
    mentions = Spans(tokenize([couple.sentence for couple in chosen]), np.arange(len(start)) // 2, start, end)
    return Instances(mentions, np.arange(0, len(start), 2), np.arange(1, len(start), 2))


def wordnet_sentences(chance: random.Random) -> list[str]:
    """Everyday English, which the papers lack: WordNet's examples, and its definitions of nouns."""
    sentences = []
    for part in ("noun", "verb", "adj"):
        for line in (WORDNET / f"data.{part}").read_text().splitlines():
            entry, _, gloss = line.partition(" | ")
            sentences += [example for example in re.findall(r'"([^"]+)"', gloss) if example.count(" ") >= 4]
            if part == "noun" and gloss and (name := entry.split()[4]).islower() and chance.random() < 0.4:
                sentences.append(f"the {name.replace('_', ' ')} is {gloss.split(';')[0].strip()}")
    return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in chance.sample(sentences, WORDNET_SENTENCES)]


def noun_mentions(doc: Doc, chance: random.Random) -> Iterator[Span]:
    """Noun phrases cut in the ways that annotators cut them: whole, the noun alone, or a noun that modifies it."""
    for chunk in doc.noun_chunks:
        first = next((t.i for t in chunk if t.pos_ not in ("DET", "PRON", "PUNCT", "NUM", "ADV")), chunk.root.i)
        noun = chunk.root.i
        if chunk.root.pos_ == "PRON" and (chunk.root.lower_ not in ("it", "they") or chance.random() < 0.7):
            continue
        if chance.random() < 0.75:
            yield doc[min(first, noun) : noun + 1]
            continue
        yield doc[noun : noun + 1]
        yield from (doc[t.i : t.i + 1] for t in chunk.root.lefts if t.dep_ in ("compound", "poss") and t.pos_ != "PRON")


def ancestry(token: Token) -> dict[int, int]:
    """The steps from a token up to each of its ancestors. The members of a list count as standing in one place."""
    steps, taken = {token.i: 0}, 0
    while token.head.i != token.i:
        taken += token.dep_ not in ("conj", "appos") or token.pos_ in ("VERB", "AUX")
        token = token.head
        steps[token.i] = taken
    return steps


def weighted_couples(mentions: list[Span]) -> Iterator[tuple[Couple, float]]:
    sentences: dict[Span, list[tuple[Span, dict[int, int]]]] = {}
    for mention in sorted(mentions, key=lambda mention: (mention.start, mention.end)):
        sentences.setdefault(mention.sent, []).append((mention, ancestry(mention.root)))
    for sentence, members in sentences.items():
        text, offset = sentence.text, sentence.start_char
        for (left, up), (right, down) in combinations(members, 2):
            if not 0 <= right.start - left.end <= LONGEST or right.end > sentence.end:
                continue
            steps = min((up[token] + down[token] for token in up.keys() & down.keys()), default=-1)
            weight = BY_STEPS.get(steps, 0) if steps else LISTED / (right.start - left.end + 1)
            if right.start - left.end <= 2 and left.doc[left.end].lower_ == "of":
                weight *= BARE_OF
            if weight:
                spans = [(mention.start_char - offset, mention.end_char - offset) for mention in (left, right)]
                yield Couple(text, *spans), weight


def candidates(chance: random.Random) -> Iterator[tuple[str, Couple, float]]:
    papers = list(parsed())
    scored = [document for path in (DATA / "discovery").glob("*.jsonl") for document in read(f"discovery/{path.name}")]
    allowed = {id(document) for document in without((document for document, _ in papers), scored)}
    for document, doc in papers:
        if id(document) in allowed:
            source = document["source"]
            yield from ((source, *found) for found in weighted_couples(list(noun_mentions(doc, chance))))
            yield from ((source, c, weight * ANNOTATED) for c, weight in weighted_couples(entities(document, doc)))
    parser = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    everyday = without([{"text": sentence} for sentence in wordnet_sentences(chance)], scored)
    for doc in parser.pipe((document["text"] for document in everyday), batch_size=128):
        yield from (("wordnet", *found) for found in weighted_couples(list(noun_mentions(doc, chance))))


def entities(document: Document, doc: Doc) -> list[Span]:
    spans = (doc.char_span(e["start"], e["end"], alignment_mode="expand") for e in document.get("entities", ()))
    return [span for span in spans if span]


def main() -> None:
    chance = random.Random(0)
    keys: dict[str, dict[Couple, float]] = {source: {} for source in SHARES}
    for source, couple, weight in candidates(chance):
        keys[source][couple] = chance.expovariate(weight)  # the least of these are a weighted sample
    chosen = [c for source, share in SHARES.items() for c in sorted(keys[source], key=keys[source].__getitem__)[:share]]
    chance.shuffle(chosen)
    FILE.parent.mkdir(parents=True, exist_ok=True)
    FILE.write_text(json.dumps(chosen))
    print({source: len(found) for source, found in keys.items()}, "candidates;", len(chosen), "chosen")


if __name__ == "__main__":
    main()
