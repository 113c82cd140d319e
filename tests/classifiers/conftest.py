"""Model-written annotated papers in which the verb decides the label and the direction."""

import random

import numpy as np
import pytest

from relstore.classifiers.examples import examples_of
from relstore.text.spans import Spans
from relstore.text.tokens import tokenize

TERMS = ["parser", "tagger", "neural network", "lexicon", "treebank", "beam search", "grammar", "decoder", "ontology"]
# The words between the mentions, the label, and whether the right mention is the head.
WORDINGS = [
    ("is used for", "USAGE", False),
    ("relies on", "USAGE", True),
    ("outperforms", "COMPARE", False),
    ("is a component of", "PART", False),
    ("contains", "PART", True),
    ("arrived yesterday, and so did", None, False),
]


def make_papers(count, seed=0, labels=("USAGE", "COMPARE", "PART")):
    chance, papers = random.Random(seed), []
    for number in range(count):
        text, entities, relations = "", [], []
        for words, label, backwards in chance.sample(WORDINGS, len(WORDINGS)):
            ids = []
            for lead, term in zip(("The ", f" {words} the "), chance.sample(TERMS, 2), strict=True):
                text += lead + term
                ids.append(f"e{len(entities)}")
                entities.append({"id": ids[-1], "start": len(text) - len(term), "end": len(text)})
            text += ". "
            if label in labels:
                relations.append({"head": ids[backwards], "tail": ids[not backwards], "label": label})
        papers.append({"id": f"p{seed}-{number}", "text": text, "entities": entities, "relations": relations})
    return papers


def make_examples(papers, complete=True):
    rows = [(number, e["start"], e["end"]) for number, paper in enumerate(papers) for e in paper["entities"]]
    keys = [(number, e["id"]) for number, paper in enumerate(papers) for e in paper["entities"]]
    place = {key: place for place, key in enumerate(keys)}
    mentions = Spans(tokenize([paper["text"] for paper in papers]), *np.array(rows).T)
    couples = [
        (place[n, r["head"]], place[n, r["tail"]], r["label"]) for n, p in enumerate(papers) for r in p["relations"]
    ]
    symmetric = {"COMPARE"} & {label for *_, label in couples}
    return examples_of(mentions, couples, np.zeros(len(papers), dtype=int), np.full(len(papers), complete), symmetric)


@pytest.fixture(scope="session")
def papers():
    return make_papers


@pytest.fixture(scope="session")
def as_examples():
    return make_examples


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with an untrained BERT that knows the papers' words."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    words = sorted(set(tokenize([paper["text"] for paper in make_papers(9)]).lowercase_forms))
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    folder = tmp_path_factory.mktemp("encoder")
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(vocabulary), initializer_range=0.15, **sizes)
    ).save_pretrained(folder)
    return str(folder)
