"""Decisions about types and entities. A type is named by its id or its name. Each returns the id that `undo` takes."""

from collections.abc import Sequence

from relstore.api.base import DEFAULT, Base
from relstore.store.queries import Row


class Curation(Base):
    def decisions(self, *, corpus: str = DEFAULT) -> list[Row]:
        return self.sql("SELECT * FROM decisions WHERE corpus = %s ORDER BY decision_id", [self.corpus(corpus).name])

    def rename_type(self, which: int | str, name: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import rename_type

        return rename_type(self.corpus(corpus), which, name)

    def merge_types(self, which: int | str, into: int | str, *, reverse: bool = False, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import merge_types

        return merge_types(self.corpus(corpus), which, into, reverse=reverse)

    def split_type(
        self, which: int | str, wordings: Sequence[str] = (), name: str | None = None, *, corpus: str = DEFAULT
    ) -> int:
        from relstore.types.curation import split_type

        return split_type(self.corpus(corpus), which, wordings, name)

    def hide_type(self, which: int | str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import hide_type

        return hide_type(self.corpus(corpus), which)

    def merge_entities(self, which: str, into: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import merge_entities

        return merge_entities(self.corpus(corpus), which, into)

    def hide_entity(self, which: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import hide_entity

        return hide_entity(self.corpus(corpus), which)

    def reject(self, paper: str, head_mention: str, tail_mention: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import reject

        return reject(self.corpus(corpus), paper, head_mention, tail_mention)

    def undo(self, decision: int | None = None, *, corpus: str = DEFAULT) -> str:
        from relstore.types.curation import undo

        return undo(self.corpus(corpus), decision)
