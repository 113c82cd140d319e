"""The shipped weights, and the one format for all weights: named numpy arrays, which run no code when loaded."""

import hashlib
import io
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent
Weights = dict[str, np.ndarray]


def dumps(weights: Mapping[str, np.ndarray]) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **weights)
    return file.getvalue()


def loads(data: bytes) -> Weights:
    """Read what `dumps` wrote. Half-precision arrays are widened, since numpy multiplies them slowly."""
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return {
            name: array.astype(np.float32) if array.dtype == np.float16 else array for name, array in arrays.items()
        }


def load(name: str) -> Weights:
    """The shipped model of that name."""
    return loads((FOLDER / f"{name}.npz").read_bytes())


def save(name: str, weights: Mapping[str, np.ndarray]) -> None:
    """Replace a shipped model, in one step."""
    draft = FOLDER / f"{name}.draft"
    draft.write_bytes(dumps(weights))
    draft.replace(FOLDER / f"{name}.npz")


@cache
def fingerprint(*names: str) -> str:
    """A short digest of shipped models, which changes when any of them does."""
    return hashlib.sha256(b"".join((FOLDER / f"{name}.npz").read_bytes() for name in names)).hexdigest()[:12]
