"""The models in a store."""

import hashlib
from dataclasses import asdict, dataclass, fields
from typing import Any

from psycopg.types.json import Json, Jsonb

from relstore.classifiers import standard
from relstore.classifiers.base import Classes, Classifier
from relstore.classifiers.kinds import KINDS
from relstore.errors import RelstoreError
from relstore.models import Weights, dumps, fingerprint, loads
from relstore.resources import look_up
from relstore.store.connection import Connection
from relstore.store.queries import Row, query, scalar, select

MAX_NAME = 200
_loaded: dict[str, Classifier] = {}  # the model that this process used last, by version


@dataclass(frozen=True)
class Model:
    """A row of the table `model`, less its weights."""

    name: str
    kind: str
    labels: list[str]
    symmetric_labels: list[str]
    detects: bool
    exclusive: bool
    corpora: list[str]
    partial_corpora: list[str]
    examples: int | None
    settings: dict[str, Any]
    scores: dict[str, Any]
    version: str = ""
    id: int = 0

    @property
    def classes(self) -> Classes:
        return Classes(tuple(self.labels), frozenset(self.symmetric_labels))


def find(db: Connection, name: str) -> Model:
    if name == standard.NAME:
        _register_standard(db)
    if not (rows := select(db, query("models.find"), [name])):
        names = ", ".join(row["model"] for row in listing(db))
        raise RelstoreError(f"There is no model called {name!r}. The store has: {names}. `relstore train` makes one.")
    return Model(**{field.name: rows[0][field.name] for field in fields(Model)})


def listing(db: Connection) -> list[Row]:
    _register_standard(db)
    return select(db, "SELECT * FROM models ORDER BY model")


def classifier_of(db: Connection, model: Model) -> Classifier:
    if model.kind == standard.NAME:
        return standard.shipped()
    if model.version not in _loaded:
        row = db.execute("SELECT weights FROM model WHERE id = %s", [model.id], binary=True).fetchone()
        if row is None:
            raise RelstoreError(f"The model {model.name!r} has just been dropped or replaced. Run this again.")
        _loaded.clear()
        _loaded[model.version] = look_up(KINDS, model.kind, "kind of model")(loads(row[0]))
    return _loaded[model.version]


def check_name(db: Connection, name: str, replace: bool) -> None:
    """Refuse a name under which a model could not be saved, before any time goes into training it."""
    if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
        raise RelstoreError(f"A model's name has 1 to {MAX_NAME} printable characters.")
    if name == standard.NAME:
        raise RelstoreError(f"{name!r} is the shipped model. Choose another name.")
    if not replace and scalar(db, "SELECT 1 FROM model WHERE name = %s", [name]):
        raise RelstoreError(f"There is already a model called {name!r}. Choose another name, or add --replace.")


def save(db: Connection, model: Model, weights: Weights, replace: bool) -> None:
    """Store a model. One that it replaces goes, with its predictions."""
    data = dumps(weights)
    with db.transaction():
        check_name(db, model.name, replace)
        db.execute(query("models.drop"), [model.name])
        _insert(db, model, hashlib.sha256(data).hexdigest()[:12], data)


def drop(db: Connection, name: str) -> None:
    """Delete a model and its predictions. Of the shipped model, only the predictions go."""
    db.execute(query("models.drop"), [find(db, name).name])


def _register_standard(db: Connection) -> None:
    """Give the shipped model a row, so that predictions can refer to it."""
    version = fingerprint("pieces", standard.NAME)
    if scalar(db, "SELECT version FROM model WHERE name = %s", [standard.NAME]) != version:
        labels, symmetric = list(standard.LABELS), sorted(standard.CLASSES.symmetric)
        _insert(
            db, Model(standard.NAME, standard.NAME, labels, symmetric, True, True, [], [], None, {}, {}), version, None
        )


def _insert(db: Connection, model: Model, version: str, data: bytes | None) -> None:
    values = asdict(model) | {"settings": Jsonb(model.settings), "scores": Json(model.scores)}
    if not db.execute(query("models.insert"), values | {"version": version, "weights": data}).rowcount:
        raise RelstoreError(f"Another command has just saved a model called {model.name!r}. Choose another name.")
