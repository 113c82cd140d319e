-- name: present
SELECT id, found_name, centroid, reach, wordings
FROM relation_type
WHERE corpus_id = %s AND centroid IS NOT NULL
ORDER BY id;

-- name: found
-- The types that discovery has found, in any run, as against those that a split made.
SELECT id, found_name, wordings FROM relation_type WHERE corpus_id = %s AND reach IS NOT NULL;

-- name: insert
INSERT INTO relation_type (corpus_id, name, found_name) VALUES (%(corpus)s, %(name)s, %(name)s) RETURNING id;

-- name: delete_relations
DELETE FROM relation WHERE type_id IN (SELECT id FROM relation_type WHERE corpus_id = %s);

-- name: delete_unused
-- A type that the published run did not find stays if a later run could find it by its predicates, or if it is curated.
DELETE FROM relation_type t
WHERE corpus_id = %s AND centroid IS NULL AND wordings = '{}'
  AND NOT EXISTS (SELECT FROM decision WHERE t.id IN (type_id, other_type_id));

-- name: create_proposed
-- Where relations are about to go.
CREATE TEMP TABLE proposed (paper_id bigint, left_mention int, right_mention int, reversed boolean, place int);

-- name: shared
SELECT p.place, r.found_type_id, count(*)
FROM proposed p
JOIN relation r USING (paper_id, left_mention, right_mention)
JOIN relation_type t ON t.id = r.found_type_id
WHERE p.reversed = r.found_reversed AND t.wordings = '{}'
GROUP BY p.place, r.found_type_id;

-- name: insert_relations
-- From the temporary table `typed`.
INSERT INTO relation (paper_id, left_mention, right_mention, type_id, reversed, found_type_id, found_reversed, confidence,
                      wording, head_entity_id, tail_entity_id, negated, hedged, rejected)
SELECT t.*,
       CASE WHEN t.reversed THEN r.entity_id ELSE l.entity_id END,
       CASE WHEN t.reversed THEN l.entity_id ELSE r.entity_id END,
       coalesce(s.negated, false), coalesce(s.hedged, false),
       (t.paper_id, t.left_mention, t.right_mention) IN (SELECT * FROM rejected_instances)
FROM typed t
JOIN mention l ON (l.paper_id, l.number) = (t.paper_id, t.left_mention)
JOIN mention r ON (r.paper_id, r.number) = (t.paper_id, t.right_mention)
LEFT JOIN statement s ON (s.paper_id, s.left_mention, s.right_mention) = (t.paper_id, t.left_mention, t.right_mention)
ORDER BY t.paper_id, t.left_mention, t.right_mention;

-- name: sample_sequences
-- The sequences of a sample of each type's relations. It does not depend on the order in which papers were added.
SELECT r.type_id, coalesce(s.sequence, r.wording)
FROM (SELECT r.*
      FROM relation r
      JOIN paper p ON p.id = r.paper_id
      WHERE p.corpus_id = %(corpus)s AND NOT r.negated
      ORDER BY row_number() OVER (PARTITION BY r.type_id ORDER BY p.fingerprint, r.left_mention, r.right_mention), r.type_id
      LIMIT %(size)s) r
LEFT JOIN statement s USING (paper_id, left_mention, right_mention);

-- name: find_standard
-- A type falls under the standard type, and the direction, that most of its relations have. COMPARE has no direction.
UPDATE relation_type t
SET (standard_type, standard_reversed) = (
    SELECT standard_type, backwards
    FROM (SELECT s.standard_type, s.standard_type <> 'COMPARE' AND s.standard_reversed <> r.reversed AS backwards,
                 sum(s.standard_confidence) / sum(count(*)) OVER () AS share
          FROM relation r
          JOIN statement s USING (paper_id, left_mention, right_mention)
          WHERE r.type_id = t.id
          GROUP BY 1, 2) votes
    WHERE share > 0.5)
WHERE corpus_id = %(corpus)s AND (%(only)s::int[] IS NULL OR id = ANY (%(only)s::int[]));
