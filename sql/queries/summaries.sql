-- name: summary
SELECT summary(%s, %s, %s, %s, %s::text[], %s);

-- name: behind
-- Whether some paper has neither been given its relations nor been set aside.
SELECT EXISTS (SELECT id FROM paper WHERE corpus_id = %s
               EXCEPT SELECT paper_id FROM progress WHERE stage = 'relations' OR error IS NOT NULL);

-- name: entity_name
SELECT name FROM entity WHERE id = (SELECT find_entity(%s, %s));

-- name: similar
-- Candidates for a misspelt key: common entities of about its length that start or end as it does.
SELECT key, name
FROM (SELECT key, name FROM entity
      WHERE corpus_id = %(corpus)s AND papers > 0 AND NOT hidden
      ORDER BY papers DESC LIMIT 40000) common
WHERE abs(length(key) - length(%(key)s)) <= 2 + length(%(key)s) / 10
  AND (left(key, 2) = left(%(key)s, 2) OR right(key, 3) = right(%(key)s, 3));

-- name: containing
SELECT name AS entity, papers
FROM entity
WHERE corpus_id + 0 = %(corpus)s AND strpos(key, %(key)s) > 0 AND papers + 0 > 0 AND merged_into IS NULL AND NOT hidden
  AND NOT starts_with(key, 'paper:')
ORDER BY papers + 0 DESC, name
LIMIT %(most)s;

-- name: venues
SELECT venue FROM paper WHERE corpus_id = %s AND venue IS NOT NULL GROUP BY venue ORDER BY count(*) DESC, venue;
