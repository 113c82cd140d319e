"""Synonyms and hyponyms from WordNet's database files, whose format the manual page wndb(5WN) gives."""

import os
from functools import cache
from pathlib import Path

from relstore.errors import RelstoreError

FILES = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
SENSES = 2  # the most common senses of a word that count
MAX_HYPONYMS = 20


def relatives(lemma: str, part_of_speech: str) -> tuple[list[str], list[str]]:
    """The synonyms and the hyponyms of a lemma with that universal part of speech."""
    if part_of_speech not in FILES:
        return [], []
    index, data = _database(folder(), FILES[part_of_speech])
    fields = index.get(lemma, "").split()
    senses = fields[-int(fields[1]) :][:SENSES] if fields else []
    synsets = [_synset(data, offset) for offset in senses]
    hyponyms = [_synset(data, offset)[0][0] for _, below in synsets for offset in below]
    return [word for words, _ in synsets for word in words], hyponyms[:MAX_HYPONYMS]


def folder() -> Path:
    path = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    if not (path / "index.noun").is_file():
        raise RelstoreError(
            f"The ensemble needs WordNet, which is not in {path}. Install it (on Debian or Ubuntu: "
            "apt install wordnet-base), or set WNSEARCHDIR to the folder that holds its file index.noun."
        )
    return path


@cache
def _database(path: Path, kind: str) -> tuple[dict[str, str], bytes]:
    lines = (path / f"index.{kind}").read_text(encoding="utf-8").splitlines()
    index = {lemma: rest for lemma, _, rest in (line.partition(" ") for line in lines) if lemma}
    return index, (path / f"data.{kind}").read_bytes()


def _synset(data: bytes, offset: str) -> tuple[list[str], list[str]]:
    """The words of the synset at a byte offset, and the offsets of its hyponyms."""
    fields = data[int(offset) : data.index(b"|", int(offset))].decode().lower().split()
    stop = 4 + 2 * int(fields[3], 16)
    pointers = fields[stop + 1 : stop + 1 + 4 * int(fields[stop])]
    return fields[4:stop:2], [
        target for symbol, target in zip(pointers[::4], pointers[1::4], strict=True) if symbol == "~"
    ]
