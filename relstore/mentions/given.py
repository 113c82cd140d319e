"""The mentions and couples of a batch of papers: those that the input gave, or else those that the tagger finds."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from relstore.mentions.finder import find
from relstore.mentions.terms import Terms
from relstore.text.spans import Spans
from relstore.text.tokens import Tokens

Annotation = dict[str, list[list[Any]]]  # entities: [id, start, end, label]; relations: [head, tail, label]


@dataclass(frozen=True)
class Marked:
    spans: Spans
    given_id: list[str | None]
    label: list[str | None]
    gold: list[tuple[int, int, str | None]]  # head and tail are places in `spans`


def mark(tokens: Tokens, annotations: list[Annotation | None], english: list[bool], terms: Terms | None) -> Marked:
    """A paper that comes with entities keeps exactly those. Other papers have mentions only if they are in English."""
    given = sorted(
        (text, start, end, name, label)
        for text, annotation in enumerate(annotations)
        for name, start, end, label in (annotation["entities"] if annotation else ())
    )
    places = np.array([row[:3] for row in given], dtype=np.int64).reshape(-1, 3)
    raw = np.array([annotation is None for annotation in annotations]) & np.array(english)
    if raw.any() and len(tokens):
        found = find(tokens, terms)
        places = np.concatenate((places, np.column_stack((found.text, found.start, found.end))[raw[found.text]]))
    order = np.argsort(places[:, 0], kind="stable")
    place_of = np.argsort(order)[: len(given)].tolist()
    given_id: list[str | None] = [None] * len(order)
    labels = given_id.copy()
    for place, (_, _, _, name, label) in zip(place_of, given, strict=True):
        given_id[place], labels[place] = name, label
    by_id = {(row[0], row[3]): place for place, row in zip(place_of, given, strict=True)}
    gold = {
        (by_id[text, head], by_id[text, tail], label): None
        for text, annotation in enumerate(annotations)
        for head, tail, label in (annotation["relations"] if annotation else ())
    }
    return Marked(Spans(tokens, *places[order].T), given_id, labels, list(gold))
