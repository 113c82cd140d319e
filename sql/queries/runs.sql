-- name: insert
INSERT INTO run (corpus_id, representation, weight, algorithm, couples, k, seed, details, papers)
SELECT %(corpus)s, %(representation)s, %(weight)s, %(algorithm)s, %(couples)s, %(k)s, %(seed)s, %(details)s, count(*)
FROM paper
WHERE corpus_id = %(corpus)s
RETURNING id;

-- name: count_instances
SELECT coalesce(sum(cardinality(b.distances)), 0)
FROM instance_block b
JOIN paper p ON p.id = b.paper_id
WHERE p.corpus_id = %s;
