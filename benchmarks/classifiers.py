"""The classifiers' speed and scores.

speed: couples a second on ACL abstracts. folds: cross-validation by abstract. held-out: train, then score on the
set's development abstracts. few: the same, from a few labelled couples of each label.
"""

import argparse
import time
from collections.abc import Mapping

import numpy as np

from benchmarks.harness import summed_rates, timed
from relstore.classifiers import standard
from relstore.classifiers.base import Examples, Trainable
from relstore.classifiers.decisions import label_related, mentions_are_exclusive
from relstore.classifiers.kinds import KINDS, Settings
from relstore.classifiers.scoring import Report
from relstore.classifiers.validation import Trial, cross_validate, evaluate
from relstore.instances.pairs import pair
from relstore.mentions.finder import find
from relstore.resources import look_up
from relstore.text.tokens import tokenize
from training.data import Document, read
from training.standard_data import annotated_examples, task7_development, task7_examples

BATCH = 500  # papers, about what a stage takes at once
MODELS = KINDS | {"prototype": "benchmarks.classifiers_prototype:Prototype"}
SYMMETRIC = {"task7": {"COMPARE"}, "scierc": {"COMPARE", "CONJUNCTION"}, "chemprot": set()}


def documents(name: str) -> list[Document]:
    """A set's documents. Of ChemProt's relations, only the five classes that its task scored are kept."""
    found = read(f"annotated/{name}.jsonl")
    return [d | {"relations": [r for r in d["relations"] if r.get("evaluated", True)]} for d in found]


def whole(name: str) -> Examples:
    if name == "task7":
        clean, noisy = (documents(f"semeval2018/{task}.train") for task in ("1.1", "1.2"))
        return annotated_examples(clean, noisy, SYMMETRIC[name])
    return annotated_examples(documents(f"{name}/train"), [], SYMMETRIC[name])


def split(name: str) -> tuple[Examples, Examples]:
    if name == "task7":
        return task7_examples(), task7_development()
    return whole(name), annotated_examples(documents(f"{name}/dev"), [], SYMMETRIC[name])


def few(examples: Examples, count: int, seed: int) -> Examples:
    """That many random couples of each label, as a partial corpus."""
    related = examples[examples.related]
    order = np.random.default_rng(seed).permutation(len(related))
    label = related.classes.label[related.target[order]]
    chosen = related[np.sort(np.concatenate([order[label == each][:count] for each in np.unique(label)]))]
    return Examples(chosen.instances, chosen.classes, chosen.target, chosen.source, np.zeros(len(chosen), dtype=bool))


def show(reports: Mapping[Trial, Report]) -> None:
    print("corpus  couples  macro F1  micro F1  extraction F1")
    for (source, couples), report in reports.items():
        figures = "".join(f"{100 * value:10.1f}" for value in report.summary().values())
        print(f"{('full', 'partial')[source]:8}{couples:7}{figures}")


def rates(first: int, papers: int) -> list[float]:
    """Couples a second, labelled as if given and then decided among. Tokens and mentions are ready made."""
    fast = look_up(KINDS, "fast", "kind").train(task7_examples(), Settings())
    texts = [document["text"] for document in read("corpora/acl.jsonl")[first : first + papers]]
    batches = [pair(find(tokenize(texts[start : start + BATCH]))) for start in range(0, papers, BATCH)]
    seconds = []
    for model in standard.shipped(), fast:
        seconds.append(sum(timed(model.label, couples)[1] for couples in batches))
        seconds.append(sum(timed(label_related, model, standard.CLASSES, couples, True)[1] for couples in batches))
    return [sum(map(len, batches)) / each for each in seconds]


def speed(papers: int) -> None:
    found = summed_rates("benchmarks.classifiers:rates", papers)
    print("couples a second     given       all")
    for name, (given, among) in {"standard": found[:2], "fast": found[2:]}.items():
        print(f"{name:16}{given:10,.0f}{among:10,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["speed", "folds", "held-out", "few"], default="speed")
    parser.add_argument("--model", choices=[*MODELS, "standard"], default="fast")
    parser.add_argument("--set", choices=list(SYMMETRIC), default="task7")
    parser.add_argument("--papers", type=int, default=2000, help="for speed: in each process")
    parser.add_argument("--members", type=int, default=Settings.members, help="for accurate")
    parser.add_argument("--epochs", type=int, default=Settings.epochs, help="for accurate")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    settings = Settings(arguments.seed, members=arguments.members, epochs=arguments.epochs)
    if arguments.what == "speed":
        speed(arguments.papers)
    elif arguments.model == "standard":
        show(evaluate(standard.shipped(), task7_development(), exclusive=True))
    elif arguments.what == "folds":
        show(cross_validate(look_up(MODELS, arguments.model, "kind"), whole(arguments.set), settings, 5))
    else:
        kind: type[Trainable] = look_up(MODELS, arguments.model, "kind")
        known, new = split(arguments.set)
        for examples in [few(known, 20, seed) for seed in range(3)] if arguments.what == "few" else [known]:
            start = time.process_time()
            model = kind.train(examples, settings)
            print(f"trained in {time.process_time() - start:.0f} processor seconds")
            for row in model.report():
                print(*row.values())
            detects = bool(examples.complete.any()) and arguments.model != "prototype"
            show(evaluate(model, new, mentions_are_exclusive(examples), detects))


if __name__ == "__main__":
    main()
