"""Train the shipped tagger, as `python -m training.tagger`, after `python -m training.parses`.

It learns from the annotated terms, and from raw text marked by a blend of its teacher and spaCy's noun phrases.
The teacher knows what counts as a term; the noun phrases keep recall high in fields that the teacher never saw.
"""

import random
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from relstore.arrays import Floats
from relstore.models import Weights, dumps, loads, save
from relstore.text.tokens import Tokens, tokenize
from training.data import read
from training.encoder import Encoder, on_grid
from training.parses import CACHE, RAW, SHARD_SIZE, parsed, shards
from training.tagger_syntax import labels, syntax_of
from training.tagger_teacher import Teacher, annotated_terms, loss_of, trained_teacher

EPOCHS = 6
BATCH = 10  # texts
PHRASE_SHARE = {"acl": 0.1, "pubmed": 0.4, "chemprot": 0.3, "scienceie": 0.0}
ANNOTATED_REPEATS = 2
LABELS = CACHE / "tagger-labels.npz"


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    marks: Tensor
    weight: Tensor
    tags: Tensor | None = None


def raw_labels(teacher: Teacher) -> Weights:
    """For each token of the parsed texts: the teacher's marks, the noun phrases' marks and spaCy's tag."""
    docs, rows = (doc for _, doc in parsed()), []
    while shard := list(islice(docs, SHARD_SIZE)):
        syntax = syntax_of(shard)
        rows.append((teacher.label(syntax).astype(np.float16), syntax.phrases.astype(np.float16), syntax.tag))
    return dict(zip(("terms", "phrases", "tags"), map(np.concatenate, zip(*rows, strict=True)), strict=True))


def blend(terms: Floats, phrases: Floats, share: Floats) -> Floats:
    """The marks of a coin toss between the two, which gives the noun phrases with the chance `share`."""
    marks = (1 - share[:, None]) * terms + share[:, None] * phrases
    going_on = (1 - share) * terms[:, 1] * terms[:, 2] + share * phrases[:, 1] * phrases[:, 2]
    marks[:, 1] = np.minimum(going_on / np.maximum(marks[:, 2], 1e-6), 1)
    return marks


def batches_of(texts: list[str], *arrays: np.ndarray) -> list[Batch]:
    batches, done = [], 0
    for first in range(0, len(texts), BATCH):
        tokens = tokenize(texts[first : first + BATCH])
        batches.append(Batch(tokens, *(torch.from_numpy(array[done : done + len(tokens)]) for array in arrays)))
        done += len(tokens)
    return batches


def training_batches(raw: Weights) -> list[Batch]:
    documents = [document for _, shard in shards() for document in shard]
    texts = [document["text"] for document in documents]
    share = np.array([PHRASE_SHARE[document["source"]] for document in documents], np.float32)[tokenize(texts).text]
    batches = batches_of(texts, blend(raw["terms"], raw["phrases"], share), np.ones_like(share), raw["tags"])
    documents, marks, annotated = annotated_terms()
    return batches + ANNOTATED_REPEATS * batches_of([document["text"] for document in documents], marks, annotated)


def trained_student(batches: list[Batch]) -> Weights:
    encoder, chance = Encoder(), random.Random(0)
    head, tag_head = nn.Linear(len(encoder.joined), 3), nn.Linear(len(encoder.joined), len(labels("tagger")))
    model = nn.ModuleList([encoder, head, tag_head])
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 5e-3, EPOCHS * len(batches), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    for _ in range(EPOCHS):
        for batch in chance.sample(batches, len(batches)):
            with torch.autocast("cpu"):
                states = encoder(batch.tokens)
                loss = (loss_of(head(states).float(), batch.marks) * batch.weight).mean()
                if batch.tags is not None:
                    loss = loss + 0.1 * cross_entropy(tag_head(states), batch.tags)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    return encoder.export() | {"head": on_grid(head.weight[:2].T), "head_bias": on_grid(head.bias[:2])}


def common_words() -> np.ndarray:
    """The words that the raw abstracts mostly write in lower case where no sentence starts."""
    tokens = tokenize([document["abstract"] for name in RAW for document in read(f"corpora/{name}.jsonl")])
    inner = np.delete(tokens.form, tokens.sentence_bounds[:-1])
    count = dict(zip(tokens.forms, np.bincount(inner, minlength=len(tokens.forms)).tolist(), strict=True))
    words = [word for word in count if word.isalpha() and word.islower() and count[word]]
    common = sorted(word for word in words if 2 * count[word] > count.get(word.capitalize(), 0))
    return np.frombuffer(" ".join(common).encode(), dtype=np.uint8)


def main() -> None:
    torch.manual_seed(0)
    if not LABELS.exists():
        LABELS.write_bytes(dumps(raw_labels(trained_teacher())))
    torch.manual_seed(0)
    weights = trained_student(training_batches(loads(LABELS.read_bytes())))
    save("tagger", weights | {"common_words": common_words()})


if __name__ == "__main__":
    main()
