-- name: papers
-- A corpus's extracted papers, less those that another corpus has. Two files may both number their papers from 1, so
-- a paper is the same only if its text also starts with the same letters.
SELECT ARRAY(
    SELECT p.id
    FROM paper p
    JOIN progress done ON done.paper_id = p.id AND done.stage = 'extract' AND done.error IS NULL
    WHERE p.corpus_id = %s
      AND NOT EXISTS (
          SELECT FROM paper twin
          WHERE twin.corpus_id = %s AND twin.label = p.label
            AND left(regexp_replace(lower(left(twin.text, 200)), '\W', '', 'g'), 30)
              = left(regexp_replace(lower(left(p.text, 200)), '\W', '', 'g'), 30))
    ORDER BY p.name);

-- name: state_with_merges
SELECT left(encode(sha256(convert_to(concat(%s::text, string_agg(id || '>' || merged_into, ' ' ORDER BY id)), 'UTF8')),
                   'hex'), 16)
FROM entity
WHERE merged_into IS NOT NULL AND corpus_id = ANY (%s::integer[]);

-- name: mining
SELECT * FROM mining WHERE corpus_id = %(corpus)s AND experiment = %(experiment)s;

-- name: insert_mining
INSERT INTO mining (corpus_id, experiment, state, asked, min_support, min_length, max_length)
VALUES (%(corpus)s, %(experiment)s, %(state)s, %(asked)s, %(min_support)s, %(min_length)s, %(max_length)s)
RETURNING id;

-- name: load
SELECT text, support FROM pattern WHERE mining_id = %s ORDER BY number;

-- name: commonest
SELECT pattern, support
FROM patterns
WHERE corpus = %(corpus)s AND (%(words)s = '' OR strpos(' ' || pattern || ' ', ' ' || %(words)s || ' ') > 0)
ORDER BY support DESC, pattern COLLATE "C"
LIMIT %(limit)s;

-- name: of_clusters
SELECT *
FROM cluster_patterns
WHERE run_id = %(run)s AND rank <= %(limit)s
  AND (%(words)s = '' OR strpos(' ' || pattern || ' ', ' ' || %(words)s || ' ') > 0)
ORDER BY cluster, kind, rank;
