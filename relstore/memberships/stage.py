"""Discovery: represent a corpus's instances, cluster them, store the run, and publish it as relation types."""

from dataclasses import replace
from itertools import repeat

import numpy as np
from psycopg.types.json import Jsonb

from relstore.arrays import Ints
from relstore.errors import RelstoreError
from relstore.instances.selection import Selection, select
from relstore.memberships.base import UNASSIGNED, Clustering
from relstore.memberships.descriptions import Description, describe
from relstore.memberships.kmeans import choose_k
from relstore.memberships.settings import ALGORITHMS, REPRESENTATIONS, Settings
from relstore.mentions.stage import extract
from relstore.progress import task
from relstore.resources import look_up
from relstore.stages import bring_up_to_date, passed
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import copy_in, pack
from relstore.types.publish import publish
from relstore.vectors.base import Representation, Represented
from relstore.vectors.stage import ContextVectors

MAX_INSTANCES = 20_000_000  # for --couples all, which holds them in memory
_NOTHING = {
    "related": "no sentence that states a relation between two entities. Add more papers, with their abstracts",
    "all": "no sentence with two entities near each other. Add more papers, with their abstracts",
    "given": "no given couples. Add papers with `entities` and `relations`, or leave out `--couples given`",
}


class NothingToClusterError(RelstoreError):
    """The corpus is too small, or has none of the couples that were asked for."""


def discover(corpus: Corpus, settings: Settings) -> int:
    """Make one run and return its id. Unless it is of given couples, it becomes the corpus's relation types."""
    representation: Representation = look_up(REPRESENTATIONS, settings.representation, "representation")()
    settings = completed(settings, representation)
    publishing = settings.couples != "given"
    stages = representation.stages(settings) + [ContextVectors(settings.couples)] * publishing
    extract(corpus)
    if settings.couples == "all" and scalar(corpus.db, query("runs.count_instances"), [corpus.id]) > MAX_INSTANCES:
        raise RelstoreError(
            f"The corpus {corpus.name!r} has over {MAX_INSTANCES:,} instances, the limit for --couples all. "
            "Use --couples related, or a smaller corpus."
        )
    for stage in stages:
        bring_up_to_date(corpus, stage)
    with corpus.writing(), task("Clustering"):
        papers = passed(corpus, stages)
        selection = select(corpus, settings.couples, papers)
        if not len(selection):
            raise NothingToClusterError(f"The corpus {corpus.name!r} has {_NOTHING[settings.couples]}.")
        run, memberships = cluster(corpus, selection, representation.represent(corpus, selection, settings), settings)
        if publishing:
            publish(corpus, run, settings, papers, selection, memberships)
    return run


def completed(settings: Settings, representation: Representation) -> Settings:
    """The settings, checked, with the representation's defaults filled in."""
    if settings.weight and not representation.weight:
        raise RelstoreError(f"The representation {settings.representation} has no counts for --weight to act on.")
    if settings.couples not in _NOTHING:
        raise RelstoreError(f"There are no couples called {settings.couples!r}. Choose from: {', '.join(_NOTHING)}.")
    if settings.k is not None and settings.k < 1:
        raise RelstoreError("The number of clusters must be 1 or more.")
    algorithm = settings.algorithm or representation.algorithm
    look_up(ALGORITHMS, algorithm, "algorithm")
    return replace(settings, algorithm=algorithm, weight=settings.weight or representation.weight)


def cluster(
    corpus: Corpus, selection: Selection, represented: Represented, settings: Settings
) -> tuple[int, Clustering]:
    """Cluster with completed settings, and store an unpublished run. Returns its id and each instance's cluster."""
    points, row = represented.points, represented.row
    if not points.rows.shape[0]:
        raise NothingToClusterError(
            f"No couple in the corpus {corpus.name!r} has any {settings.representation} features. "
            "Add more papers, or use the default representation."
        )
    k = settings.k or choose_k(points, settings.seed)
    algorithm = look_up(ALGORITHMS, str(settings.algorithm), "algorithm")
    found: Clustering = algorithm(points, min(k, points.rows.shape[0]), settings.seed)
    clusters = np.where(row == UNASSIGNED, UNASSIGNED, found.cluster[row])
    turned = np.zeros(len(row), dtype=bool) if found.reversed is None else found.reversed[row] & (clusters >= 0)
    values = vars(settings) | {"corpus": corpus.id, "k": k, "details": Jsonb(settings.details | represented.details)}
    run = int(scalar(corpus.db, query("runs.insert"), values))
    columns = {
        "run_id": repeat(run),
        "paper_id": selection.papers,
        "left_mentions": pack(selection.left, selection.bounds),
        "right_mentions": pack(selection.right, selection.bounds),
        "clusters": pack(clusters, selection.bounds),
        "reversed": pack(turned, selection.bounds, "bool"),
    }
    copy_in(corpus.db, "membership_block", columns)
    _write_patterns(corpus, run, describe(selection.sequence.texts, selection.sequence.index, clusters))
    if found.feature_cluster is not None and represented.features:
        _write_features(corpus, run, represented.features, found.feature_cluster)
    return run, Clustering(clusters, turned)


def _write_patterns(corpus: Corpus, run: int, described: list[Description]) -> None:
    columns = {name: [getattr(row, name) for row in described] for name in Description._fields}
    copy_in(corpus.db, "cluster_pattern", {"run_id": repeat(run), **columns})


def _write_features(corpus: Corpus, run: int, features: list[str], clusters: Ints) -> None:
    order = np.argsort(clusters, kind="stable")[np.count_nonzero(clusters < 0) :]
    rank = np.arange(1, len(order) + 1) - np.searchsorted(clusters[order], clusters[order])
    columns = {"cluster": clusters[order], "rank": rank, "pattern": [features[i] for i in order.tolist()]}
    copy_in(corpus.db, "cluster_pattern", {"run_id": repeat(run), "kind": repeat("member"), **columns})
