"""`agglo` beside fastcluster's average linkage with its distance matrix, on the pattern vectors of ACL couples.

fastcluster gets the rows with the added dimensions ready made, while our time includes the bisection that makes them.
Memory is the peak of what each allocates, beyond its input; fastcluster copies the matrix that it is given.
"""

import tracemalloc
from collections.abc import Callable
from typing import Any

import fastcluster
import numpy as np
from scipy.cluster.hierarchy import fcluster
from scipy.sparse import csr_array, vstack
from sklearn.metrics import adjusted_rand_score

from benchmarks.couples import acl, parser, pattern_points
from benchmarks.harness import timed
from relstore.arrays import Ints
from relstore.matrices import blocks, distinct_rows, lengths, scale_rows
from relstore.memberships.agglo import Augmented, agglo
from relstore.memberships.base import Points


def peer(rows: csr_array, k: int) -> Ints:
    count, columns, filled = rows.shape[0], csr_array(rows.T), 0
    distances = np.empty(count * (count - 1) // 2)
    for block in blocks(count, count):
        for row, cosines in enumerate((rows[block] @ columns).toarray(), block.start):
            np.subtract(1, cosines[row + 1 :], out=distances[filled : filled + count - row - 1])
            filled += count - row - 1
    np.maximum(distances, 0, out=distances)
    return fcluster(fastcluster.linkage(distances, "average", preserve_input=False), k, "maxclust")


def resized(rows: csr_array, count: int) -> csr_array:
    """A random sample of the couples. If there are too few, the rest are each the sum of two real ones."""
    random = np.random.default_rng(0)
    first, second = random.integers(rows.shape[0], size=(2, max(count - rows.shape[0], 0)))
    made = rows[first] + rows[second]
    return vstack([rows[random.permutation(rows.shape[0])[:count]], scale_rows(made, 1 / lengths(made))], format="csr")


def traced(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The function's result, and its peak in megabytes."""
    tracemalloc.start()
    result = function(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak / 1e6


def main() -> None:
    options = parser(__doc__, papers=4000)
    options.add_argument("--couples", type=int, default=20_000)
    options.add_argument("--alone", action="store_true", help="leave out fastcluster, as for a million couples")
    options.add_argument("-k", type=int, default=50)
    arguments = options.parse_args()
    with acl(arguments) as corpus:
        points = Points(resized(pattern_points(corpus).rows, arguments.couples))
    ours, seconds = timed(agglo, points, arguments.k, 0)
    _, peak = traced(agglo, points, arguments.k, 0)  # apart from the timing, since tracing slows our many small steps
    print(f"{points.rows.shape[0]:,} couples  seconds  peak MB\nrelstore       {seconds:8.2f} {peak:8.0f}")
    if arguments.alone:
        return
    example, which, weight = distinct_rows(points.rows)
    longer = Augmented(points.rows, example, weight, 0).sums(np.arange(len(example)), np.ones(len(example)))[which]
    (theirs, their_seconds), their_peak = traced(timed, peer, longer, arguments.k)
    print(f"fastcluster    {their_seconds:8.2f} {their_peak:8.0f}")
    print(f"{their_seconds / seconds:.1f} times as fast, in {peak / their_peak:.0%} of the memory")
    print(f"ARI between the two clusterings: {adjusted_rand_score(theirs, ours.cluster):.3f}")


if __name__ == "__main__":
    main()
