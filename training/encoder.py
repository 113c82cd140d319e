"""The trainable twin of `relstore.text.encoder.Encoder`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, relu

from relstore.models import Weights
from relstore.text.encoder import WEIGHT_STEPS, continues_word, piece_vectors, trait_rows, windows
from relstore.text.pieces import shared_pieces
from relstore.text.tokens import Tokens


class Encoder(nn.Module):
    """Takes the same tokens as the numpy encoder. A token costs 6 * width ** 2 operations for each dilation."""

    def __init__(
        self, width: int = 64, dilations: Sequence[int] = (1, 2, 4, 1), hidden: int = 192, traits: int = 1 << 14
    ) -> None:
        super().__init__()
        self.dilations = dilations
        self.dropout = 0.0
        self.hidden = nn.Linear(2 * shared_pieces().vectors.shape[1], hidden)
        self.projection = nn.Linear(hidden, width, bias=False)
        self.traits = nn.EmbeddingBag(traits, width, mode="sum")
        self.joined = nn.Parameter(torch.zeros(width))
        self.kernels = nn.ModuleList(nn.Linear(3 * width, width) for _ in dilations)
        nn.init.zeros_(self.traits.weight)

    def forms(self, forms: Sequence[str]) -> Tensor:
        """Each form's vector out of context."""
        vectors = self.projection(relu(self.hidden(torch.from_numpy(piece_vectors(forms)))))
        return vectors + self.traits(torch.from_numpy(trait_rows(forms, self.traits.num_embeddings)))

    def forward(self, tokens: Tokens) -> Tensor:
        states = self.forms(tokens.forms).index_select(0, torch.from_numpy(tokens.form))
        states = self._drop(states + torch.from_numpy(continues_word(tokens))[:, None] * self.joined)
        for dilation, kernel in zip(self.dilations, self.kernels, strict=True):
            places = torch.from_numpy(windows(tokens.sentence, dilation).ravel())
            seen = pad(states, (0, 0, 0, 1)).index_select(0, places)
            states = states + self._drop(relu(kernel(seen.view(len(tokens), -1))))
        return states

    def _drop(self, states: Tensor) -> Tensor:
        if not (self.training and self.dropout):
            return states
        return states * ((torch.rand_like(states) >= self.dropout) / (1 - self.dropout))

    def export(self) -> Weights:
        """The weights that the numpy encoder takes."""
        kernels = [kernel.state_dict() for kernel in self.kernels]
        return {
            "hidden": on_grid(self.hidden.weight.T),
            "hidden_bias": on_grid(self.hidden.bias),
            "projection": on_grid(self.projection.weight.T),
            "traits": on_grid(self.traits.weight),
            "joined": on_grid(self.joined),
            "kernels": np.array([on_grid(kernel["weight"].T) for kernel in kernels]),
            "kernel_biases": np.array([on_grid(kernel["bias"]) for kernel in kernels]),
            "dilations": np.array(self.dilations),
        }


def on_grid(weight: Tensor) -> np.ndarray:
    """Round weights for shipping. A layer that reads the encoder's states stays exact if it is rounded so too."""
    return np.ascontiguousarray(np.rint(weight.detach().numpy() * WEIGHT_STEPS) / WEIGHT_STEPS, dtype=np.float16)
