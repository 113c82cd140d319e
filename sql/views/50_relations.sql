-- The instances that a user has marked as wrong, by the store's own keys.
CREATE OR REPLACE VIEW rejected_instances AS
SELECT d.paper_id,
       l.number AS left_number, -- The store's own key of the left mention, within the paper.
       r.number AS right_number -- The store's own key of the right mention, within the paper.
FROM decision d
JOIN mention l ON l.paper_id = d.paper_id
JOIN mention r ON r.paper_id = d.paper_id
WHERE d.action = 'reject'
  AND d.details -> 'places' = jsonb_build_array(l.start_char, l.end_char, r.start_char, r.end_char);

-- Every relation, whether its sentence affirms or denies it, less what a user has hidden or marked as wrong.
-- It also has the store's own keys. Joins to columns that a query does not read cost nothing.
CREATE OR REPLACE VIEW findings AS
SELECT c.name AS corpus,
       p.name AS paper,
       p.year,
       he.name AS head, -- The entity of which the relation is said.
       t.name AS type,  -- The name of the relation type, which reads between head and tail.
       te.name AS tail, -- The other entity.
       r.type_id,       -- The lasting id of the relation type.
       r.confidence,    -- From 0 to 1: the higher, the likelier that the sentence says so.
       mention_name(hm.given_id, hm.number) AS head_mention,
       mention_name(tm.given_id, tm.number) AS tail_mention,
       substr(p.text, hm.sentence_start + 1, hm.sentence_end - hm.sentence_start) AS sentence, -- The evidence.
       r.wording,       -- The sentence's own predicate, or else the words between the mentions.
       r.negated,
       r.hedged,
       s.standard_type, -- USAGE, RESULT, MODEL-FEATURE, PART_WHOLE, TOPIC or COMPARE.
       s.standard_reversed <> r.reversed AS standard_reversed, -- The standard type runs from the tail to the head.
       s.standard_confidence, -- How sure the standard classifier is, from 0 to 1.
       hm.start_char - hm.sentence_start AS head_start, -- Where the head starts in the sentence, from 0.
       hm.end_char - hm.sentence_start AS head_end,     -- The character after the head, in the sentence.
       tm.start_char - hm.sentence_start AS tail_start, -- Where the tail starts in the sentence, from 0.
       tm.end_char - hm.sentence_start AS tail_end,     -- The character after the tail, in the sentence.
       hm.sentence_start, -- Where the sentence starts in the paper's text.
       p.venue,
       r.paper_id,
       r.head_entity_id, -- The store's own key of the head, before any merge.
       r.tail_entity_id, -- The store's own key of the tail, before any merge.
       r.left_mention AS left_number,
       r.right_mention AS right_number
FROM relation r
JOIN relation_type t ON t.id = r.type_id
JOIN corpus c ON c.id = t.corpus_id
LEFT JOIN paper p ON p.id = r.paper_id
LEFT JOIN entity he ON he.id = r.head_entity_id
LEFT JOIN entity te ON te.id = r.tail_entity_id
LEFT JOIN mention hm ON hm.paper_id = r.paper_id AND hm.number = CASE WHEN r.reversed THEN r.right_mention ELSE r.left_mention END
LEFT JOIN mention tm ON tm.paper_id = r.paper_id AND tm.number = CASE WHEN r.reversed THEN r.left_mention ELSE r.right_mention END
LEFT JOIN statement s ON (s.paper_id, s.left_mention, s.right_mention) = (r.paper_id, r.left_mention, r.right_mention)
WHERE NOT t.hidden AND NOT r.rejected
  AND r.head_entity_id NOT IN (SELECT id FROM entity WHERE hidden)
  AND r.tail_entity_id NOT IN (SELECT id FROM entity WHERE hidden)
  -- Two entities that a user has merged stand in no relation. As a null test, it tells the planner that few rows go.
  AND nullif((r.head_entity_id, r.tail_entity_id) IN (
          SELECT one, other
          FROM (SELECT merged_into || array_agg(id) AS ids FROM entity WHERE merged_into IS NOT NULL GROUP BY merged_into) merged,
               unnest(ids) one, unnest(ids) other), true) IS NOT NULL;

-- One row for each sentence's claim that a head stands in a relation to a tail. Denials are in negated_relations.
CREATE OR REPLACE VIEW relations AS
SELECT corpus, paper, year, head, type, tail, type_id, confidence, head_mention, tail_mention, sentence, wording, hedged,
       standard_type, standard_reversed
FROM findings
WHERE NOT negated;

-- One row for each sentence that denies a relation, as in "A does not improve B".
CREATE OR REPLACE VIEW negated_relations AS
SELECT corpus, paper, year, head, type, tail, type_id, confidence, head_mention, tail_mention, sentence, wording, hedged,
       standard_type, standard_reversed
FROM findings
WHERE negated;

-- One row for all relations with the same head, type and tail.
CREATE OR REPLACE VIEW facts AS
SELECT corpus, head, type, tail, type_id,
       count(DISTINCT paper_id) AS papers, -- The number of papers that state it.
       min(year) AS first_year,
       max(year) AS last_year,
       max(confidence) AS confidence       -- That of its surest relation.
FROM findings
WHERE NOT negated
GROUP BY corpus, head, type, tail, type_id;

-- One row for each relation type that has relations and is not hidden.
CREATE OR REPLACE VIEW relation_types AS
SELECT f.corpus,
       f.type_id,
       t.name,          -- A phrase that reads between head and tail.
       f.size,          -- The number of its relations.
       t.patterns,      -- Its characteristic patterns, best first.
       t.standard_type, -- The standard type that most of its relations fall under. Null for one of the field's own.
       t.standard_reversed
FROM (SELECT corpus, type_id, count(*) AS size FROM relations GROUP BY corpus, type_id) f
JOIN relation_type t ON t.id = f.type_id;

-- One row for each act of curation that is in force.
CREATE OR REPLACE VIEW decisions AS
SELECT c.name AS corpus,
       d.id AS decision_id, -- What `relstore undo` takes.
       d.action,            -- The kind of decision.
       d.summary,           -- What was decided.
       d.created_at
FROM decision d
JOIN corpus c ON c.id = d.corpus_id;

-- A type's best examples: among its surest relations, those with short sentences that are worded as it is named.
CREATE OR REPLACE FUNCTION best_relations(of_type integer, most integer DEFAULT 10) RETURNS SETOF findings
-- Planning takes longer than running, so the plan is kept. It must walk the index, whatever `most` is.
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_hashjoin = off SET enable_mergejoin = off SET enable_bitmapscan = off AS $$
BEGIN
    RETURN QUERY
    SELECT f.*
    -- Keys first: all relations that tie for the last place are read, and a stock sentence may make hundreds.
    FROM (SELECT paper_id, left_number, right_number FROM findings
          WHERE type_id = of_type AND NOT negated
          ORDER BY confidence DESC, paper, left_number, right_number
          LIMIT 20 + 3 * most) k,
         LATERAL (SELECT * FROM findings
                  WHERE (paper_id, left_number, right_number) = (k.paper_id, k.left_number, k.right_number) OFFSET 0) f
    ORDER BY hedged, confidence - abs(length(sentence) - 80) / 1000.0 + (wording = type)::int / 10.0 DESC, paper, f.left_number
    LIMIT most;
END
$$;
