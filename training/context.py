"""Make the shipped teacher's projections and the shipped student, from the states that `context_states` stored.

Run as `python -m training.context`.
"""

import argparse

import numpy as np
from sklearn.utils.extmath import randomized_svd

from relstore.arrays import Floats, unit_rows
from relstore.models import Weights, load, save
from relstore.vectors.distil import Schedule, distil
from relstore.vectors.student import GROUPS, PLACES, Student
from relstore.vectors.teacher import PROMPTS, share
from training.context_couples import as_instances, couples
from training.context_states import COMMON, SHARD, stored

DIMENSIONS = 64
COMPONENTS = 256  # of each model's states, from which both orders are read
RIDGE = 0.1


def axes(rows: Floats, count: int) -> Floats:
    return randomized_svd(rows, count, n_iter=3, random_state=0)[2].T


def projections() -> Weights:
    """Standardise each model's states and reduce both together. Regression gives the states for the other order."""
    weights, bases, forward, turned = {}, {}, {}, {}
    for name in PROMPTS:
        states = np.concatenate([stored(name)[shard] for shard in sorted(stored(name))[:6]], dtype=np.float32)
        weights[f"{name}_mean"], spread = states.mean(axis=0), states.std(axis=0)
        states -= weights[f"{name}_mean"]
        bases[name] = axes(states / spread, COMPONENTS) / spread[:, None] / np.sqrt(len(spread))
        forward[name] = states[: COMMON * SHARD] @ bases[name]
        # The other order has a mean of its own: that a prompt goes against its passage says nothing of the relation.
        other = np.concatenate(list(stored(name, turned=True).values()), dtype=np.float32)
        turned[name] = (other - other.mean(axis=0)) @ bases[name]
    joint = axes(np.hstack(list(forward.values())), DIMENSIONS)
    for name, part in zip(PROMPTS, np.split(joint, len(PROMPTS)), strict=True):
        gram = forward[name].T @ forward[name]
        gram += RIDGE * np.median(np.diag(gram)) * np.eye(COMPONENTS)
        turn = np.linalg.solve(gram, forward[name].T @ turned[name])
        weights[name] = (100 * bases[name] @ np.hstack((part, turn @ part))).astype(np.float16)
    return weights


def untrained(form: int = 64, token: int = 128, hidden: int = 320) -> Weights:
    chance = np.random.default_rng(0)
    layers = {"pieces": (256, 256), "convolution": (3 * form, token), "first": (GROUPS * token, hidden)}
    layers |= {"second": (hidden, hidden), "output": (hidden, 2 * DIMENSIONS)}
    weights: Weights = {name: chance.normal(0, shape[0] ** -0.5, shape) for name, shape in layers.items()}
    weights |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in layers.items()}
    return weights | {
        "output": weights["output"] / 20,
        "forms": chance.normal(0, 256**-0.5, (256, form)),
        "traits": np.zeros((2048, form)),
        "from_start": chance.normal(0, 0.3, (GROUPS, PLACES, 1, form)),
        "from_end": chance.normal(0, 0.3, (GROUPS, 1, PLACES, form)),
    }


def lessons(teacher: Weights) -> tuple[list[int], Floats, list[int]]:
    """Which couples have been read, one model's share of the vector of each, and which model that is."""
    rows: list[int] = []
    targets, view = [], []
    for number, name in enumerate(PROMPTS):
        for shard, states in stored(name).items():
            if shard:  # the first is held out
                rows += range(shard * SHARD, shard * SHARD + len(states))
                targets.append(unit_rows(share(states, name, teacher)))
                view += [number] * len(states)
    return rows, np.concatenate(targets), view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=float, default=20)
    epochs = parser.parse_args().epochs
    save("teacher", projections())
    teacher, chosen = load("teacher"), couples()
    rows, targets, view = lessons(teacher)
    instances = as_instances([chosen[row] for row in rows])
    weights = distil(untrained(), instances, targets, Schedule(epochs, rate=3e-3), np.array(view))
    save("context", {name: array.astype(np.float16) for name, array in weights.items()})
    wanted = unit_rows(np.sum([share(stored(name)[0], name, teacher) for name in PROMPTS], axis=0))
    found = Student(load("context")).encode(as_instances(chosen[:SHARD]))
    print(len(rows), "lessons; held-out cosine with the teacher:", (wanted * found).sum(axis=-1).mean(axis=0))


if __name__ == "__main__":
    main()
