"""The teacher: two masked language models fill in the relation of each couple, and their states are its vector."""

import numpy as np

from relstore.arrays import Floats, unit_rows
from relstore.models import Weights, load
from relstore.text.spans import Instances
from relstore.vectors.masked import MaskedModel, Prompt, read_together
from relstore.vectors.prompts import questions

PROMPTS = {
    "roberta": Prompt("FacebookAI/roberta-base", verb="is", masks=2, layers=(10, 11)),
    "modernbert": Prompt("answerdotai/ModernBERT-base", verb="", masks=1, layers=(18, 19)),
}


def share(states: Floats, name: str, projections: Weights) -> Floats:
    """One model's part of the teacher's vectors, from its states with the left mention as head.

    The vectors with the right mention as head are estimated from the same states, which halves the work.
    """
    centred = states - projections[f"{name}_mean"]
    return (centred @ projections[name]).reshape(len(states), 2, projections[name].shape[1] // 2)


class Teacher:
    def __init__(self) -> None:
        self._projections = load("teacher")
        self._models = {name: MaskedModel(prompt) for name, prompt in PROMPTS.items()}

    def encode(self, instances: Instances) -> Floats:
        """Unit vectors of shape (instances, 2, dimensions): with the left mention as head, then with the right."""
        states = read_together(list(self._models.values()), questions(instances))
        shares = [share(own, name, self._projections) for name, own in zip(self._models, states, strict=True)]
        return unit_rows(np.sum(shares, axis=0))
