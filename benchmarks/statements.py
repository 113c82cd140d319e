"""How fast statements are read, how they agree with annotated relations, and a sample of them to judge."""

import argparse
import random
import time

import numpy as np
import spacy

from relstore.instances import statements
from relstore.instances.pairs import pair
from relstore.instances.sequences import MAX_WORDS
from relstore.mentions.finder import find
from relstore.mentions.naming import specific
from relstore.text.spans import Instances
from relstore.text.tokens import tokenize
from training.data import Document, annotated_mentions, development_documents, read, without
from training.parses import shards
from training.statements.rules import claims_of

CORPORA = ("acl", "pubmed")
PARSED = 50  # papers on which the parser is timed


def unseen(corpus: str, count: int, seed: int) -> list[Document]:
    """Random papers that the model did not learn from."""
    seen = [document for _, documents in shards() for document in documents]
    return without(random.Random(seed).sample(read(f"corpora/{corpus}.jsonl"), 2 * count), seen)[:count]


def instances_of(papers: list[Document]) -> Instances:
    return pair(find(tokenize([paper["text"] for paper in papers])))


def speed(papers: list[Document]) -> None:
    instances, parser = instances_of(papers), spacy.load("en_core_web_sm", exclude=["ner"])
    statements.read(instances[:1])
    started = time.process_time()
    statements.read(instances)
    ours = len(papers) / (time.process_time() - started)
    started = time.process_time()
    claims = [list(claims_of(doc, {})) for doc in parser.pipe(paper["text"] for paper in papers[:PARSED])]
    print(
        f"papers a CPU second: model {ours:,.0f}, spaCy and rules {len(claims) / (time.process_time() - started):.0f}"
    )


def agreement(title: str, documents: list[Document]) -> None:
    """Among the pairs of annotated entities, how well each way of choosing finds those with an annotated relation."""
    mentions, places = annotated_mentions(documents)
    instances = pair(mentions)
    related = {
        frozenset((places[number, relation["head"]], places[number, relation["tail"]]))
        for number, document in enumerate(documents)
        for relation in document["relations"]
    }
    gold = np.array([frozenset(ends) in related for ends in zip(instances.left, instances.right, strict=True)])
    ways = {"within 8 words": instances.distance <= MAX_WORDS}
    ways["related"] = statements.read(instances).related >= statements.RELATED
    for way, chosen in ways.items():
        right = np.count_nonzero(gold & chosen)
        print(f"{title}, {way}: precision {right / chosen.sum():.2f}, recall {right / len(related):.2f}")


def sample(papers: list[Document], count: int) -> None:
    """Print random statements about two entities that are not general, most probable first."""
    instances = instances_of(papers)
    found, mentions, tokens = statements.read(instances), instances.mentions, instances.tokens
    related = found.related >= statements.RELATED
    kept = np.flatnonzero(related & specific(instances)).tolist()
    print(
        f"statements a paper: {related.sum() / len(papers):.1f}, without general entities {len(kept) / len(papers):.1f}"
    )
    strings = mentions.strings()
    for i in sorted(random.Random(0).sample(kept, min(count, len(kept))), key=lambda i: -found.related[i]):
        subject, thing = (instances.left[i], instances.right[i])[:: -1 if found.reversed[i] else 1]
        first, stop = tokens.sentence_bounds[mentions.sentence[subject] :][:2]
        sentence = tokens.texts[mentions.text[subject]][tokens.start[first] : tokens.end[stop - 1]]
        stance = "(negated) " * bool(found.negated[i]) + "(hedged) " * bool(found.hedged[i])
        print(
            f"{found.related[i]:.2f} [{strings[subject]}] {stance}{found.predicate[i]} [{strings[thing]}]: {sentence}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=500, help="from each corpus")
    parser.add_argument("--sample", type=int, default=0, help="statements to print for each corpus")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for corpus in CORPORA:
        print(corpus)
        papers = unseen(corpus, options.papers, options.seed)
        speed(papers)
        sample(papers, options.sample)
    task7 = read("annotated/semeval2018/1.1.train.jsonl")
    agreement("Task 7", without(task7, without(task7, development_documents())))
    agreement("ChemProt", read("annotated/chemprot/dev.jsonl"))


if __name__ == "__main__":
    main()
