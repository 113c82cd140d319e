"""The whole grid of Gábor et al. on the ACL corpus, with the clean couples of SemEval-2018 Task 7 as gold.

The time leaves out extracting the ACL corpus, and includes mining it and training word2vec.
"""

from benchmarks.couples import acl, parser
from benchmarks.harness import timed
from relstore.evaluation.experiment import experiment
from relstore.papers.stage import add
from relstore.store.corpus import drop_corpus, open_corpus
from training.data import DATA

GOLD = "Task 7 for the benchmark"


def main() -> None:
    with acl(parser(__doc__).parse_args()) as corpus:
        gold = open_corpus(corpus.db, corpus.url, GOLD, create=True)
        try:
            add(lambda: gold, [DATA / "annotated/semeval2018/1.1.train.jsonl"], full_text=False)
            results, seconds = timed(experiment, corpus, GOLD)
            _, again = timed(experiment, corpus, GOLD)
        finally:
            drop_corpus(gold)
        runs = sum(result.run is not None for result in results)
        print(f"{corpus.count_papers():,} papers, {runs} runs: {seconds:.0f} s, and {again:.1f} s once they are stored")


if __name__ == "__main__":
    main()
