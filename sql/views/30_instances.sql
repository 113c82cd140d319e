-- One row for each place where two mentions stand near each other in a sentence, and for each given couple.
CREATE OR REPLACE VIEW instances AS
SELECT c.name AS corpus,
       p.name AS paper,
       mention_name(l.given_id, l.number) AS left_mention,  -- The mention that comes first in the text.
       mention_name(r.given_id, r.number) AS right_mention, -- The mention that comes second.
       le.name AS left_entity,                              -- The entity that comes first in the text.
       re.name AS right_entity,                             -- The entity that comes second.
       i.distance,                                          -- The number of words and punctuation marks between them.
       CASE WHEN i.distance <= 8 THEN coalesce(i.sequence, '') END AS sequence, -- Those words, if there are 8 at most.
       s.related,                                           -- How surely the sentence relates the two, or null if it does not.
       s.predicate,                                         -- What it states of them, such as "outperforms".
       coalesce(s.negated, false) AS negated,               -- The sentence denies the relation.
       coalesce(s.hedged, false) AS hedged                  -- The sentence only suggests or asks about the relation.
FROM instance_block b
JOIN paper p ON p.id = b.paper_id
JOIN corpus c ON c.id = p.corpus_id
CROSS JOIN LATERAL unnest(b.left_mentions, b.right_mentions, b.distances,
                          CASE WHEN b.sequences <> '' THEN string_to_array(b.sequences, E'\n') END)
    i (left_mention, right_mention, distance, sequence)
LEFT JOIN mention l ON (l.paper_id, l.number) = (b.paper_id, i.left_mention)
LEFT JOIN mention r ON (r.paper_id, r.number) = (b.paper_id, i.right_mention)
LEFT JOIN entity le ON le.id = l.entity_id
LEFT JOIN entity re ON re.id = r.entity_id
LEFT JOIN statement s ON (s.paper_id, s.left_mention, s.right_mention) = (b.paper_id, i.left_mention, i.right_mention);

-- One row for each ordered pair of entities that has an instance.
CREATE OR REPLACE VIEW couples AS
SELECT corpus, left_entity, right_entity,
       count(*) AS instances -- The number of instances.
FROM instances
GROUP BY corpus, left_entity, right_entity;

-- One row for each distinct run of 1 to 8 words between two mentions.
CREATE OR REPLACE VIEW sequences AS
SELECT corpus,
       sequence, -- The words in lower case, joined by spaces.
       count(*) AS instances
FROM instances
WHERE sequence <> ''
GROUP BY corpus, sequence;

-- The couples that annotated papers came with, once for each label.
CREATE OR REPLACE VIEW gold_labels AS
SELECT c.name AS corpus,
       p.name AS paper,
       mention_name(h.given_id, h.number) AS head_mention, -- The mention that is the head.
       mention_name(t.given_id, t.number) AS tail_mention, -- The mention that is the tail.
       g.label                                             -- The couple's label, or null.
FROM gold g
JOIN paper p ON p.id = g.paper_id
JOIN corpus c ON c.id = p.corpus_id
JOIN mention h ON (h.paper_id, h.number) = (g.paper_id, g.head_mention)
JOIN mention t ON (t.paper_id, t.number) = (g.paper_id, g.tail_mention);
