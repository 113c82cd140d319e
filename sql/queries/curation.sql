-- name: decisions
SELECT id, action, coalesce(type_id, entity_id), coalesce(other_type_id, other_entity_id), details
FROM decision
WHERE corpus_id = %s
ORDER BY id;

-- name: insert
INSERT INTO decision (corpus_id, action, summary, details, type_id, other_type_id, entity_id, other_entity_id, paper_id)
VALUES (%(corpus)s, %(action)s, %(summary)s, %(details)s, %(type_id)s, %(other_type_id)s, %(entity_id)s,
        %(other_entity_id)s, %(paper_id)s)
RETURNING id;

-- name: take_back
DELETE FROM decision
WHERE corpus_id = %(corpus)s AND id = coalesce(%(id)s::numeric, (SELECT max(id) FROM decision WHERE corpus_id = %(corpus)s))
RETURNING action, summary, type_id, other_type_id, entity_id, other_entity_id, paper_id;

-- name: find_type
-- An exact name goes before one in another case.
SELECT id, name, hidden, merged_into
FROM relation_type t
WHERE corpus_id = %(corpus)s AND lower(%(which)s) IN (id::text, lower(name))
  AND (merged_into IS NOT NULL OR centroid IS NOT NULL OR EXISTS (SELECT FROM relation WHERE type_id = t.id))
ORDER BY name <> %(which)s, id
LIMIT 1;

-- name: types
-- Each type's name before curation, and whether it is one that only an earlier run found.
SELECT id, found_name, centroid IS NULL AND reach IS NOT NULL FROM relation_type WHERE corpus_id = %s;

-- name: name_owner
SELECT id
FROM relation_type t
WHERE corpus_id = %s AND name = %s AND EXISTS (SELECT FROM relation WHERE type_id = t.id);

-- name: find_entity
-- An exact name goes before a variant, and that before an abbreviation.
SELECT coalesce(merged_into, id), name
FROM entity
WHERE corpus_id = %(corpus)s AND (name = %(name)s OR id IN (%(id)s, (SELECT find_entity(%(name)s, %(corpus_name)s))))
ORDER BY name <> %(name)s, id <> %(id)s, papers DESC
LIMIT 1;

-- name: reset_entities
-- Clear the curation of all entities, and queue them and the given ones for a recount.
WITH cleared AS (
    UPDATE entity e SET merged_into = NULL, hidden = false
    FROM entity before
    WHERE before.id = e.id AND e.corpus_id = %(corpus)s AND (e.merged_into IS NOT NULL OR e.hidden)
    RETURNING e.id, before.merged_into)
INSERT INTO recount (corpus_id, entity_ids)
SELECT %(corpus)s, %(ids)s::bigint[] || array_agg(id) || array_remove(array_agg(merged_into), NULL) FROM cleared;

-- name: members
SELECT r.paper_id, r.left_mention, r.right_mention, r.found_type_id, r.type_id, r.found_reversed, r.reversed, r.wording,
       tail.name
FROM relation r
JOIN paper p ON p.id = r.paper_id
JOIN entity tail ON tail.id = r.tail_entity_id
WHERE r.type_id = ANY (%s::int[])
ORDER BY p.name, r.left_mention, r.right_mention;

-- name: reads_backwards
-- Whether the subject of this predicate is usually the tail of this type.
SELECT avg((s.reversed <> r.reversed)::int) > 0.5
FROM relation r
JOIN statement s USING (paper_id, left_mention, right_mention)
WHERE r.type_id = %(type)s AND r.wording = %(wording)s;

-- name: move
-- Give relations the types and directions in the temporary table `proposed`.
UPDATE relation r
SET type_id = p.place, reversed = p.reversed,
    head_entity_id = CASE WHEN p.reversed = r.reversed THEN r.head_entity_id ELSE r.tail_entity_id END,
    tail_entity_id = CASE WHEN p.reversed = r.reversed THEN r.tail_entity_id ELSE r.head_entity_id END
FROM proposed p
WHERE (r.paper_id, r.left_mention, r.right_mention) = (p.paper_id, p.left_mention, p.right_mention);

DROP TABLE proposed;

-- name: find_relation
SELECT f.paper_id, concat_ws(' ', f.head, f.type, f.tail), l.start_char, l.end_char, r.start_char, r.end_char
FROM findings f
JOIN mention l ON (l.paper_id, l.number) = (f.paper_id, f.left_number)
JOIN mention r ON (r.paper_id, r.number) = (f.paper_id, f.right_number)
WHERE (f.corpus, f.paper, f.head_mention, f.tail_mention) = (%(corpus)s, %(paper)s, %(head)s, %(tail)s);

-- name: mark_rejected
UPDATE relation
SET rejected = (paper_id, left_mention, right_mention) IN (SELECT * FROM rejected_instances)
WHERE paper_id = %s;
