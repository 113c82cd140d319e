"""Teach the student to give the teacher's vectors: the torch twin of `student.Student`, and its training loop."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from relstore.arrays import Floats, Ints, bounds_of, ranges
from relstore.errors import require
from relstore.models import Weights
from relstore.text.encoder import WEIGHT_STEPS
from relstore.text.spans import Instances
from relstore.vectors.masked import EXTRA, has_fast_bfloat16
from relstore.vectors.student import GROUPS, Reading, form_inputs, read

if TYPE_CHECKING:
    import torch
else:
    torch = require("torch", EXTRA)

BATCH = 256
WARM_UP = 0.03  # the share of the steps during which the rate rises
TURNED_WEIGHT = 0.3  # the vector with the right mention as head is the noisier target


@dataclass(frozen=True)
class Schedule:
    epochs: float
    rate: float
    decay: float = 0.1
    dropout: float = 0.1
    word_dropout: float = 0.05
    deadline: float = float("inf")  # on the clock of time.monotonic: the schedule is hurried so as to end by then


class Network(torch.nn.Module):
    """Has one output layer for each view. A view is a source of targets, and the student gives the mean of all."""

    def __init__(self, weights: Weights, views: int) -> None:
        super().__init__()
        weights = weights | {name: np.stack([weights[name]] * views) for name in ("output", "output_bias")}
        self.weights = torch.nn.ParameterDict({name: torch.tensor(array).float() for name, array in weights.items()})

    def export(self) -> Weights:
        arrays = {name: weight.detach().numpy() for name, weight in self.weights.items()}
        arrays |= {name: arrays[name].mean(axis=0) for name in ("output", "output_bias")}
        return {name: np.rint(array * WEIGHT_STEPS) / WEIGHT_STEPS for name, array in arrays.items()}

    def forward(self, reading: Reading, pieces: Floats, traits: Ints, schedule: Schedule) -> torch.Tensor:
        """The outputs of each view, before they are scaled to length 1: (views, instances, 2 * dimensions)."""
        weights, tensor = self.weights, torch.from_numpy
        used, form = np.unique(reading.form, return_inverse=True)
        neighbours, place, group, weight = map(tensor, reading.layout())
        table = self._layer("pieces", tensor(pieces[used])) @ weights["forms"]
        table = table + torch.nn.functional.embedding_bag(tensor(traits[used]), weights["traits"], mode="sum")
        places = (weights["from_start"] + weights["from_end"]).flatten(0, 2)
        kept = torch.rand(len(form), 1) >= schedule.word_dropout
        tokens = table.index_select(0, tensor(form)) * kept + places.index_select(0, place)
        seen = torch.nn.functional.pad(tokens, (0, 0, 0, 1)).index_select(0, neighbours.ravel())
        states = self._layer("convolution", seen.view(len(form), -1)) * weight[:, None]
        pooled = states.new_zeros(len(reading) * GROUPS, states.shape[1]).index_add(0, group, states)
        hidden = self._layer("first", _drop(pooled.view(len(reading), -1), schedule.dropout))
        hidden = hidden + self._layer("second", _drop(hidden, schedule.dropout))
        return hidden @ weights["output"] + weights["output_bias"][:, None]

    def _layer(self, name: str, inputs: torch.Tensor) -> torch.Tensor:
        return torch.addmm(self.weights[f"{name}_bias"], inputs, self.weights[name]).relu_()


def _drop(states: torch.Tensor, share: float) -> torch.Tensor:
    return states * ((torch.rand(states.shape) >= share) / (1 - share)) if share else states


def distil(
    weights: Weights,
    instances: Instances,
    targets: Floats,
    schedule: Schedule,
    view: Ints | None = None,
    report: Callable[[float], None] = lambda done: None,
) -> Weights:
    """The weights, trained further toward `targets`: unit vectors of shape (instances, 2, dimensions)."""
    view = np.zeros(len(instances), np.int64) if view is None else view
    network = Network(weights, int(view.max()) + 1)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=schedule.decay, betas=(0.9, 0.98), fused=True)
    reading, forms = read(instances)
    inputs, bounds = form_inputs(forms, weights), bounds_of(reading.sizes.sum(axis=1))
    chance, start = np.random.default_rng(0), time.monotonic()
    order = np.concatenate([chance.permutation(len(reading)) for _ in range(int(schedule.epochs) + 1)])
    steps = max(int(schedule.epochs * len(reading) / BATCH), 1)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        for step in range(steps):
            done = max((step + 0.5) / steps, (time.monotonic() - start) / max(schedule.deadline - start, 1e-6))
            if done >= 1:
                break
            optimizer.param_groups[0]["lr"] = schedule.rate * min(done / WARM_UP, 1 - done)
            rows = order[step * BATCH :][:BATCH]
            batch = Reading(reading.form[ranges(bounds[rows], bounds[rows + 1])[1]], reading.sizes[rows])
            with torch.autocast("cpu", enabled=has_fast_bfloat16("cpu")):
                outputs = network(batch, *inputs, schedule)[view[rows], np.arange(len(rows))]
            errors = (outputs.view(len(rows), 2, -1) - torch.from_numpy(targets[rows])).square().sum(-1).mean(0)
            optimizer.zero_grad()
            (errors[0] + TURNED_WEIGHT * errors[1]).backward()
            optimizer.step()
            report(done)
    return network.export()
