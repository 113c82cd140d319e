from sqlalchemy import BigInteger, LargeBinary, Table, Text

from relstore.store.tables import column, metadata, part_of

vector_block = Table(
    "vector_block",
    metadata,
    part_of("paper_id", "instance_block.paper_id", BigInteger, primary_key=True),
    column("representation", Text, primary_key=True),
    column("couples", Text, primary_key=True, comment="Which of the paper's instances: related, all or given."),
    column("data", LargeBinary, comment="Signed bytes: for each instance in order, its vector and its turned vector."),
    comment="The vectors of one paper's instances.",
)
