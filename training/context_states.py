"""Store one language model's states for the chosen couples. It may be stopped at any time, and goes on from there.

Run as `python -m training.context_states MODEL`, once for each model of the teacher. All models read the first
shards, in both orders. They share the rest between them, since new couples teach the student more than second opinions.
"""

import argparse

import numpy as np

from relstore.arrays import Floats
from relstore.vectors.masked import MaskedModel
from relstore.vectors.prompts import questions
from relstore.vectors.teacher import PROMPTS
from training.context_couples import FILE, as_instances, couples

SHARD = 2000
COMMON = 2


def _prefix(name: str, turned: bool) -> str:
    return f"{'turned' if turned else 'states'}-{list(PROMPTS).index(name)}"


def stored(name: str, turned: bool = False) -> dict[int, Floats]:
    """The states of each shard that this model has read."""
    paths = sorted(FILE.parent.glob(f"{_prefix(name, turned)}-*.npy"))
    return {int(path.stem[-3:]): np.load(path, mmap_mode="r") for path in paths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=PROMPTS)
    name, chosen = parser.parse_args().model, couples()
    model = MaskedModel(PROMPTS[name])
    own = range(COMMON + list(PROMPTS).index(name), len(chosen) // SHARD, len(PROMPTS))
    work = [(shard, turned) for turned in (False, True) for shard in range(COMMON)] + [(shard, False) for shard in own]
    for shard, turned in work:
        path = FILE.parent / f"{_prefix(name, turned)}-{shard:03}.npy"
        if not path.exists():
            asked = questions(as_instances(chosen[shard * SHARD :][:SHARD]))
            states = model.states([question.turned() for question in asked] if turned else asked)
            with path.with_suffix(".draft").open("wb") as file:
                np.save(file, states.astype(np.float16))
            path.with_suffix(".draft").replace(path)
            print(path.name, flush=True)


if __name__ == "__main__":
    main()
