"""Ask a masked language model about couples, and read its states at the masks."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from relstore.arrays import Floats
from relstore.errors import RelstoreError, require
from relstore.vectors.prompts import Question

EXTRA = "torch"
BATCH_PIECES = {"cpu": 400, "cuda": 16384, "mps": 4096}  # few enough, on a CPU, to stay in its cache
STEP = 500  # questions that models read side by side. Ctrl-C waits for these.
# From these, the layers learn how large their inputs get.
SOME_QUESTIONS = (
    Question("a parser that was trained on news text (Section 2)", "parser", "news text"),
    Question("showed that 5 mg of the drug, unlike placebo, lowers blood pressure in", "drug", "blood pressure"),
    Question("The flood was caused by heavy rain last", "flood", "rain"),
)


@dataclass(frozen=True)
class Prompt:
    """The model reads "passage. The head <verb> <mask>... the tail." """

    model: str  # a name on Hugging Face
    verb: str
    masks: int
    layers: tuple[int, ...]  # those whose states are averaged; later ones are never run


def has_fast_bfloat16(device: str) -> bool:
    """Whether the hardware multiplies in half precision. Elsewhere that is emulated, and slower than full precision."""
    torch = require("torch", EXTRA)
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()


class MaskedModel:
    def __init__(self, prompt: Prompt) -> None:
        self._torch = torch = require("torch", EXTRA)
        transformers = require("transformers", EXTRA)
        self._prompt = prompt
        self._device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        number_type = torch.bfloat16 if has_fast_bfloat16(self._device) else torch.float32
        transformers.logging.set_verbosity_error()  # it would warn that the layer which predicts words goes unused
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(prompt.model)
            model = transformers.AutoModel.from_pretrained(prompt.model, dtype=number_type)
        except OSError as error:
            raise RelstoreError(
                f"Cannot load {prompt.model}. Its first use downloads it from Hugging Face; without a connection, "
                f"point HF_HOME at a cache that holds it. The cause: {error}"
            ) from error
        self._model = model.to(self._device).eval()
        stack = model.encoder.layer if hasattr(model, "encoder") else model.layers
        del stack[max(prompt.layers) :]
        self._seen: list[Any] = []
        for layer in prompt.layers:
            stack[layer - 1].register_forward_hook(lambda _layer, _inputs, states: self._seen.append(states))
        self.width: int = prompt.masks * model.config.hidden_size
        if self._device == "cpu":
            from relstore.vectors.bytewise import use_bytes

            use_bytes(stack, lambda: self.states(SOME_QUESTIONS))

    def states(self, questions: Sequence[Question]) -> Floats:
        """For each question, the states at its masks, end to end."""
        rows = self._pieces(questions)
        states = np.empty((len(rows), self.width), np.float32)
        lengths = np.array([len(row) for row in rows])
        order = np.argsort(-lengths, kind="stable")
        while len(order):
            size = max(BATCH_PIECES[self._device] // lengths[order[0]], 1)
            batch, order = order[:size], order[size:]
            states[batch] = self._run([rows[row] for row in batch])
        return states

    def _pieces(self, questions: Sequence[Question]) -> list[list[int]]:
        if not questions:
            return []
        tokenizer, prompt = self._tokenizer, self._prompt
        # The masks are added as numbers, so that a paper that itself says "[MASK]" stays text.
        options = {"add_special_tokens": False, "split_special_tokens": True}
        openings = tokenizer([f"{q.passage}. The {q.head} {prompt.verb}".rstrip() for q in questions], **options)
        closings = tokenizer([f" the {q.tail}." for q in questions], **options)
        masks = [tokenizer.mask_token_id] * prompt.masks
        return [
            [tokenizer.cls_token_id, *opening, *masks, *closing, tokenizer.sep_token_id]
            for opening, closing in zip(openings["input_ids"], closings["input_ids"], strict=True)
        ]

    def _run(self, rows: list[list[int]]) -> Floats:
        torch, padding = self._torch, self._tokenizer.pad_token_id
        pieces = torch.tensor([row + [padding] * (len(rows[0]) - len(row)) for row in rows], device=self._device)
        self._seen.clear()
        with torch.inference_mode():
            self._model(pieces, attention_mask=pieces != padding)
            masked = pieces == self._tokenizer.mask_token_id
            states = torch.stack([layer[masked] for layer in self._seen]).float().mean(0)
        return states.reshape(len(rows), -1).cpu().numpy()


def read_together(models: Sequence[MaskedModel], questions: Sequence[Question]) -> list[Floats]:
    """Each model's states. The models share the processors out, which is faster than each using all in turn."""
    torch = require("torch", EXTRA)
    threads = torch.get_num_threads()
    together = min(len(models), threads)
    pool = ThreadPoolExecutor(together, initializer=torch.set_num_threads, initargs=(threads // together,))
    try:
        with pool:
            steps = [questions[first : first + STEP] for first in range(0, max(len(questions), 1), STEP)]
            found = [list(pool.map(MaskedModel.states, models, repeat(step))) for step in steps]
    finally:
        torch.set_num_threads(threads)
    return [np.concatenate(own) for own in zip(*found, strict=True)]
