"""What a representation takes and returns. A new one is a subclass and a line in memberships/settings.py."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

from relstore.arrays import Ints
from relstore.instances.selection import Selection
from relstore.memberships.base import Points
from relstore.memberships.settings import Settings
from relstore.stages import PaperStage
from relstore.store.corpus import Corpus


@dataclass(frozen=True)
class Represented:
    points: Points
    row: Ints  # for each instance, its row in `points`, or UNASSIGNED where it has no features
    features: list[str] | None = None  # what each column stands for, where columns are sequences or patterns
    details: dict[str, Any] = field(
        default_factory=dict
    )  # settings that the representation chose, to keep with the run


class Representation(ABC):
    algorithm: ClassVar[str]  # the one that suits it best
    weight: ClassVar[str | None] = None  # its default weighting, if it takes one

    def stages(self, settings: Settings) -> list[PaperStage]:
        """What each paper must pass first, besides extraction."""
        return []

    @abstractmethod
    def represent(self, corpus: Corpus, selection: Selection, settings: Settings) -> Represented:
        """The points to cluster. It runs as the corpus's only writer, and may store what it fits."""
