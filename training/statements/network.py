"""The trainable twin of `relstore.instances.statements.Reader`, and its loss."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy, pad, relu

from relstore.arrays import Ints, bounds_of, ranges
from relstore.instances.pairs import MAX_DISTANCE
from relstore.instances.statements import KEY, PROMISING, REACH, trigger_places
from relstore.models import Weights
from training.encoder import Encoder, on_grid
from training.statements.examples import Examples

WORD, WIDTH, MARKS, PAIR, SECOND = 96, 64, 16, 96, 160
PLACES = 2 * (2 * REACH + 1)
DROPOUT = 0.1


def rows(table: Tensor, places: Ints) -> Tensor:
    return table.index_select(0, torch.from_numpy(places))


class Network(nn.Module):
    def __init__(self, frames: int) -> None:
        super().__init__()
        self.encoder = Encoder(WORD, dilations=(), traits=1 << 13)
        self.lstm = nn.LSTM(WORD, WIDTH, batch_first=True, bidirectional=True)
        sizes = {
            "token": (2 * WIDTH, KEY + MARKS),
            "left": (4 * WIDTH, PAIR),
            "right": (4 * WIDTH, PAIR),
            "first": (PAIR, 1),
            "query": (PAIR, KEY + PLACES),
            "second": (PAIR + 2 * WIDTH, SECOND),
            "output": (SECOND, 3 + 2 * frames),
        }
        self.layers = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
        self.between = nn.Parameter(torch.randn(MARKS, PAIR) / 10)
        self.distance = nn.Parameter(torch.zeros(MAX_DISTANCE + 1, PAIR))
        self.places = nn.Parameter(torch.zeros(PLACES, SECOND))

    def forward(self, examples: Examples, chosen: Ints) -> Tensor:
        """The parts of the loss on the chosen instances, whose sentences must all be equally long."""
        instances = examples.instances[chosen]
        tokens, mentions, layers = instances.tokens, instances.mentions, self.layers
        sentences = np.unique(mentions.sentence[instances.left])
        _, seen = ranges(tokens.sentence_bounds[sentences], tokens.sentence_bounds[sentences + 1])
        forms, form = np.unique(tokens.form[seen], return_inverse=True)
        words = rows(self.encoder.forms([tokens.forms[number] for number in forms.tolist()]), form)
        if self.training:
            words = words * ((torch.rand_like(words) >= DROPOUT) / (1 - DROPOUT))
        states = self.lstm(words.view(len(sentences), -1, WORD))[0].reshape(len(seen), -1)
        keys, marks = layers["token"](states).split([KEY, MARKS], dim=1)

        used, side = np.unique([instances.left, instances.right], return_inverse=True)
        ends = rows(states, seen.searchsorted(np.stack((mentions.first[used], mentions.stop[used] - 1), 1)).ravel())
        ends, side = ends.view(len(used), -1), side.reshape(2, -1)
        totals = pad(relu(marks).cumsum(0), (0, 0, 1, 0))
        start, stop = (rows(totals, seen.searchsorted(token)) for token in instances.between)
        pairs = torch.tanh(stop - start) @ self.between + rows(self.distance, instances.distance)
        pairs = relu(pairs + rows(layers["left"](ends), side[0]) + rows(layers["right"](ends), side[1]))
        first = layers["first"](pairs)[:, 0]
        first_loss = binary_loss(first, torch.from_numpy(examples.trust[chosen]), reduction="sum")

        promising = np.flatnonzero((first.sigmoid() >= PROMISING).numpy() | (examples.trust[chosen] > 0))
        if not len(promising):
            return pad(first_loss[None], (0, 4))
        second_losses = self._look(examples, chosen[promising], rows(pairs, promising), states, keys, seen)
        return torch.stack([first_loss, *second_losses])

    def _look(
        self, examples: Examples, chosen: Ints, pairs: Tensor, states: Tensor, keys: Tensor, seen: Ints
    ) -> list[Tensor]:
        """The losses for related, trigger, frame and flags. `seen` lists the tokens that `states` and `keys` have."""
        owner, token, codes = trigger_places(examples.instances[chosen])
        starts, local = bounds_of(np.bincount(owner))[:-1], seen.searchsorted(token)
        queries = self.layers["query"](pairs)
        fit = (rows(keys, local) * rows(queries[:, :KEY], owner)).sum(1)
        fit = fit + sum(rows(queries.view(-1), owner * queries.shape[1] + KEY + code) for code in codes)
        column = np.arange(len(owner)) - starts[owner]
        table = torch.full((len(chosen), column.max() + 1), -1e4)
        table[owner, column] = fit

        def outputs(of: Ints, place: Ints) -> Tensor:
            hidden = self.layers["second"](torch.cat((rows(pairs, of), rows(states, local[place])), 1))
            hidden = hidden + rows(self.places, codes[0, place]) + rows(self.places, codes[1, place])
            return self.layers["output"](relu(hidden))

        trust = examples.trust[chosen]
        related = outputs(np.arange(len(chosen)), starts + table.argmax(1).numpy())[:, 0]
        claimed = np.flatnonzero(trust > 0)
        right = examples.trigger[chosen[claimed]] - token[starts[claimed]]
        told = outputs(claimed, starts[claimed] + right)
        return [
            binary_loss(related, torch.from_numpy(trust), reduction="sum"),
            cross_entropy(rows(table, claimed), torch.from_numpy(right), reduction="sum"),
            cross_entropy(told[:, 3:], torch.from_numpy(examples.choice[chosen[claimed]]), reduction="sum"),
            binary_loss(told[:, 1:3], torch.from_numpy(examples.flags[chosen[claimed]]), reduction="sum"),
        ]

    def export(self) -> Weights:
        weights = self.encoder.export()
        for name, layer in self.layers.items():
            weight, bias = layer.parameters()
            weights |= {name: on_grid(weight.T), f"{name}_bias": on_grid(bias)}
        return weights | {
            "gates": on_grid(self._gates("weight_ih")),
            "gates_bias": on_grid(self._gates("bias_ih") + self._gates("bias_hh")),
            "recurrent": on_grid(self._gates("weight_hh")),
            "between": on_grid(self.between),
            "distance": on_grid(self.distance),
            "places": on_grid(self.places),
        }

    def _gates(self, name: str) -> Tensor:
        """One of the LSTM's parameters, laid out as `relstore.text.recurrent` takes it."""
        both = torch.stack([getattr(self.lstm, f"{name}_l0{suffix}") for suffix in ("", "_reverse")])
        gates = both.view(2, 4, WIDTH, -1)[:, [0, 1, 3, 2]].transpose(2, 3)
        return gates * torch.tensor([0.5, 0.5, 0.5, 1])[:, None, None]
