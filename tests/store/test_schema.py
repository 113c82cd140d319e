import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

from relstore import RelstoreError, Store
from relstore.store.connection import dial
from relstore.store.tables import declared

CONTRACT = {
    "papers": "corpus paper title abstract text year venue doi",
    "mentions": "corpus paper mention start_char end_char text entity",
    "entities": "corpus entity papers general",
    "couples": "corpus left_entity right_entity instances",
    "sequences": "corpus sequence instances",
    "patterns": "corpus pattern support",
    "runs": "corpus run_id published",
    "evaluations": "corpus run_id measure value",
    "memberships": "corpus run_id paper left_mention right_mention cluster reversed",
    "relation_types": "corpus type_id name size patterns",
    "relations": "corpus paper year head type tail type_id confidence head_mention tail_mention sentence standard_type",
    "facts": "corpus head type tail type_id papers first_year last_year",
    "predictions": "corpus model paper head_mention tail_mention label confidence",
}


def test_the_migration_builds_the_declared_tables(store):
    def ours(item, name, *_):
        # Alembic cannot read the collation of an indexed expression back.
        return not (name or "").startswith(("procrastinate", "entity_ending_idx"))

    engine = create_engine("postgresql+psycopg://", creator=lambda: dial(store.url), poolclass=NullPool)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_object": ours})
        assert compare_metadata(context, declared()) == []


def test_the_views_have_their_public_columns(store):
    for view, columns in CONTRACT.items():
        assert store.sql(f"SELECT {', '.join(columns.split())} FROM {view}") == []


def test_every_view_and_column_has_a_comment(store):
    assert not store.sql(
        "SELECT relname, attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid"
        " WHERE relkind = 'v' AND relnamespace = 'relstore'::regnamespace"
        " AND (obj_description(c.oid) IS NULL OR col_description(c.oid, attnum) IS NULL)"
    )
    assert store.sql("SELECT obj_description('papers'::regclass) AS c") == [{"c": "One row for each paper."}]


def test_nothing_is_outside_the_schema(store):
    assert not store.sql("SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace")


def test_a_newer_schema_is_refused(store):
    store.db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(RelstoreError, match="newer than this relstore"):
        Store(store.url)


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM entity WHERE id = (SELECT min(entity_id) FROM mention)",
        "UPDATE relation SET right_mention = 9999 WHERE ctid = (SELECT min(ctid) FROM relation)",
        "UPDATE relation SET type_id = -1",
        "UPDATE instance_block SET distances = '{}'",
        "UPDATE membership_block SET run_id = -1",
    ],
)
def test_orphans_are_impossible(examples, change):
    with pytest.raises(psycopg.IntegrityError):
        examples.db.execute(change)


def test_dropping_a_corpus_leaves_no_row_of_it(examples):
    examples.merge_entities("BLEU", "word error rate")
    examples.hide_type(examples.types()[0]["type_id"])
    examples.drop_corpus("default")
    assert [name for name in declared().tables if examples.sql(f"SELECT FROM {name} LIMIT 1")] == []
