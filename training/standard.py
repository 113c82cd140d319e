"""Train `standard` on its teacher's scores and on Task 7's labels. Run `training.standard_teacher` first."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, embedding_bag, pad, relu

from relstore.arrays import Bools, Floats, Ints, ranges
from relstore.classifiers.base import Examples, softmax
from relstore.classifiers.standard import CLASSES, NAME, STEPS, slots, trait_columns
from relstore.classifiers.stretches import MAX_LENGTH, Parts
from relstore.models import Weights, save
from relstore.text.encoder import trait_rows
from relstore.text.pieces import shared_pieces
from relstore.text.spans import Instances
from training.encoder import on_grid
from training.standard_data import task7_examples
from training.standard_teacher import labelled

WIDTH, HIDDEN, SECOND, TRAIT_ROWS, LAYOUT_ROWS = 48, 192, 128, 1 << 13, 64
SINGLES, STRETCHES = 13, 4
STEPS_OF_TRAINING, TAUGHT, GOLD = 4000, 448, 64  # couples of each kind in a step
RATE, DROPOUT, WORD_DROPOUT, TEMPERATURE = 4e-3, 0.1, 0.04, 1.5


@dataclass(frozen=True)
class Lessons:
    """Couples as arrays over one list of forms, with what is to be learnt of each."""

    singles: Ints  # a form for each single slot, and -1 for none
    stretches: Ints  # [couple, stretch, place]: a form, and -1 past the end
    traits: Ints
    classes: Floats  # the probability of each
    related: Floats
    knows_related: Floats  # 1 where `related` is to be learnt
    weight: Floats  # of the classes in the loss

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def lessons(instances: Instances, forms: dict[str, int], *targets: np.ndarray) -> Lessons:
    shared = np.array([*(forms.setdefault(form, len(forms)) for form in instances.tokens.forms), -1], dtype=np.int32)
    parts = Parts.of(instances)
    singles, stretches = slots(parts)
    spread = np.array([[part.form_at(place, parts.form) for place in range(MAX_LENGTH)] for part in stretches])
    floats = (target.astype(np.float32) for target in targets)
    return Lessons(shared[singles], shared[spread.transpose(2, 0, 1)], trait_columns(instances), *floats)


def taught(shards: Iterable[tuple[Instances, Floats]], forms: dict[str, int]) -> Lessons:
    parts = []
    for instances, scores in shards:
        related = expit(scores[:, 0] / TEMPERATURE)
        classes = softmax(scores[:, 1:] / TEMPERATURE)
        parts.append(lessons(instances, forms, classes, related, np.ones(len(scores)), np.ones(len(scores))))
    return Lessons.join(parts)


def annotated(examples: Examples, forms: dict[str, int]) -> Lessons:
    classes = np.eye(len(CLASSES))[examples.target] * 0.89 + 0.01
    return lessons(examples.instances, forms, classes, examples.related, examples.complete, examples.related)


class Student(nn.Module):
    """The trainable twin of `Standard`. A network over the shared word pieces is folded into its table."""

    def __init__(self, forms: list[str]) -> None:
        super().__init__()
        table = shared_pieces()
        self.table = torch.from_numpy(table.vectors)
        self.pieces, self.bounds = table.split(forms)
        self.rows = torch.from_numpy(trait_rows(forms, TRAIT_ROWS))
        self.piece = nn.Sequential(nn.Linear(self.table.shape[1], 192), nn.GELU(), nn.Linear(192, WIDTH))
        self.traits = nn.Parameter(torch.zeros(TRAIT_ROWS, WIDTH))
        self.by_single = nn.Linear(SINGLES * WIDTH, HIDDEN, bias=False)
        self.by_stretch = nn.Linear(STRETCHES * WIDTH, HIDDEN, bias=False)
        self.by_trait = nn.Parameter(torch.zeros(LAYOUT_ROWS, HIDDEN))
        self.second = nn.Linear(HIDDEN, SECOND)
        self.output = nn.Linear(SECOND, 1 + len(CLASSES))

    def forward(self, batch: Lessons) -> Tensor:
        present = batch.stretches >= 0
        used, places = np.unique(
            np.concatenate([[-1], batch.singles.ravel(), batch.stretches[present]]), return_inverse=True
        )
        vectors = pad(self._vectors(used[1:]), (0, 0, 1, 0))
        form = torch.from_numpy(places[1:]) * (torch.rand(len(places) - 1) >= WORD_DROPOUT)
        singles = vectors.index_select(0, form[: batch.singles.size]).view(len(present), -1)
        pooled = _means(vectors, form[batch.singles.size :], present.sum(axis=2).ravel()).view(len(present), -1)
        hidden = self.by_single(singles) + self.by_stretch(pooled)
        hidden = relu(hidden + embedding_bag(torch.from_numpy(batch.traits), self.by_trait, mode="sum"))
        return self.output(relu(self.second(nn.functional.dropout(hidden, DROPOUT))))

    def _vectors(self, forms: Ints) -> Tensor:
        first, stop = self.bounds[forms], self.bounds[forms + 1]
        used, piece = np.unique(self.pieces[ranges(first, stop)[1]], return_inverse=True)
        vectors = _means(self.piece(self.table[torch.from_numpy(used)]), torch.from_numpy(piece), stop - first)
        return vectors + 0.3 * embedding_bag(self.rows[forms], self.traits, mode="sum")

    def export(self) -> Weights:
        def whole(vectors: Tensor) -> np.ndarray:
            return (vectors.detach() * STEPS).round().to(torch.int16).numpy()

        weights = {"pieces": whole(self.piece(self.table)), "traits": whole(0.3 * self.traits)}
        weights |= {name: on_grid(getattr(self, name).weight.T) for name in ("by_single", "by_stretch", "second")}
        weights |= {"by_trait": on_grid(self.by_trait), "second_bias": on_grid(self.second.bias)}
        return weights | {"output": on_grid(self.output.weight.T), "output_bias": on_grid(self.output.bias)}


def _means(vectors: Tensor, rows: Tensor, sizes: Ints) -> Tensor:
    return embedding_bag(rows, vectors, torch.from_numpy(np.cumsum(sizes) - sizes), mode="mean")


def draws(chances: Floats, size: int, steps: int) -> Ints:
    return np.random.default_rng(0).choice(len(chances), (steps, size), p=chances / chances.sum(dtype=np.float64))


def train(raw: Lessons, gold: Lessons, forms: list[str], steps: int = STEPS_OF_TRAINING) -> Weights:
    torch.manual_seed(0)
    student = Student(forms)
    optimizer = torch.optim.AdamW(student.parameters(), RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, total_steps=steps, pct_start=0.1, cycle_momentum=False
    )
    # Couples that are probably related, and those whose label the teacher is sure of, are shown more often.
    chances = (0.1 + raw.related) * raw.classes.max(axis=1)
    plan = draws(chances.astype(np.float64), TAUGHT, steps), draws(0.3 + gold.related.astype(np.float64), GOLD, steps)
    for some, others in zip(*plan, strict=True):
        batch = Lessons.join([raw[some], gold[others]])
        scores = student(batch)
        classes, related, knows, weight = map(
            torch.from_numpy, (batch.classes, batch.related, batch.knows_related, batch.weight)
        )
        loss = (cross_entropy(scores[:, 1:], classes, reduction="none") * weight).mean()
        loss += binary_cross_entropy_with_logits(scores[:, 0], related, knows)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return student.export()


def main() -> None:
    forms: dict[str, int] = {}
    raw, gold = taught(labelled(), forms), annotated(task7_examples(), forms)
    save(NAME, train(raw, gold, list(forms)))


if __name__ == "__main__":
    main()
