"""The `score` stage: compare a model's predictions with a corpus's gold labels, or one file with another."""

from collections.abc import Collection
from pathlib import Path

from relstore.classifiers import catalogue, standard
from relstore.classifiers.scoring import Relation, Report, score
from relstore.classifiers.stage import Couples, last_couples, predict
from relstore.errors import RelstoreError
from relstore.mentions.stage import extract
from relstore.papers import readers
from relstore.papers.readers.semeval import parse_relations
from relstore.papers.record import Problem
from relstore.progress import log
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.text.decoding import read_text


def score_model(corpus: Corpus, model: str, couples: Couples | None = None, symmetric: Collection[str] = ()) -> Report:
    """Score a model on a corpus's annotated papers, and keep the score.

    By default it scores the couples that were last predicted there, or else the given ones.
    """
    db = corpus.db
    found = catalogue.find(db, model)
    extract(corpus)
    keys = {"corpus": corpus.id, "model": found.id}
    gold = [Relation(*row) for row in db.execute(query("models.gold"), keys)]
    if not gold:
        raise RelstoreError(
            f"The corpus {corpus.name!r} has no labelled couples to score against. Choose another with --corpus."
        )
    if corpus.name in found.corpora + found.partial_corpora and not found.settings["from_types"]:
        log.warning("The model learnt from this corpus, so its score here is higher than it would be on new papers.")
    couples = couples or last_couples(corpus, found) or "given"
    predict(corpus, model, couples)
    predicted = [Relation(*row) for row in db.execute(query("models.predicted"), keys)]
    report = score(gold, predicted, {*found.symmetric_labels, *symmetric})
    db.execute(query("models.keep_score"), keys | {"couples": couples} | report.summary())
    return report


def score_files(gold: Path, predicted: Path, symmetric: Collection[str] = ()) -> Report:
    """Score annotated files of any format that `add` reads, or Task 7 relations files with no XML.

    COMPARE is symmetric, as in Task 7, unless other labels are named.
    """
    wanted, said = _relations_in(gold), _relations_in(predicted)
    if not wanted:
        raise RelstoreError(f"{gold} has no labelled relations. The file with the right answers comes first.")
    if any(relation.paper is None for relation in wanted + said):
        wanted, said = ([relation._replace(paper=None) for relation in side] for side in (wanted, said))
    return score(wanted, said, symmetric or standard.CLASSES.symmetric)


def _relations_in(path: Path) -> list[Relation]:
    """A Task 7 relations file names no papers, since its mention ids are unique."""
    if path.suffix == ".txt" and not path.with_suffix(".ann").exists():
        lines = list(parse_relations(read_text(path).splitlines()))
        if any(relation for _, relation in lines) or not lines:
            if bad := [number for number, relation in lines if relation is None]:
                raise RelstoreError(
                    f"{path}, line {bad[0]}: this is no relation. Write LABEL(id,id) or LABEL(id,id,REVERSE)."
                )
            return [Relation(None, r.head, r.tail, r.label) for _, r in lines if r and r.label]
    relations = []
    for record in readers.read([path]):
        if isinstance(record, Problem):
            raise RelstoreError(str(record))
        if record.entities is None:
            raise RelstoreError(f"{record.source} has a paper with no annotation. Name annotated files.")
        relations += [Relation(record.id or record.text, r.head, r.tail, r.label) for r in record.relations if r.label]
    return relations
