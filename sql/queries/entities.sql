-- name: queue_recount
INSERT INTO recount (corpus_id, entity_ids)
SELECT %s, array_agg(DISTINCT entity_id) FROM mention WHERE paper_id = ANY (%s::bigint[]) HAVING count(*) > 0;

-- name: forget_progress
-- Make these papers stale for every stage, and return those that any had seen.
WITH forgotten AS (DELETE FROM progress WHERE paper_id = ANY (%s::bigint[]) RETURNING paper_id)
SELECT DISTINCT paper_id FROM forgotten;

-- name: named
CREATE TEMP TABLE named (id bigint, key text, name text, general boolean, listed boolean, specificity real);

-- name: insert
-- New entities from the temporary table `named`. Every batch takes them in the order of their ids, so none deadlock.
INSERT INTO entity (id, corpus_id, key, name, general, listed, specificity)
SELECT id, %s, key, name, general, listed, specificity FROM named ORDER BY id
ON CONFLICT DO NOTHING;

-- name: reflag
-- After a change of terms or models, entities that are already there may be judged otherwise.
UPDATE entity e
SET general = n.general, listed = n.listed, specificity = n.specificity
FROM named n
WHERE e.id = n.id AND (e.general, e.listed, e.specificity) <> (n.general, n.listed, n.specificity);

-- name: take_queue
WITH taken AS (DELETE FROM recount WHERE corpus_id = %s RETURNING entity_ids)
INSERT INTO touched SELECT DISTINCT unnest(entity_ids) FROM taken;

-- name: recount
-- Bring the entities in the temporary table `touched` up to date.
INSERT INTO touched
SELECT merged_into FROM entity WHERE merged_into IS NOT NULL AND id IN (SELECT id FROM touched)
EXCEPT SELECT id FROM touched;

CREATE TEMP TABLE counted AS
SELECT t.id, count(DISTINCT m.paper_id) AS papers, count(m.paper_id) AS mentions,
       count(*) FILTER (WHERE m.end_char - m.start_char - length(m.spelling) IN (1, 2)) AS plurals,
       mode() WITHIN GROUP (ORDER BY m.spelling COLLATE "C" DESC) AS name
FROM touched t
LEFT JOIN mention m ON m.entity_id = t.id
GROUP BY t.id;

-- An entity that others are merged into counts their mentions too, and lends them its name.
UPDATE counted c
SET (papers, mentions) = (SELECT count(DISTINCT paper_id), count(*) FROM mention
                          WHERE entity_id = ANY (c.id || ARRAY(SELECT id FROM entity WHERE merged_into = c.id)))
WHERE c.id IN (SELECT merged_into FROM entity WHERE merged_into IS NOT NULL);

UPDATE entity e
SET papers = c.papers, mentions = c.mentions, plurals = c.plurals, name = coalesce(c.name, e.name)
FROM counted c
WHERE e.id = c.id
  AND (e.papers, e.mentions, e.plurals, e.name) <> (c.papers, c.mentions, c.plurals, coalesce(c.name, e.name));

UPDATE entity e SET name = target.name FROM entity target WHERE target.id = e.merged_into AND target.name <> e.name;

DELETE FROM entity e
WHERE id IN (SELECT id FROM counted WHERE mentions = 0)
  AND NOT EXISTS (SELECT FROM decision WHERE e.id IN (entity_id, other_entity_id));

DROP TABLE counted;
