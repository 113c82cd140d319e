"""Any number of distinct abstracts, recombined from the real ones, with a vocabulary that keeps growing.

Each is the first half of one abstract and the second half of another from the same field. Two of its uncommon words
give way to others with the same ending, which makes new terms of old words. Its rare words give way to coined ones,
ever less often, as Heaps' law has it. A smaller corpus is the start of a larger one.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from training.data import Document, read

RARE, UNCOMMON = 2, 300  # the most papers that such a word is in
HEAPS_EXPONENT = 0.6
_WORD = re.compile(r"\b[A-Za-z]{5,}\b")


class Half(NamedTuple):
    title: str
    abstract: str
    words: list[str]


def write(path: Path, papers: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(paper) + "\n" for paper in islice(abstracts(), papers))
    return path


def abstracts() -> Iterator[Document]:
    fields = [read("corpora/acl.jsonl"), read("corpora/pubmed.jsonl")]
    halves = [[_halves(paper) for paper in field] for field in fields]
    frequency = Counter(word for field in halves for a, b in field for word in dict.fromkeys(a.words + b.words))
    rare = [word for word, papers in frequency.items() if papers <= RARE]
    rhymes = defaultdict(list)
    for word, papers in frequency.items():
        if RARE < papers <= UNCOMMON:
            rhymes[word[-3:]].append(word)
    chance, real = Random(0), sum(map(len, fields))
    used: set[tuple[int, int, int]] = set()
    while True:
        field = int(chance.randrange(real) >= len(fields[0]))
        a, b = chance.sample(range(len(fields[field])), 2)
        if (field, a, b) in used:
            continue
        used.add((field, a, b))
        first, second = halves[field][a][0], halves[field][b][1]
        title, abstract = f"{first.title} {second.title}", f"{first.abstract} {second.abstract}"
        words, novelty = first.words + second.words, (1 + len(used) / real) ** (HEAPS_EXPONENT - 1)
        uncommon = [word for word in words if RARE < frequency[word] <= UNCOMMON]
        changes = {word: chance.choice(rhymes[word[-3:]]) for word in chance.sample(uncommon, min(2, len(uncommon)))}
        for word in words:
            if frequency[word] <= RARE and chance.random() < novelty:
                changes[word] = word[:2] + chance.choice(rare)[1:4].lower() + word[2:]
        for old, new in changes.items():
            title, abstract = title.replace(old, new), abstract.replace(old, new)
        number, year = len(used), fields[field][a]["year"]
        yield {"id": f"s{number}", "doi": f"10.5555/{number}", "title": title, "abstract": abstract, "year": year}


def _halves(paper: Document) -> tuple[Half, Half]:
    words, sentences = paper["title"].split(), re.split(r"(?<=[a-z)]\.) (?=[A-Z])", paper["abstract"])
    w, s = len(words) // 2, (len(sentences) + 1) // 2
    parts = [(" ".join(words[:w]), " ".join(sentences[:s])), (" ".join(words[w:]), " ".join(sentences[s:]))]
    first, second = (Half(*part, list(dict.fromkeys(_WORD.findall(part[1])))) for part in parts)
    return first, second
