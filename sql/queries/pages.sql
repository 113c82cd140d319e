-- name: totals
SELECT count(*) AS papers, min(year) AS first_year, max(year) AS last_year FROM paper WHERE corpus_id = %(corpus_id)s;

-- name: types
SELECT t.type_id, t.name, t.size, t.patterns, m.meaning, (SELECT centroid FROM relation_type WHERE id = t.type_id) AS centroid
FROM relation_types t
JOIN type_meanings m USING (type_id)
WHERE t.corpus = %(corpus)s
ORDER BY t.size DESC, t.name;

-- name: entities
SELECT name AS entity, papers
FROM commonest_entities(%(corpus_id)s, 1000) e
WHERE interest(e) = 1
ORDER BY papers DESC, name
LIMIT 28;

-- name: named
SELECT name AS entity, papers
FROM entity
WHERE id = (SELECT coalesce(find_entity(%(words)s, %(corpus)s), find_entity(nullif(%(key)s, lower(%(words)s)), %(corpus)s)));

-- name: found_types
SELECT type_id, type AS name FROM type_meanings WHERE corpus = %(corpus)s AND strpos(lower(type), lower(%(words)s)) > 0 ORDER BY type;

-- name: found_papers
SELECT name AS paper, title, year
FROM paper
WHERE corpus_id = %(corpus_id)s AND (name = %(words)s OR doi = lower(%(words)s) OR strpos(lower(title COLLATE "C"), lower(%(words)s COLLATE "C")) > 0)
ORDER BY year DESC, name DESC
LIMIT 10;

-- name: found_sentences
SELECT quote(f) FROM search_evidence(%(words)s, %(corpus)s, 20) f;

-- name: type
-- The type, with its commonest wordings, heads and tails.
WITH found AS MATERIALIZED (SELECT wording, head_entity_id, tail_entity_id FROM findings WHERE type_id = %(type)s AND NOT negated),
ends AS (
    SELECT side, name, sum(relations) AS relations
    FROM ((SELECT 'head' AS side, head_entity_id AS id, count(*) AS relations FROM found GROUP BY 2 ORDER BY 3 DESC, 2 LIMIT 100)
          UNION ALL
          (SELECT 'tail', tail_entity_id, count(*) FROM found GROUP BY 2 ORDER BY 3 DESC, 2 LIMIT 100)) common
    JOIN entity USING (id)
    GROUP BY side, name)
SELECT id AS type_id, name, standard_type, patterns, (SELECT count(*) FROM found) AS size,
       (SELECT json_agg(w) FROM (SELECT wording AS name, count(*) AS relations FROM found GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 8) w) AS wordings,
       (SELECT json_agg(e) FROM (SELECT * FROM ends WHERE side = 'head' ORDER BY relations DESC, name LIMIT 8) e) AS heads,
       (SELECT json_agg(e) FROM (SELECT * FROM ends WHERE side = 'tail' ORDER BY relations DESC, name LIMIT 8) e) AS tails
FROM relation_type
WHERE id = %(type)s;

-- name: type_examples
SELECT quote(f) FROM best_relations(%(type)s::int, 14) f;

-- name: type_trend
SELECT * FROM type_trend(%(type)s::int);

-- name: type_others
SELECT type_id, type AS name FROM type_meanings WHERE corpus = %(corpus)s AND type_id <> %(type)s ORDER BY type;

-- name: paper
SELECT id, name AS paper, title, text, year, venue, doi, authors FROM paper WHERE corpus_id = %(corpus_id)s AND name = %(paper)s;

-- name: paper_mentions
SELECT mention_name(m.given_id, m.number) AS mention, m.start_char, m.end_char, e.name AS entity
FROM mention m
JOIN entity e ON e.id = m.entity_id
WHERE m.paper_id = %(paper_id)s AND NOT e.hidden AND NOT e.general
ORDER BY m.start_char, m.end_char DESC, m.number;

-- name: paper_relations
SELECT paper, head, CASE WHEN negated THEN denial_of(f.type) ELSE f.type END AS type, tail, type_id, meaning, hedged, confidence,
       head_mention, tail_mention
FROM findings f
JOIN type_meanings USING (type_id)
WHERE paper_id = %(paper_id)s
ORDER BY left_number, right_number;

-- name: paper_links
-- The first five papers of each link.
SELECT ARRAY[link, about] AS reason, other_paper AS paper, title, year, papers
FROM (SELECT *, row_number() OVER (same ORDER BY ordinality) AS place, count(*) OVER same AS papers
      FROM paper_links(%(paper)s, %(corpus)s) WITH ORDINALITY
      WINDOW same AS (PARTITION BY link, about)) linked
WHERE place <= 5
ORDER BY ordinality;

-- name: between
WITH ends AS MATERIALIZED (
    SELECT ARRAY(SELECT entity_id FROM entity e, folded_into(e) WHERE e.id = (SELECT find_entity(%(one)s, %(corpus)s))) AS one,
           ARRAY(SELECT entity_id FROM entity e, folded_into(e) WHERE e.id = (SELECT find_entity(%(two)s, %(corpus)s))) AS two)
SELECT quote FROM ends, evidence_between(one, two, 100) quote;

-- name: paths
SELECT * FROM paths(%(one)s, %(two)s, %(corpus)s, 8);

-- name: decisions
SELECT * FROM decisions WHERE corpus = %s ORDER BY decision_id DESC;

-- name: commonest
SELECT name FROM commonest_entities(%s, 1000) WHERE NOT general ORDER BY papers DESC, name LIMIT %s;
