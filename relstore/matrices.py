"""Idioms for matrices with a row for each thing, dense or sparse."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from relstore.arrays import Floats, Ints

Matrix = Any  # a float32 array, or a scipy CSR matrix
BLOCK = 1 << 21  # values that a step done in blocks holds at once


def tally(row: Ints, column: Ints, shape: tuple[int, int], weight: Floats | None = None) -> csr_array:
    """A sparse table of how often each (row, column) occurs, or of the sum of its weights."""
    values = np.ones(len(row), np.float32) if weight is None else weight.astype(np.float32)
    return csr_array((values, (row.astype(np.int32), column.astype(np.int32))), shape=shape)


def group_sums(rows: Matrix, group: Ints, weight: Floats | None = None) -> Matrix:
    """For each group, numbered from 0, the weighted sum of its rows."""
    return tally(group, np.arange(len(group)), (group.max(initial=-1) + 1, len(group)), weight) @ rows


def dense(matrix: Matrix) -> Floats:
    return matrix.toarray() if issparse(matrix) else matrix


def lengths(rows: Matrix) -> Floats:
    if issparse(rows):
        return np.sqrt(rows.power(2) @ np.ones(rows.shape[1], np.float32))
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def scale_rows(rows: csr_array, factor: Floats) -> csr_array:
    values = (rows.data * np.repeat(factor, np.diff(rows.indptr))).astype(np.float32)
    return csr_array((values, rows.indices, rows.indptr), shape=rows.shape)


def stored_rows(table: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))


def row_maxima(table: csr_array) -> tuple[Ints, Floats]:
    """The last column with each row's largest stored value, and that value: -1 and -inf for an empty row."""
    filled = np.diff(table.indptr) > 0
    starts = table.indptr[:-1][filled]
    column, most = np.full(len(filled), -1), np.full(len(filled), -np.inf, dtype=table.dtype)
    most[filled] = np.maximum.reduceat(table.data, starts)
    column[filled] = np.maximum.reduceat(np.where(table.data == most[stored_rows(table)], table.indices, -1), starts)
    return column, most


def blocks(count: int, width: int) -> list[slice]:
    """Slices of `count` rows, each small enough to hold `width` values for every row in it."""
    size = max(BLOCK // max(width, 1), 1)
    return [slice(start, start + size) for start in range(0, count, size)]


def distinct_rows(rows: Matrix) -> tuple[Ints, Ints, Floats]:
    """One row of each set of equal rows, the set of every row, and the size of each set.

    Rows are compared by a 64-bit hash. The sets come in its order, which does not depend on the order of the rows.
    """
    salt = np.random.default_rng(0).integers(1 << 64, size=rows.shape[1], dtype=np.uint64)
    if issparse(rows):
        running = np.cumsum(_odd_bits(rows.data) * salt[rows.indices])
        key = np.diff(np.concatenate((np.zeros(1, np.uint64), running))[rows.indptr])
    else:
        key = np.concatenate([_odd_bits(rows[block]) @ salt for block in blocks(*rows.shape)])
    _, which, size = np.unique(key, return_inverse=True, return_counts=True)
    example = np.empty(len(size), dtype=np.int64)
    example[which] = np.arange(len(which))
    return example, which, size.astype(np.float32)


def _odd_bits(values: Floats) -> Ints:
    return values.astype(np.float32, copy=False).view(np.uint32).astype(np.uint64) * 2 + 1
