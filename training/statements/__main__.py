"""Train the model that reads statements, on the parses that `python -m training.parses` has made."""

import argparse
import time

import numpy as np
import torch

from relstore.arrays import Ints, ranges
from relstore.models import save
from relstore.text.pieces import shared_pieces
from training.parses import parsed
from training.statements.examples import Examples, examples_of, labelled_texts
from training.statements.network import Network
from training.statements.verbs import verb_rows

BATCH_TOKENS = 1500
MAX_LENGTH = 110  # tokens in a sentence
HELD_OUT = 400  # papers
LEARNING_RATE = 5e-3


def batches(examples: Examples, chosen: Ints, chance: np.random.Generator) -> list[Ints]:
    """The chosen instances in random groups of equally long sentences, which the LSTM reads without padding."""
    mentions = examples.instances.mentions
    sentences, first, sizes = np.unique(
        mentions.sentence[examples.instances.left[chosen]], return_index=True, return_counts=True
    )
    lengths = np.diff(mentions.tokens.sentence_bounds)[sentences]
    groups = []
    for length in np.unique(lengths[lengths <= MAX_LENGTH]):
        equal = chance.permutation(np.flatnonzero(lengths == length))
        for group in np.array_split(equal, -(-len(equal) * length // BATCH_TOKENS)):
            groups.append(chosen[ranges(first[group], first[group] + sizes[group])[1]])
    return [groups[number] for number in chance.permutation(len(groups))]


def train(examples: Examples, epochs: int) -> Network:
    torch.manual_seed(0)
    chance, network = np.random.default_rng(0), Network(len(examples.frames))
    held = examples.instances.mentions.text[examples.instances.left] < HELD_OUT
    plan = [batches(examples, np.flatnonzero(~held), chance) for _ in range(epochs)]
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, sum(map(len, plan)), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch, groups in enumerate(plan, 1):
        network.train()
        for group in groups:
            optimizer.zero_grad()
            (network(examples, group).sum() / BATCH_TOKENS).backward()
            optimizer.step()
            schedule.step()
        network.eval()
        with torch.no_grad():
            losses = sum(network(examples, group) for group in batches(examples, np.flatnonzero(held), chance))
        losses = np.asarray(losses) / np.count_nonzero(examples.trust[held])
        print(f"epoch {epoch}, {time.process_time():.0f} CPU s, held-out losses {losses.round(3)}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=10)
    epochs = parser.parse_args().epochs
    torch.set_flush_denormal(True)
    docs = [doc for _, doc in parsed()]
    verbs = verb_rows({word.lower_ for doc in docs for word in doc} | set(shared_pieces().vocabulary))
    examples = examples_of(labelled_texts(docs, verbs))
    print(f"{len(docs)} papers, {len(examples.trust)} instances, {np.count_nonzero(examples.trust)} claims")
    lists = {"frames": examples.frames, "verbs": verbs}
    texts = {name: np.frombuffer("\n".join(lines).encode(), dtype=np.uint8) for name, lines in lists.items()}
    save("statements", train(examples, epochs).export() | texts)


if __name__ == "__main__":
    main()
