"""Move rows between PostgreSQL and arrays, in its binary format."""

import struct
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from psycopg import postgres, sql

from relstore.arrays import Bools, Ints
from relstore.store.connection import Connection

_ELEMENTS = {"bool": "?", "int4": ">i4", "int8": ">i8", "float4": ">f4"}
_HEADER = struct.Struct(">5i")  # dimensions, has nulls, element type, length, first index
_BYTEA = postgres.types["bytea"].oid


class Packed(list[bytes]):
    """A column of values that are already in PostgreSQL's binary format."""


def pack(values: np.ndarray, bounds: Ints, element: str = "int4") -> Packed:
    """Cut values into the arrays values[bounds[i]:bounds[i + 1]], without making a Python object of each value."""
    cells = np.empty(len(values), dtype=_cell(element))
    cells["size"], cells["value"] = cells.dtype["value"].itemsize, values
    oid = postgres.types[element].oid
    return Packed(_HEADER.pack(1, 0, oid, b - a, 1) + cells[a:b].tobytes() for a, b in pairwise(bounds.tolist()))


def pack_bits(rows: Bools) -> Packed:
    """Each row as a value of the type `bit`."""
    return Packed(struct.pack(">i", rows.shape[1]) + row.tobytes() for row in np.packbits(rows, axis=1))


def unpack(arrays: Iterable[bytes], element: str = "int4") -> np.ndarray:
    """The values of several arrays, end to end. Select each as `array_send(column)`."""
    values = np.frombuffer(b"".join(array[_HEADER.size :] for array in arrays), dtype=_cell(element))["value"]
    return values.astype(values.dtype.newbyteorder("="))


def _cell(element: str) -> np.dtype[Any]:
    return np.dtype([("size", ">i4"), ("value", _ELEMENTS[element])])


def copy_in(db: Connection, table: str, columns: Mapping[str, Any]) -> None:
    """Write one row for each place in the columns, which are arrays, lists or `itertools.repeat` of one value."""
    names, target = sql.SQL(", ").join(map(sql.Identifier, columns)), sql.Identifier(table)
    described = db.execute(sql.SQL("SELECT {} FROM {} LIMIT 0").format(names, target)).description or []
    values = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    with db.cursor().copy(sql.SQL("COPY {} ({}) FROM STDIN (FORMAT binary)").format(target, names)) as copy:
        copy.set_types(
            [_BYTEA if isinstance(v, Packed) else d.type_code for v, d in zip(values, described, strict=True)]
        )
        for row in zip(*values, strict=False):
            copy.write_row(row)


def select_columns(db: Connection, query: str, parameters: Any = None) -> list[tuple[Any, ...]]:
    """A query's result as one tuple for each column."""
    cursor = db.execute(query, parameters, binary=True)
    return list(zip(*cursor.fetchall(), strict=True)) or [() for _ in cursor.description or []]


def refresh_statistics(db: Connection, *tables: str) -> None:
    """Analyse each table that has grown by half since it last was: autovacuum comes too late for the next stage."""
    grown = (
        "SELECT relname FROM pg_class WHERE oid = ANY(%s::regclass[]) AND pg_relation_size(oid) > 12288.0 * relpages"
    )
    for (table,) in db.execute(grown, [list(tables)]).fetchall():
        db.execute(sql.SQL("ANALYZE (SKIP_LOCKED) {}").format(sql.Identifier(table)))
