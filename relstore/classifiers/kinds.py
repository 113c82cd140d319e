"""The kinds of model that `train` offers. This file imports nothing heavy, since the command line reads it."""

from dataclasses import dataclass

KINDS = {
    "ensemble": "relstore.classifiers.ensemble:Ensemble",
    "fast": "relstore.classifiers.fast:Fast",
    "accurate": "relstore.classifiers.accurate:Accurate",
}
MAX_PAPERS = 1000  # of each corpus, whose relations `--from-types` learns


@dataclass(frozen=True)
class Settings:
    """A user's choices for training. The last three are for `accurate`."""

    seed: int = 0
    from_types: bool = False
    encoder: str = "FacebookAI/roberta-base"
    epochs: int = 3
    members: int = 4
