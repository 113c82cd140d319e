-- A mention's public id: the one that the input gave, or else m1, m2 and so on through the paper.
CREATE OR REPLACE FUNCTION mention_name(given_id text, number integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(given_id, 'm' || (number + 1)::text);

-- One row for each place where a paper names an entity.
CREATE OR REPLACE VIEW mentions AS
SELECT c.name AS corpus,
       p.name AS paper,
       mention_name(m.given_id, m.number) AS mention,                     -- The mention's id within its paper.
       m.start_char,                                                      -- Where it starts, in characters from 0.
       m.end_char,                                                        -- The character after its last.
       substr(p.text, m.start_char + 1, m.end_char - m.start_char) AS text, -- The mention as it is written.
       e.name AS entity,                                                  -- The name of the entity.
       m.label,                                                           -- The label that the input gave it.
       substr(p.text, m.sentence_start + 1, m.sentence_end - m.sentence_start) AS sentence -- The sentence around it.
FROM mention m
JOIN paper p ON p.id = m.paper_id
JOIN corpus c ON c.id = p.corpus_id
LEFT JOIN entity e ON e.id = m.entity_id;

-- One row for each concept, less those that a user has hidden.
-- The score rises with the number of papers, with how often a paper comes back to it, and with its length in words.
CREATE OR REPLACE VIEW entities AS
SELECT c.name AS corpus,
       e.name AS entity,
       e.papers,   -- The number of papers that mention it.
       e.mentions, -- The number of its mentions.
       e.general,  -- Too general to be of interest, like "results" or "approach".
       CASE WHEN e.listed THEN 1 WHEN e.general THEN 0
            ELSE round((1 - 0.8 ^ least(100, ln(1 + e.papers) * e.mentions / e.papers
                                             * log(2, 1 + cardinality(string_to_array(e.name, ' ')))))::numeric, 3)
       END::real AS score, -- How likely it is to be a term of the field, from 0 to 1.
       e.listed,   -- In the list that was given with --terms.
       starts_with(e.key, 'paper:') AS unnamed_system, -- It stands for "our model" in a paper that gives that no name.
       e.id AS entity_id -- The store's own key of the entity.
FROM entity e
JOIN corpus c ON c.id = e.corpus_id
WHERE e.papers > 0 AND e.merged_into IS NULL AND NOT e.hidden;
