-- name: batch
-- The text and the mentions of each of these papers.
SELECT p.id, p.text, m.*
FROM unnest(%s::bigint[]) WITH ORDINALITY wanted (id, place)
JOIN paper p USING (id)
CROSS JOIN LATERAL (SELECT count(*),
                           array_send(coalesce(array_agg(start_char ORDER BY number), '{}')),
                           array_send(coalesce(array_agg(end_char ORDER BY number), '{}'))
                    FROM mention WHERE paper_id = p.id) m (count, starts, ends)
ORDER BY wanted.place;

-- name: entities
-- The entity of each mention of each of these papers.
SELECT m.*
FROM unnest(%s::bigint[]) WITH ORDINALITY wanted (id, place)
CROSS JOIN LATERAL (SELECT count(*),
                           array_send(coalesce(array_agg(coalesce(e.merged_into, m.entity_id) ORDER BY m.number), '{}'))
                    FROM mention m
                    LEFT JOIN entity e ON e.id = m.entity_id AND e.merged_into IS NOT NULL
                    WHERE m.paper_id = wanted.id) m
ORDER BY wanted.place;

-- name: all
-- This query and the next two give a row for each paper: id, count, left and right mentions, sequences, and more.
SELECT p.id, cardinality(b.distances), array_send(b.left_mentions), array_send(b.right_mentions), b.sequences,
       array_send(b.distances)
FROM paper p
JOIN instance_block b ON b.paper_id = p.id
WHERE p.corpus_id = %(corpus)s AND (%(papers)s::bigint[] IS NULL OR p.id = ANY (%(papers)s::bigint[]))
  AND cardinality(b.distances) > 0
ORDER BY p.name;

-- name: given
SELECT p.id, i.*
FROM paper p
CROSS JOIN LATERAL (
    SELECT count(*), array_send(array_agg(left_mention)), array_send(array_agg(right_mention)),
           string_agg(coalesce(sequence, ''), E'\n')
    FROM (SELECT i.*
          FROM instance_block b,
               unnest(b.left_mentions, b.right_mentions, string_to_array(b.sequences, E'\n'))
                   i (left_mention, right_mention, sequence)
          WHERE b.paper_id = p.id
            AND (left_mention, right_mention) IN (SELECT least(head_mention, tail_mention),
                                                         greatest(head_mention, tail_mention)
                                                  FROM gold WHERE paper_id = p.id)
          ORDER BY left_mention, right_mention) ordered
    HAVING count(*) > 0) i (count, lefts, rights, sequences)
WHERE p.corpus_id = %(corpus)s AND (%(papers)s::bigint[] IS NULL OR p.id = ANY (%(papers)s::bigint[]))
  AND p.annotation IS NOT NULL
ORDER BY p.name;

-- name: related
SELECT p.id, s.*
FROM paper p
CROSS JOIN LATERAL (
    SELECT count(*), array_send(array_agg(left_mention)), array_send(array_agg(right_mention)),
           string_agg(sequence, E'\n'), string_agg(predicate, E'\n'), array_send(array_agg(related)),
           array_send(array_agg(reversed)), array_send(array_agg(negated)), array_send(array_agg(hedged))
    FROM (SELECT * FROM statement WHERE paper_id = p.id ORDER BY left_mention, right_mention) ordered
    HAVING count(*) > 0) s (count, lefts, rights, sequences, predicates, related, reversed, negated, hedged)
WHERE p.corpus_id = %(corpus)s AND (%(papers)s::bigint[] IS NULL OR p.id = ANY (%(papers)s::bigint[]))
ORDER BY p.name;
