-- name: run
-- This run of the corpus, or its latest.
SELECT id, k FROM run WHERE corpus_id = %(corpus)s AND id = coalesce(%(run)s::numeric, id) ORDER BY id DESC LIMIT 1;

-- name: gold
-- Each labelled instance, with its cluster in a run: -1 if the run left it out.
SELECT g.labels, g.label, g.reversed,
       coalesce(l.merged_into, l.id) # p.corpus_id, coalesce(r.merged_into, r.id) # p.corpus_id,
       coalesce(m.cluster, -1), coalesce(m.reversed, false)
FROM paper p
CROSS JOIN LATERAL (
    SELECT least(head_mention, tail_mention) AS left_mention, greatest(head_mention, tail_mention) AS right_mention,
           count(DISTINCT label) AS labels, min(label) AS label, bool_and(head_mention > tail_mention) AS reversed
    FROM gold
    WHERE paper_id = p.id AND label IS NOT NULL AND head_mention <> tail_mention
    GROUP BY 1, 2) g
JOIN entity l ON l.id = (SELECT entity_id FROM mention WHERE paper_id = p.id AND number = g.left_mention)
JOIN entity r ON r.id = (SELECT entity_id FROM mention WHERE paper_id = p.id AND number = g.right_mention)
LEFT JOIN LATERAL (
    SELECT i.cluster, i.reversed
    FROM membership_block b,
         unnest(b.left_mentions, b.right_mentions, b.clusters, b.reversed) i (left_mention, right_mention, cluster, reversed)
    WHERE b.run_id = %(run)s AND b.paper_id = p.id
      AND (i.left_mention, i.right_mention) = (g.left_mention, g.right_mention)) m ON true
WHERE p.corpus_id = %(corpus)s AND p.annotation IS NOT NULL
ORDER BY p.name, g.left_mention, g.right_mention;

-- name: forget_scores
DELETE FROM evaluation WHERE run_id = %s AND measure = ANY (%s);

-- name: forget_comparison
DELETE FROM comparison WHERE run_id = %s AND other_run_id = %s AND measure = ANY (%s);

-- name: finished
-- The run that an experiment has already made with these settings, on these papers.
SELECT max(id)
FROM run
WHERE corpus_id = %(corpus)s AND representation = %(representation)s AND weight IS NOT DISTINCT FROM %(weight)s
  AND algorithm = %(algorithm)s AND k = %(k)s AND seed = %(seed)s AND details @> %(details)s;

-- name: scores
SELECT measure, value FROM evaluation WHERE run_id = %s;

-- name: p_values
SELECT measure, p_value FROM comparison WHERE run_id = %s AND other_run_id = %s;
