"""The table of word-piece vectors that the shipped models share. No training changes it."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer

from relstore.arrays import Floats, Ints, bounds_of
from relstore.models import load

UNKNOWN = "[UNK]"


class Pieces:
    """Splits tokens into word pieces, in lower case and without accents, and holds a vector for each piece."""

    def __init__(self, vocabulary: Sequence[str], vectors: Floats) -> None:
        self.vocabulary = vocabulary
        self.vectors = vectors
        self._index = index = {piece: number for number, piece in enumerate(vocabulary)}
        self._known = {piece: [number] for piece, number in index.items() if piece.isascii() and piece.islower()}
        self._unknown = [index[UNKNOWN]]

    def split(self, forms: Sequence[str]) -> tuple[Ints, Ints]:
        """The pieces of all forms, and bounds: form i has pieces[bounds[i]:bounds[i + 1]], at least one."""
        split = [self._known.get(form.lower()) or self._split(form) for form in forms]
        pieces = np.array([piece for form in split for piece in form], dtype=np.int32)
        return pieces, bounds_of([len(form) for form in split])

    def _split(self, form: str) -> list[int]:
        return self._tokenizer.encode(form).ids or self._unknown

    @cached_property
    def _tokenizer(self) -> Any:
        tokenizer: Any = Tokenizer(WordPiece(self._index, unk_token=UNKNOWN, max_input_chars_per_word=60))
        tokenizer.normalizer = BertNormalizer(handle_chinese_chars=False)
        # tokenizers 1 needs this step. The torch extra installs 0.23, which lacks it, since transformers asks for that.
        return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@cache
def shared_pieces() -> Pieces:
    weights = load("pieces")
    return Pieces(weights["vocabulary"].tobytes().decode().split("\n"), weights["vectors"] * weights["scale"])
