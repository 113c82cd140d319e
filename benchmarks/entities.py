"""Exact-span F1 of the mentions found in annotated texts that no model learned from, beside spaCy's noun chunks."""

import argparse
import time

import spacy

from relstore.mentions.finder import find
from relstore.mentions.naming import name
from relstore.text.tokens import tokenize
from training.data import Document, development_documents, read

Found = set[tuple[int, int, int]]
BATCH = 500


def scores(found: Found, documents: list[Document]) -> str:
    gold = {(n, e["start"], e["end"]) for n, document in enumerate(documents) for e in document["entities"]}
    right = 100 * len(found & gold)
    return f"{right / len(found):9.1f} {right / len(gold):6.1f} {2 * right / (len(found) + len(gold)):5.1f}"


def quality() -> None:
    parser, held_out = spacy.load("en_core_web_sm", exclude=["ner"]), development_documents()
    task7 = [document for document in read("annotated/semeval2018/1.1.train.jsonl") if document in held_out]
    # Task 7 marks nothing in titles, so each mention found in one counts against the finder.
    title_ends = [document["text"].find(" .\n") for document in task7]
    print(f"{'':44} precision recall    F1")
    for label, documents in ("Task 7", task7), ("ScienceIE", read("annotated/scienceie/dev.jsonl")):
        texts = [document["text"] for document in documents]
        mentions = find(tokenize(texts))
        ours = set(zip(mentions.text.tolist(), mentions.start.tolist(), mentions.end.tolist(), strict=True))
        chunks = {
            (n, chunk[len(chunk) > 1 and chunk[0].pos_ in ("DET", "PRON")].idx, chunk.end_char)
            for n, doc in enumerate(parser.pipe(texts))
            for chunk in doc.noun_chunks
            if chunk.root.pos_ != "PRON"
        }
        for finder, found in ("relstore", ours), ("spaCy noun chunks", chunks):
            print(f"{label:26}{finder:18}", scores(found, documents))
            if documents is task7:
                in_abstracts = {span for span in found if span[1] > title_ends[span[0]]}
                print(f"{label + ', titles left out':26}{finder:18}", scores(in_abstracts, documents))


def speed(papers: int) -> None:
    texts = [document["text"] for document in read("corpora/acl.jsonl")[:papers]]
    finding = naming = found = 0.0
    for first in range(0, len(texts), BATCH):
        tokens, start = tokenize(texts[first : first + BATCH]), time.process_time()
        mentions, middle = find(tokens), time.process_time()
        name(mentions)
        finding, naming, found = finding + middle - start, naming + time.process_time() - middle, found + len(mentions)
    print(f"{len(texts)} papers, {found:.0f} mentions: {finding:.1f} CPU seconds to find, {naming:.1f} to name")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--papers", type=int, default=3000, help="how many ACL abstracts to time")
    quality()
    speed(options.parse_args().papers)
