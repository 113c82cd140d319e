-- name: insert
INSERT INTO run (corpus_id, representation, weight, algorithm, couples, k, seed, details, papers)
SELECT %(corpus)s, %(representation)s, %(weight)s, %(algorithm)s, %(couples)s, %(k)s, %(seed)s, %(details)s, count(*)
FROM paper
WHERE corpus_id = %(corpus)s
RETURNING id;
