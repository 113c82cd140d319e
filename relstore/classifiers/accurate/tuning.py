"""Fine-tune one network on examples."""

from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from relstore.arrays import Floats, Ints
from relstore.classifiers.accurate.network import Network
from relstore.classifiers.accurate.rows import Layout, Row, batches
from relstore.classifiers.base import Examples
from relstore.classifiers.stretches import mentions_between
from relstore.progress import task

BATCH = 560  # pieces
ADAPTER_RATE = 5e-4
HEAD_RATE = 1e-3
WARM_UP = 0.06  # of the steps
MIN_STEPS = 200  # a small set gets more epochs, up to four times as many
PRIOR_SHARE = 0.5
SMOOTHING = 0.03


def tune(network: Network, examples: Examples, gaps: Ints, epochs: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    layout = Layout(examples.instances, network.tokenizer)
    share = _prompted_share(examples)

    def epoch() -> list[list[Row]]:
        prompted = examples.related | (random.random(len(examples)) < share)
        turned = random.random(len(examples)) < 0.5
        groups = batches(layout.rows(random.permutation(len(examples)), prompted & ~turned, prompted & turned), BATCH)
        return [groups[place] for place in random.permutation(len(groups))]

    plan = [epoch() for _ in range(epochs)]
    while sum(map(len, plan)) < MIN_STEPS and len(plan) < 4 * epochs:
        plan.append(epoch())
    steps = sum(map(len, plan))
    learnt = network.learnt()
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for name, p in learnt.items() if name.startswith("encoder")], "lr": ADAPTER_RATE},
            {"params": [p for name, p in learnt.items() if not name.startswith("encoder")], "lr": HEAD_RATE},
        ],
        betas=(0.9, 0.98),
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    # Added to the scores in training only: for "related", what undoes the sampling of prompts; for classes, priors.
    offsets = np.column_stack([-np.log(share), PRIOR_SHARE * examples.log_priors()]).astype(np.float32)
    unsampled = offsets * (np.arange(offsets.shape[1]) > 0)
    related_per_step = examples.related.sum() / len(plan[0])

    network.train()
    with task("Fine-tuning", steps) as advance:
        for rows in chain.from_iterable(plan):
            judged = network(rows, gaps)
            loss = _loss(judged.by_span, examples[judged.couples], unsampled[judged.couples])
            loss = loss + _loss(judged.by_prompt, examples[judged.prompted], offsets[judged.prompted])
            (loss / related_per_step).backward()
            torch.nn.utils.clip_grad_norm_(learnt.values(), 5.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            advance(1)
    network.eval()


def _prompted_share(examples: Examples) -> Floats:
    """The chance that each example, if unrelated, gets a prompt in an epoch: higher where relations are common."""
    rank = np.minimum(mentions_between(examples.instances), 3)
    related, unrelated = (
        np.bincount(rank[examples.complete & chosen], minlength=4) + 1
        for chosen in (examples.related, ~examples.related)
    )
    return np.clip(related / unrelated, 0.03, 1)[rank]


def _loss(scores: Tensor, examples: Examples, offsets: Floats) -> Tensor:
    offset, target, related, complete = (
        torch.from_numpy(array).to(scores.device)
        for array in (offsets, examples.target, examples.related, examples.complete)
    )
    scores = scores + offset
    labelling = cross_entropy(scores[related, 1:], target[related], reduction="sum", label_smoothing=SMOOTHING)
    detection = binary_cross_entropy_with_logits(scores[complete, 0], related[complete].float(), reduction="sum")
    return labelling + 0.7 * detection
