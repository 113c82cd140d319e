"""Train a model on stored corpora, and apply a stored model to a corpus, batch by batch."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from itertools import repeat
from typing import Any, Literal

import numpy as np

from relstore.classifiers import catalogue
from relstore.classifiers.base import Trainable
from relstore.classifiers.corpora import read_examples
from relstore.classifiers.decisions import label_given, label_related, mentions_are_exclusive
from relstore.classifiers.kinds import KINDS, MAX_PAPERS, Settings
from relstore.classifiers.validation import check, cross_validate
from relstore.errors import RelstoreError
from relstore.instances.pairs import pair
from relstore.instances.selection import select
from relstore.mentions.stage import extract
from relstore.progress import log
from relstore.resources import look_up
from relstore.stages import PaperStage, bring_up_to_date
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import copy_in

Couples = Literal["given", "all"]


def train(
    corpus: Corpus,
    name: str,
    kind: str = "fast",
    *,
    corpora: Sequence[str] = (),
    partial: Sequence[str] = (),
    symmetric: Collection[str] = (),
    from_types: bool = False,
    max_papers: int = MAX_PAPERS,
    folds: int | None = None,
    replace: bool = False,
    **choices: Any,
) -> str:
    """Learn gold labels, or with `from_types` relation types, and return the model's name. `choices` are `Settings`.

    It learns from the named corpora of the same store, or else from `corpus`. In a partial corpus, a couple with no
    label is not taken to be unrelated.
    """
    db, settings = corpus.db, Settings(from_types=from_types, **choices)
    corpora = corpora if corpora or partial else [corpus.name]
    names = [*corpora, *partial]
    if len(set(names)) < len(names):
        raise RelstoreError("A corpus is named twice. Name each once, with either --corpus or --partial.")
    sources = [corpus.sibling(each) for each in names]
    catalogue.check_name(db, name, replace)
    trainable: type[Trainable] = look_up(KINDS, kind, "kind of model")
    examples = read_examples(sources, len(corpora), symmetric, max_papers if from_types else None)
    check(examples)
    related = int(examples.related.sum())
    log.info("Learning from %s labelled and %s unrelated couples.", f"{related:,}", f"{len(examples) - related:,}")

    folds = (0 if from_types else trainable.folds) if folds is None else folds
    reports = cross_validate(trainable, examples, settings, folds) if folds else {}
    classifier = trainable.train(examples, settings)
    scores = {
        "validation": [
            {"corpus": names[source], "couples": couples, "folds": folds, **report.summary()}
            | ({"extraction_f1": None} if couples == "given" else {})
            for (source, couples), report in reports.items()
        ],
        "details": [row | {"corpus": names[row["corpus"]]} for row in classifier.report()],
    }
    model = catalogue.Model(
        name=name,
        kind=kind,
        labels=list(examples.classes.labels),
        symmetric_labels=sorted(symmetric),
        detects=bool(examples.complete.any()),
        exclusive=mentions_are_exclusive(examples),
        corpora=list(corpora),
        partial_corpora=list(partial),
        examples=related,
        settings={key: value for key, value in asdict(settings).items() if key in trainable.reads},
        scores=scores,
    )
    catalogue.save(db, model, classifier.weights, replace)
    return name


def predict(corpus: Corpus, model: str, couples: Couples | None = None) -> int:
    """Bring a model's predictions for a corpus up to date, and return how many there are.

    By default it labels the given couples where the corpus has any, and otherwise decides among all.
    """
    found = catalogue.find(corpus.db, model)
    extract(corpus)
    has_given = scalar(corpus.db, query("models.has_given"), [corpus.id])
    couples = couples or ("given" if has_given else "all")
    if couples == "given" and not has_given:
        raise RelstoreError(f"The corpus {corpus.name!r} has no given couples. Use --couples all.")
    if couples == "all" and not found.detects:
        raise RelstoreError(
            f"The model {model!r} learnt from no unrelated couples, so it cannot decide which are related. "
            "Use --couples given, or train it with a corpus that is not --partial."
        )
    stage = PredictWithEncoder if found.kind == "accurate" else Predict
    bring_up_to_date(corpus, stage(found.name, found.id, found.version, couples))
    return int(scalar(corpus.db, query("models.count_predictions"), [corpus.id, found.id]))


def last_couples(corpus: Corpus, model: catalogue.Model) -> Couples | None:
    """Which couples of the corpus the model was last asked about, if any."""
    return scalar(corpus.db, query("models.last_couples"), [corpus.id, stage_name(model.id)])


def stage_name(model_id: int) -> str:
    return f"predict {model_id}"


@dataclass(frozen=True)
class Predict(PaperStage):
    model: str
    model_id: int
    model_version: str
    couples: Couples
    description = "Predicting"

    @property
    def name(self) -> str:
        return stage_name(self.model_id)

    def version(self, corpus: Corpus) -> str:
        return f"{self.couples} {self.model_version}"

    def process(self, corpus: Corpus, papers: list[int]) -> None:
        db = corpus.db
        if not scalar(db, "SELECT 1 FROM model WHERE id = %s FOR KEY SHARE", [self.model_id]):
            raise RelstoreError(f"The model {self.model!r} has been dropped or replaced. Run `relstore predict` again.")
        model = catalogue.find(db, self.model)
        classifier, batch = catalogue.classifier_of(db, model), Batch.load(db, papers)
        db.execute("DELETE FROM prediction WHERE paper_id = ANY(%s) AND model_id = %s", [papers, model.id])
        if self.couples == "given":
            given = select(corpus, "given", papers)
            found = label_given(classifier, model.classes, batch.instances(given.paper, given.left, given.right))
        else:
            found = label_related(classifier, model.classes, pair(batch.mentions), model.exclusive)
        keys = dict(zip(("paper_id", "head_mention", "tail_mention"), batch.keys(found.head, found.tail), strict=True))
        labels = np.array(model.labels, dtype=object)[found.label]
        copy_in(
            db, "prediction", {**keys, "model_id": repeat(model.id), "label": labels, "confidence": found.confidence}
        )


@dataclass(frozen=True)
class PredictWithEncoder(Predict):
    batch_characters = 40_000
    parallel = False
