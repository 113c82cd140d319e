"""The whole grid of Gábor et al. 2016: every representation, weight, algorithm and k, clustered and scored."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from importlib.util import find_spec
from itertools import product

from psycopg.types.json import Jsonb

from relstore.errors import how_to_install
from relstore.evaluation.measures import MEASURES
from relstore.evaluation.significance import MIN_COUPLES
from relstore.evaluation.stage import RANDOM, compare, evaluate, read_gold
from relstore.instances.selection import select
from relstore.memberships.settings import Settings
from relstore.memberships.stage import cluster, completed
from relstore.mentions.stage import extract
from relstore.patterns.counts import Counts
from relstore.patterns.miner import Limits
from relstore.patterns.stage import limits_asked
from relstore.progress import log, task
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.vectors.base import Represented
from relstore.vectors.couples import CoupleRepresentation
from relstore.vectors.pattern import Pattern
from relstore.vectors.string import String
from relstore.vectors.weighting import WEIGHTS
from relstore.vectors.word2vec import Word2Vec

PAPER_K = (25, 50, 100)


@dataclass(frozen=True)
class Result:
    """One row of the table. That of the random baseline has no run."""

    representation: str
    weight: str | None
    algorithm: str
    k: int
    run: int | None
    scores: dict[str, float]
    p_values: dict[str, float] = field(default_factory=dict)  # of a pattern run against its string run


def experiment(
    corpus: Corpus,
    gold: str | None = None,
    ks: Sequence[int] = (),
    seed: int = 0,
    **limits: int | None,
) -> list[Result]:
    """Count over both corpora, cluster the given couples of `gold` (by default of `corpus`), and score them.

    The runs belong to the gold corpus and none is published. Each is stored as it ends, and is not made again while
    the papers stay the same. The values of k and the miner's limits are the paper's unless they are given.
    """
    exact = Limits(**limits_asked(**asdict(Limits()) | limits_asked(**limits)))
    return _experiment(corpus, corpus.sibling(gold or corpus.name), sorted(set(ks or PAPER_K)), exact, seed)


def _experiment(corpus: Corpus, gold: Corpus, ks: list[int], limits: Limits, seed: int) -> list[Result]:
    representations: dict[str, CoupleRepresentation] = {"string": String(), "pattern": Pattern(limits)}
    if find_spec("gensim"):
        representations["word2vec"] = Word2Vec()
    else:
        log.warning("The word2vec rows are left out, since gensim is not installed. %s", how_to_install("word2vec"))
    grid = list(_grid(representations, ks, seed))
    extract(gold)
    testable = read_gold(gold, None).couple.max() + 1 >= MIN_COUPLES
    extract(corpus)
    counts = Counts(gold, corpus if corpus.id != gold.id else None, experiment=True)
    selection = select(gold, "given", counts.papers[0][1])
    details = {"experiment": counts.state_with_merges, "counted_over": [part.name for part, _ in counts.papers]}

    @lru_cache(maxsize=1)
    def represented(name: str, weight: str | None) -> Represented:
        with gold.writing():
            found = representations[name].represent_with(counts, selection, Settings(weight=weight))
        if not found.points.rows.shape[0]:
            log.warning("No gold couple has any %s features, so those rows are left out. Add more papers.", name)
        return found

    runs: dict[tuple[str, str | None, str, int], int] = {}
    with task("Clustering and scoring", len(grid)) as advance:
        for settings in grid:
            name, weight = settings.representation, settings.weight
            settings = replace(settings, details=details | (asdict(limits) if name == "pattern" else {}))
            run = _finished(gold, settings)
            if run is None and represented(name, weight).points.rows.shape[0]:
                with gold.writing():
                    run, _ = cluster(gold, selection, represented(name, weight), settings)
                    evaluate(gold, run)
            if run is not None:
                runs[name, weight, str(settings.algorithm), int(settings.k or 0)] = run
            advance(1)
    results = []
    for key, run in runs.items():
        other = runs.get(("string", *key[1:])) if key[0] == "pattern" and testable else None
        results.append(Result(*key, run, _stored(gold, "scores", run), _p_values(gold, run, other) if other else {}))
    return _baselines(results) + results


def _grid(representations: dict[str, CoupleRepresentation], ks: list[int], seed: int) -> Iterator[Settings]:
    for name, representation in representations.items():
        counted = representation.weight is not None
        algorithms = ("divisive", "agglo", "bicluster") if counted else ("divisive", "agglo")
        for weight, algorithm, k in product(WEIGHTS if counted else [None], algorithms, ks):
            yield completed(Settings(k, name, weight, algorithm, "given", seed), representation)


def _finished(gold: Corpus, settings: Settings) -> int | None:
    values = vars(settings) | {"corpus": gold.id, "details": Jsonb(settings.details)}
    return scalar(gold.db, query("evaluations.finished"), values)


def _stored(gold: Corpus, what: str, *runs: int) -> dict[str, float]:
    return dict(gold.db.execute(query(f"evaluations.{what}"), runs).fetchall())


def _p_values(gold: Corpus, run: int, other: int) -> dict[str, float]:
    stored = _stored(gold, "p_values", run, other)
    return stored or {measure: found.p_value for measure, found in compare(gold, run, other).items()}


def _baselines(results: list[Result]) -> list[Result]:
    """Chance scores the same beside every run with the same k."""
    chance = {result.k: {name: result.scores[RANDOM + name] for name in MEASURES} for result in results}
    return [Result("baseline", None, "random", k, None, found | {"coverage": 1.0}) for k, found in chance.items()]
