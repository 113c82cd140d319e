"""`divisive` beside scikit-learn's BisectingKMeans, on the pattern vectors of all ACL couples."""

from sklearn.cluster import BisectingKMeans

from benchmarks.couples import acl, parser, pattern_points
from benchmarks.harness import timed
from relstore.memberships.divisive import criterion, divisive


def main() -> None:
    options = parser(__doc__)
    options.add_argument("-k", type=int, default=50)
    arguments = options.parse_args()
    with acl(arguments) as corpus:
        points = pattern_points(corpus)
    ours, seconds = timed(divisive, points, arguments.k, 0)
    theirs, their_seconds = timed(BisectingKMeans(arguments.k, random_state=0).fit_predict, points.rows)
    print(f"{points.rows.shape[0]:,} couples by {points.rows.shape[1]:,} patterns, k = {arguments.k}")
    print("                 seconds  mean cosine with the centroid")
    print(f"BisectingKMeans {their_seconds:8.2f}  {criterion(points.rows, theirs):.4f}")
    print(f"relstore        {seconds:8.2f}  {criterion(points.rows, ours.cluster):.4f}")
    print(f"{their_seconds / seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
