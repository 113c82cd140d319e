from sqlalchemy import REAL, Boolean, CheckConstraint, Integer, Table, Text, UniqueConstraint
from sqlalchemy.dialects.postgresql import ARRAY

from relstore.store.tables import column, metadata, paper_id, same_length, two_mentions

instance_block = Table(
    "instance_block",
    metadata,
    paper_id(primary_key=True),
    column("left_mentions", ARRAY(Integer)),
    column("right_mentions", ARRAY(Integer)),
    column("distances", ARRAY(Integer)),
    column("sequences", Text, comment="One line for each instance, empty where it is too long to be a sequence."),
    same_length("left_mentions", "right_mentions", "distances"),
    comment="All instances of one paper, as parallel arrays: about a hundred, which would be slow as rows.",
)

statement = Table(
    "statement",
    metadata,
    *two_mentions("left_mention", "right_mention"),
    column("related", REAL, CheckConstraint("related BETWEEN 0 AND 1")),
    column("reversed", Boolean, comment="The right mention is the predicate's subject."),
    column("negated", Boolean),
    column("hedged", Boolean),
    column("predicate", Text),
    column("sequence", Text),
    column("standard_type", Text),
    column("standard_reversed", Boolean, comment="The right mention is the head of the standard type."),
    column("standard_confidence", REAL),
    CheckConstraint("left_mention < right_mention"),
    comment="An instance whose sentence states a relation between two entities of interest.",
)

gold = Table(
    "gold",
    metadata,
    *two_mentions("head_mention", "tail_mention", primary_key=False),
    column("label", Text, null=True),
    UniqueConstraint("paper_id", "head_mention", "tail_mention", "label"),
    comment="A given couple, once for each label that the input gave it.",
)
