-- One row for each classifier. The shipped one, standard, appears once it has been listed or used.
CREATE OR REPLACE VIEW models AS
SELECT name AS model,    -- The model's name.
       kind,             -- ensemble, fast, accurate or standard.
       labels,           -- What it can predict.
       symmetric_labels, -- The labels that have no direction.
       corpora,          -- The fully annotated corpora that it learnt from.
       partial_corpora,  -- The corpora of which it learnt only the labelled couples.
       examples,         -- The number of labelled couples that it learnt from.
       detects,          -- It can decide which couples are related.
       exclusive,        -- It puts a mention in one relation at most, as its training corpora do.
       settings,         -- The choices that it was trained with.
       scores,           -- What training measured by cross-validation.
       created_at
FROM model;

-- One row for each couple that a model has labelled.
CREATE OR REPLACE VIEW predictions AS
SELECT c.name AS corpus,
       m.name AS model,                                    -- The model's name.
       p.name AS paper,
       mention_name(h.given_id, h.number) AS head_mention,
       mention_name(t.given_id, t.number) AS tail_mention,
       x.label,                                            -- The predicted label.
       x.confidence,                                       -- How sure the model is, from 0 to 1.
       he.name AS head,
       te.name AS tail,
       substr(p.text, least(h.sentence_start, t.sentence_start) + 1,
              greatest(h.sentence_end, t.sentence_end) - least(h.sentence_start, t.sentence_start))
           AS sentence                                     -- The sentence or sentences that hold both mentions.
FROM prediction x
JOIN model m ON m.id = x.model_id
JOIN paper p ON p.id = x.paper_id
JOIN corpus c ON c.id = p.corpus_id
JOIN mention h ON (h.paper_id, h.number) = (x.paper_id, x.head_mention)
JOIN mention t ON (t.paper_id, t.number) = (x.paper_id, x.tail_mention)
LEFT JOIN entity he ON he.id = h.entity_id
LEFT JOIN entity te ON te.id = t.entity_id;

-- The latest result of `relstore score` for each model, corpus and choice of couples.
CREATE OR REPLACE VIEW model_scores AS
SELECT c.name AS corpus,
       m.name AS model, -- The model's name.
       s.couples,       -- Whether the given couples were predicted, or all.
       s.macro_f1,      -- The F1 of the mean precision and mean recall over the labels, as a fraction.
       s.micro_f1,      -- The F1 over all relations.
       s.extraction_f1, -- The F1 of finding related couples, whatever their label and direction.
       s.created_at
FROM model_score s
JOIN model m ON m.id = s.model_id
JOIN corpus c ON c.id = s.corpus_id;
