import numpy as np
import pytest

from relstore import RelstoreError
from relstore.store.rows import copy_in, pack, select_columns, unpack


@pytest.mark.parametrize(
    ("element", "values"), [("int4", [3, -1, 7]), ("int8", [2**62, 0, -5]), ("bool", [True, False, True])]
)
def test_packed_arrays_are_what_postgresql_reads_and_writes(store, element, values):
    store.db.execute(f"CREATE TEMP TABLE t (n int, a {element}[])")
    copy_in(store.db, "t", {"n": np.arange(3), "a": pack(np.array(values), np.array([0, 2, 2, 3]), element)})
    arrays, sent = select_columns(store.db, "SELECT a, array_send(a) FROM t ORDER BY n")
    assert arrays == (values[:2], [], values[2:])
    assert unpack(sent, element).tolist() == values


@pytest.mark.parametrize("text", ["DELETE FROM paper", "COMMIT; DELETE FROM paper", "SET TRANSACTION READ WRITE"])
def test_sql_is_read_only_unless_asked(examples, text):
    with pytest.raises(RelstoreError):
        examples.sql(text)
    assert examples.corpus().count_papers() == 150
    examples.sql("DELETE FROM paper WHERE name = 'ex001'", write=True)
    assert examples.corpus().count_papers() == 149


def test_columns_of_one_name_are_all_kept(store):
    assert store.sql("SELECT 1 AS a, 2 AS a, '100%' AS b") == [{"a": 1, "a_2": 2, "b": "100%"}]
