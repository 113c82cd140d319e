"""Summaries store nothing. These are the indexes by which they read the other stages' tables."""

from sqlalchemy import Index, text

from relstore.mentions.tables import entity
from relstore.papers.tables import paper

# Keys read backwards put an entity's narrower terms, which end as it does, side by side.
entity.append_constraint(Index("entity_ending_idx", "corpus_id", text('(reverse(key) COLLATE "C")')))
Index(None, entity.c.corpus_id, entity.c.papers)
Index(None, paper.c.corpus_id, paper.c.year, paper.c.name)
