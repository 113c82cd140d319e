"""The words that the teacher is given for a couple: a short passage, and a name for each mention."""

import re
from typing import NamedTuple

from relstore.text.spans import Instances
from relstore.vectors.window import window

NAME_WORDS = 3  # a mention is named by its last words
NAME_LETTERS = 80
PASSAGE_LETTERS = 600  # only text that is not prose comes near these two limits


class Question(NamedTuple):
    passage: str
    head: str
    tail: str

    def turned(self) -> Question:
        return Question(self.passage, self.tail, self.head)


def questions(instances: Instances) -> list[Question]:
    """One for each instance, with its left mention as the head."""
    tokens, parts = instances.tokens, window(instances).parts
    stretches = zip(*(zip(first.tolist(), stop.tolist(), strict=True) for first, stop in parts), strict=True)
    mentions = instances.mentions.strings()
    asked = []
    for left, right, stretch in zip(instances.left.tolist(), instances.right.tolist(), stretches, strict=True):
        words, last = [], -1
        for token in sorted({token for first, stop in stretch for token in range(first, stop)}):
            words.append(
                ("" if token == last + 1 and tokens.attached[token] else " ") + tokens.forms[tokens.form[token]]
            )
            last = token
        passage = "".join(words).strip(" .,;:")[:PASSAGE_LETTERS]
        asked.append(Question(passage, _name(mentions[left]), _name(mentions[right])))
    return asked


def _name(mention: str) -> str:
    """The last words of a mention, less a bracket that follows them: "hidden Markov model (HMM)" has three."""
    words = re.split(r"\s\(", mention)[0].split() or mention.split()
    return " ".join(words[-NAME_WORDS:])[-NAME_LETTERS:]
