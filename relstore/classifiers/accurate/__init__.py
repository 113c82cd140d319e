"""`accurate`: a pretrained encoder, fine-tuned several times over, whose members' scores are averaged."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.special import expit, softmax

from relstore.arrays import Bools, Floats, Ints
from relstore.classifiers.accurate.rows import Layout, batches
from relstore.classifiers.base import Examples, Trainable, prefixed, within
from relstore.classifiers.kinds import Settings
from relstore.classifiers.stretches import layout_traits
from relstore.errors import RelstoreError, require
from relstore.progress import log
from relstore.text.spans import Instances

if TYPE_CHECKING:
    from relstore.classifiers.accurate.network import Network

BATCH = 1500  # pieces
WORTH_A_PROMPT = 0.03  # an instance that the span head finds less likely related than this is judged by it alone


class Accurate(Trainable):
    reads = (*Trainable.reads, "encoder", "epochs", "members")
    threshold = 0.2

    @classmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        torch = require("torch", "torch")
        require("transformers", "torch")
        from relstore.classifiers.accurate.network import Network
        from relstore.classifiers.accurate.tuning import tune

        classes = examples.classes
        flipped = classes.of(classes.label, ~classes.reversed)
        weights = {"encoder": np.array(settings.encoder), "flipped": flipped, "members": np.array(settings.members)}
        for member in range(settings.members):
            log.info("Training member %d of %d", member + 1, settings.members)
            seed = settings.seed * 1000 + member
            torch.manual_seed(seed)
            network = Network(settings.encoder, flipped)
            tune(network, examples, _gaps(examples.instances), settings.epochs, seed)
            weights |= prefixed(str(member), network.export())
            weights["fingerprint"] = np.array(network.fingerprint)
        return cls(weights)

    def label(self, instances: Instances) -> Floats:
        return softmax(self.scores(instances, np.ones(len(instances), dtype=bool))[:, 1:], axis=1)

    def detect(self, instances: Instances) -> Floats:
        related = expit(self.scores(instances, np.zeros(len(instances), dtype=bool))[:, 0])
        likely = related >= WORTH_A_PROMPT
        related[likely] = expit(self.scores(instances[likely], likely[likely])[:, 0])
        return related

    def scores(self, instances: Instances, prompted: Bools) -> Floats:
        """The log-odds that each instance is related, then its score for each class.

        The span head judges every instance. Where `prompted`, the prompts in both orders count for as much again.
        """
        total = np.zeros((len(instances), 1 + len(self.weights["flipped"])), dtype=np.float32)
        if not len(instances):
            return total
        network, gaps, members = self._network, _gaps(instances), int(self.weights["members"])
        rows = Layout(instances, network.tokenizer).rows(np.arange(len(instances)), prompted, prompted)
        for member in range(members):
            network.adopt(within(str(member), self.weights))
            for group in batches(rows, BATCH):
                judged = network(group, gaps)
                np.add.at(total, judged.couples, judged.by_span.cpu().numpy())
                np.add.at(total, judged.prompted, judged.by_prompt.cpu().numpy() / 2)
        return total / (members * (1 + prompted[:, None]))

    @cached_property
    def _network(self) -> Network:
        require("torch", "torch")
        require("transformers", "torch")
        from relstore.classifiers.accurate.network import Network

        name = str(self.weights["encoder"])
        network = Network(name, self.weights["flipped"]).requires_grad_(False)
        if network.fingerprint != self.weights["fingerprint"]:
            raise RelstoreError(f"The encoder {name} has changed since this model was trained. Train the model again.")
        return network


def _gaps(instances: Instances) -> Ints:
    """One of 64 numbers for how many mentions and how many words lie between the two."""
    mentions, words = layout_traits(instances)[:, :2].T
    return 8 * mentions + words
