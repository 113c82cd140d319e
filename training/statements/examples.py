"""Gather the labelled texts, and lay their labels out as arrays over instances."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from relstore.arrays import Floats, Ints, bounds_of
from relstore.instances.pairs import pair
from relstore.instances.statements import AFTER, BEFORE, readable
from relstore.mentions.finder import find
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize
from training.statements.labels import Labelled, labelled
from training.statements.syntax import NOUNS, lemma
from training.statements.templates import sentences
from training.statements.verbs import plain_verbs
from training.statements.words import LIGHT, VAGUE

OTHER_BOUNDARIES = 0.12  # the share of papers whose mentions are not the finder's, as in users' own annotation
TEMPLATE_SENTENCES = 6000
MIN_FRAME_COUNT = 20


@dataclass(frozen=True)
class Examples:
    """Arrays have one value for each instance. All are 0 where nothing is claimed."""

    instances: Instances
    trust: Floats
    trigger: Ints  # a token
    choice: Ints  # twice an index into `frames`, plus 1 where the right mention is the subject
    flags: Floats  # [n, 2]: negated, hedged
    frames: list[str]


def labelled_texts(docs: Sequence[Doc], verbs: Sequence[str]) -> list[Labelled]:
    """The parsed papers, and after them the sentences from templates. `verbs` is the table of verb forms."""
    found, chance = find(tokenize([doc.text for doc in docs])), random.Random(0)
    places = list(zip(found.start.tolist(), found.end.tolist(), strict=True))
    bounds = np.searchsorted(found.text, np.arange(len(docs) + 1)).tolist()
    texts = [
        labelled(doc, list(_noun_phrases(doc, chance)) if chance.random() < OTHER_BOUNDARIES else places[first:stop])
        for doc, first, stop in zip(docs, bounds, bounds[1:], strict=False)
    ]
    # Half of the templates' verbs are as common as in the papers, and half are any that can only be verbs.
    regular = {forms[0]: forms[:3] for forms in map(str.split, verbs) if forms[2].endswith("ed")}
    used = [lemma(word.head) for doc in docs[:2000] for word in doc if word.dep_ == "dobj"]
    common = [regular[verb] for verb in used if verb in regular and verb not in VAGUE]
    rare = chance.choices([regular[verb] for verb in plain_verbs(regular) if verb not in VAGUE], k=len(common))
    return texts + list(sentences(TEMPLATE_SENTENCES, found.strings(), common + rare))


def _noun_phrases(doc: Doc, chance: random.Random) -> Iterator[tuple[int, int]]:
    """Noun phrases cut at random: some lose their first words, and some their last."""
    for phrase in doc.noun_chunks:
        if phrase.root.tag_ in NOUNS:
            words = [word for word in phrase if not word.is_punct and word.tag_ not in ("DT", "PRP$")] or [phrase.root]
            if len(words) > 1 and chance.random() < (0.5 if lemma(words[-1]) in LIGHT else 0.1):
                words.pop()
            first = words[0] if chance.random() < 0.6 else chance.choice(words)
            yield first.idx, words[-1].idx + len(words[-1])


def examples_of(texts: Sequence[Labelled]) -> Examples:
    tokens = tokenize([text.text for text in texts])
    mentions = Spans(tokens, *np.array([(n, *place) for n, text in enumerate(texts) for place in text.mentions]).T)
    instances = pair(mentions)
    instances = instances[readable(instances)]
    counts = Counter(label.frame for text in texts for label in text.labels.values())
    frames = sorted(frame for frame, count in counts.items() if count >= MIN_FRAME_COUNT)
    labels = {
        (first + left, first + right): label
        for text, first in zip(texts, bounds_of([len(text.mentions) for text in texts]).tolist(), strict=False)
        for (left, right), label in text.labels.items()
        if label.frame in frames
    }
    trust, flags = np.zeros(len(instances), np.float32), np.zeros((len(instances), 2), np.float32)
    trigger, choice = np.zeros((2, len(instances)), np.int64)
    ends = tokens.end + tokens.text_offsets[tokens.text]
    for place, (left, right) in enumerate(zip(instances.left.tolist(), instances.right.tolist(), strict=True)):
        if label := labels.get((left, right)):
            token = ends.searchsorted(tokens.text_offsets[mentions.text[left]] + label.trigger, side="right")
            near = mentions.first[left] - BEFORE <= token < mentions.stop[right] + AFTER
            if near and tokens.sentence[token] == mentions.sentence[left]:
                trust[place], trigger[place], flags[place] = label.trust, token, (label.negated, label.hedged)
                choice[place] = 2 * frames.index(label.frame) + label.reversed
    return Examples(instances, trust, trigger, choice, flags, frames)
