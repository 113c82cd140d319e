"""The plain recipe that `accurate` is measured against. It labels given couples only.

roberta-base is fine-tuned whole for 4 epochs, on one sequence for each couple: its sentence with brackets round the
mentions, then the two-mask prompt. A class weighs the inverse square root of its count.
"""

from typing import Any, Self

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from relstore.arrays import Floats
from relstore.classifiers.base import Examples, Trainable
from relstore.classifiers.kinds import Settings
from relstore.text.spans import Instances
from relstore.vectors.masked import has_fast_bfloat16

EPOCHS, BATCH, RATE = 4, 16, 3e-5
POOL = 20  # batches that are sorted by length together
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def sequences(instances: Instances) -> list[str]:
    mentions, tokens, found = instances.mentions, instances.tokens, []
    for left, right in zip(instances.left, instances.right, strict=True):
        first, stop = tokens.sentence_bounds[[mentions.sentence[left], mentions.sentence[right] + 1]]
        text = tokens.texts[mentions.text[left]]
        (a, c), (b, d) = mentions.start[[left, right]], mentions.end[[left, right]]
        marked = (
            f"{text[tokens.start[first] : a]}[ {text[a:b]} ]{text[b:c]}[ {text[c:d]} ]{text[d : tokens.end[stop - 1]]}"
        )
        found.append(" ".join(f"{marked} The {text[a:b]} is <mask> <mask> the {text[c:d]}.".split()))
    return found


class Prototype(Trainable):
    threshold = 0.5

    def __init__(self, encoder: str, classes: int) -> None:
        super().__init__({})
        self.tokenizer, self.encoder = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.encoder.to(DEVICE)
        self.head = torch.nn.Linear(2 * self.encoder.config.hidden_size, classes).to(DEVICE)

    def _scores(self, texts: list[str]) -> torch.Tensor:
        inputs = self.tokenizer(texts, padding=True, return_tensors="pt").to(DEVICE)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=has_fast_bfloat16(DEVICE)):
            states = self.encoder(**inputs).last_hidden_state
        return self.head(states[inputs["input_ids"] == self.tokenizer.mask_token_id].view(len(texts), -1).float())

    @classmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        torch.manual_seed(settings.seed)
        random, related = np.random.default_rng(settings.seed), examples[examples.related]
        model, texts = cls(settings.encoder, len(examples.classes)), sequences(related.instances)
        weight = torch.from_numpy(np.bincount(related.target, minlength=len(examples.classes)).clip(1) ** -0.5).float()
        plan: list[Any] = []
        for _ in range(EPOCHS):
            pools = np.array_split(random.permutation(len(texts)), max(len(texts) // (POOL * BATCH), 1))
            order = [each for pool in pools for each in sorted(pool, key=lambda each: len(texts[each]))]
            plan += [order[first : first + BATCH] for first in random.permutation(range(0, len(order), BATCH))]
        groups = [{"params": model.encoder.parameters()}, {"params": model.head.parameters(), "lr": 1e-3}]
        optimizer = torch.optim.AdamW(groups, RATE, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(plan) // 10, len(plan))
        model.encoder.train()
        for batch in plan:
            scores = model._scores([texts[each] for each in batch]).cpu()
            torch.nn.functional.cross_entropy(scores, torch.from_numpy(related.target[batch]), weight).backward()
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        model.encoder.eval()
        return model

    @torch.inference_mode()
    def label(self, instances: Instances) -> Floats:
        texts = sequences(instances)
        scores = [self._scores(texts[first : first + BATCH]) for first in range(0, len(texts), BATCH)]
        return torch.cat(scores).softmax(dim=1).cpu().numpy()

    def detect(self, instances: Instances) -> Floats:
        raise NotImplementedError("The recipe learns from related couples only.")
