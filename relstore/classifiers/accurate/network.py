"""A pretrained encoder with low-rank adapters (LoRA), and two heads that each judge a couple.

The span head reads the states of the mentions and of the words between, and costs next to nothing for each couple.
The prompt head reads the two masks of the couple's prompt. Each gives a score for "related", then one for each class.
"""

import zlib
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from relstore.arrays import Ints
from relstore.classifiers.accurate.rows import Row
from relstore.errors import RelstoreError
from relstore.models import Weights

RANK = 16
SCALE = 2.0
FROZEN_SHARE = 1 / 6  # of the layers, from the bottom, get no adapter
HIDDEN = 384
GAPS = 64  # rows in the table of gaps between mentions


class Adapter(nn.Module):
    """A frozen linear layer plus a learnt change of low rank."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.empty(RANK, frozen.in_features).uniform_(-1, 1) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        flat = states.reshape(-1, states.shape[-1]).to(self.frozen.weight.dtype)
        low = flat @ self.down.T.to(flat.dtype)
        return self.frozen(flat).addmm_(low, self.up.T.to(flat.dtype), alpha=SCALE).unflatten(0, states.shape[:-1])


@dataclass(frozen=True)
class Judgements:
    couples: Ints  # instances, one for each row of `by_span`
    by_span: Tensor
    prompted: Ints  # instances, one for each row of `by_prompt`
    by_prompt: Tensor


class Network(nn.Module):
    def __init__(self, name: str, flipped: Ints) -> None:
        """`flipped` gives, for each class, the one with the same label and the other direction."""
        super().__init__()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(name)
            self.encoder = AutoModel.from_pretrained(name, use_safetensors=True, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise RelstoreError(
                f"Cannot load the encoder {name}: {str(error).splitlines()[0]} "
                "Name a Hugging Face model with safetensors weights, or a folder that holds one."
            ) from error
        table = self.encoder.get_input_embeddings().weight.detach()
        self.fingerprint = zlib.crc32(table.numpy().tobytes())
        self._first_place = getattr(getattr(self.encoder, "embeddings", None), "padding_idx", -1) + 1
        self._precision = torch.bfloat16 if _has_bfloat16(self.device) else torch.float32
        self._flipped = torch.tensor([0, *(flipped + 1)], device=self.device)
        self._adapt()
        width = self.encoder.config.hidden_size
        self.marks = nn.Parameter(torch.zeros(3, width))
        self.spans = nn.Linear(4 * width, HIDDEN)
        self.gaps = nn.Parameter(torch.zeros(GAPS, HIDDEN))
        self.span_head = nn.Sequential(nn.GELU(), nn.Dropout(0.1), nn.Linear(HIDDEN, len(self._flipped)))
        self.prompt_head = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * width, len(self._flipped)))
        self.to(self.device).eval()
        self._check_packing(name)

    def _adapt(self) -> None:
        self.encoder.requires_grad_(False)
        self.encoder.pooler = None
        stacks = [module for module in self.encoder.modules() if isinstance(module, nn.ModuleList)]
        layers = max(stacks, key=len, default=nn.ModuleList())
        self._first_adapted = int(len(layers) * FROZEN_SHARE)
        for depth, layer in enumerate(layers):
            for parent in list(layer.modules()):
                for name, child in parent.named_children():
                    if isinstance(child, nn.Linear):
                        child.to(self._precision)
                        if depth >= self._first_adapted:
                            setattr(parent, name, Adapter(child))
                    elif isinstance(child, nn.Dropout) and hasattr(parent, "query"):
                        child.p = 0.0  # dropout inside attention rules out the fused kernel
        self._pending_marks: Tensor | None = None
        if layers:
            layers[self._first_adapted].register_forward_pre_hook(self._add_marks)

    def _add_marks(self, _: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
        """Show where the mentions are to the first layer that learns, so that no gradient is needed below it."""
        return (inputs[0] + self.marks[self._pending_marks], *inputs[1:])

    def _check_packing(self, name: str) -> None:
        """Refuse an encoder in which one prompt would change another, or that has no mask."""
        special = [self.tokenizer.cls_token_id, self.tokenizer.sep_token_id, self.tokenizer.mask_token_id]
        refusal = RelstoreError(f"The encoder {name} cannot be used. Name one of the BERT or RoBERTa families.")
        if None in special:
            raise refusal
        try:
            with torch.inference_mode():
                states = self._read([Row([*special, special[2]], [0] * 4, [0, 0, 1, 2], [0, 1, 2, 2])])[0]
        except (TypeError, ValueError, RuntimeError, IndexError) as error:
            raise refusal from error
        if torch.cosine_similarity(states[2], states[3], dim=0) < 0.999:
            raise refusal

    def learnt(self) -> dict[str, nn.Parameter]:
        return {name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad}

    def export(self) -> Weights:
        return {name: parameter.detach().cpu().half().numpy() for name, parameter in self.learnt().items()}

    def adopt(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()}, strict=False)

    def _read(self, rows: list[Row]) -> Tensor:
        length = max(len(row.pieces) for row in rows)

        def padded(name: str, filler: int) -> Tensor:
            values = [getattr(row, name) + [filler] * (length - len(row.pieces)) for row in rows]
            return torch.tensor(values, device=self.device)

        parts = padded("parts", -1)
        sees = (parts[:, None, :] == 0) | (parts[:, None, :] == parts[:, :, None])
        self._pending_marks = padded("marks", 0)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._precision == torch.bfloat16):
            return self.encoder(
                input_ids=padded("pieces", self.tokenizer.sep_token_id),
                attention_mask=torch.where(sees, 0.0, -1e9).to(self._precision)[:, None],
                position_ids=padded("places", 0) + self._first_place,
            ).last_hidden_state.float()

    def forward(self, rows: list[Row], gaps: Ints) -> Judgements:
        """`gaps` has, for every instance, a number below GAPS for how far apart its mentions are."""
        states = self._read(rows)
        couples = np.array([(number, *couple) for number, row in enumerate(rows) for couple in row.couples])
        row, _, a, b, c, d = torch.from_numpy(couples).to(self.device).T
        sums = nn.functional.pad(states.cumsum(dim=1), (0, 0, 1, 0))

        def mean(first: Tensor, stop: Tensor) -> Tensor:
            return (sums[row, stop] - sums[row, first]) / (stop - first).clamp(min=1)[:, None]

        left, right, between = mean(a, b), mean(c, d), mean(b, torch.maximum(b, c))
        hidden = self.spans(torch.cat([left, right, between, (left - right).abs()], dim=1))
        by_span = self.span_head(hidden + self.gaps[gaps[couples[:, 1]]])

        prompts = [(number, *prompt) for number, row in enumerate(rows) for prompt in row.prompts]
        places = np.array(prompts, dtype=np.int64).reshape(-1, 4)
        row, _, turned, mask = torch.from_numpy(places).to(self.device).T
        by_prompt = self.prompt_head(torch.cat([states[row, mask], states[row, mask + 1]], dim=1))
        by_prompt = torch.where(turned[:, None] == 1, by_prompt[:, self._flipped], by_prompt)
        return Judgements(couples[:, 1], by_span, places[:, 1], by_prompt)


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies bfloat16 itself. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()
