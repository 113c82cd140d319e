-- name: stale
-- The papers that have passed the stage before, and that this version of a stage has not seen.
SELECT p.id, octet_length(p.text)
FROM paper p
WHERE p.corpus_id = %(corpus)s
  AND (%(among)s::bigint[] IS NULL OR p.id = ANY (%(among)s::bigint[]))
  AND NOT EXISTS (SELECT FROM progress WHERE paper_id = p.id AND stage = %(stage)s AND version = %(version)s)
  AND (%(after)s::text IS NULL
       OR EXISTS (SELECT FROM progress WHERE paper_id = p.id AND stage = %(after)s AND error IS NULL))
ORDER BY p.id;

-- name: record_progress
INSERT INTO progress (paper_id, stage, version, error)
SELECT unnest(%(papers)s::bigint[]), %(stage)s, %(version)s, %(error)s
ON CONFLICT (paper_id, stage) DO UPDATE SET version = excluded.version, error = excluded.error;

-- name: passed
-- The papers that all of these stages have processed without error.
SELECT p.id
FROM paper p
JOIN progress done ON done.paper_id = p.id
WHERE p.corpus_id = %(corpus)s AND done.stage = ANY (%(stages)s) AND done.error IS NULL
GROUP BY p.id
HAVING count(*) = cardinality(%(stages)s::text[]);

-- name: note_attempt
INSERT INTO attempt (corpus_id, stage) VALUES (%s, %s) ON CONFLICT DO NOTHING;

-- name: forget_attempt
DELETE FROM attempt WHERE corpus_id = %s AND stage = %s;
