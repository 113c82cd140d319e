-- name: find
SELECT id, name, kind, labels, symmetric_labels, detects, exclusive, corpora, partial_corpora, examples, settings, scores,
       version
FROM model
WHERE name = %s;

-- name: insert
-- The shipped model's row outlives its versions. No other row is overwritten.
INSERT INTO model (name, kind, labels, symmetric_labels, detects, exclusive, corpora, partial_corpora, examples, settings,
                   scores, version, weights)
VALUES (%(name)s, %(kind)s, %(labels)s, %(symmetric_labels)s, %(detects)s, %(exclusive)s, %(corpora)s,
        %(partial_corpora)s, %(examples)s, %(settings)s, %(scores)s, %(version)s, %(weights)b)
ON CONFLICT (name) DO UPDATE SET version = excluded.version WHERE model.weights IS NULL;

-- name: drop
WITH dropped AS (DELETE FROM model WHERE name = %s RETURNING id)
DELETE FROM progress WHERE stage IN (SELECT 'predict ' || id FROM dropped);

-- name: gold_papers
-- The annotated papers of a corpus, in an order that does not depend on when they were added.
SELECT id FROM paper WHERE corpus_id = %(corpus)s AND annotation IS NOT NULL ORDER BY name;

-- name: gold_couples
-- This query and typed_couples give: paper, head, tail, label or null, and whether the couple is known to be unrelated.
SELECT paper_id, head_mention, tail_mention, label, false FROM gold WHERE paper_id = ANY (%(papers)s::bigint[]);

-- name: typed_papers
-- A fixed sample of the papers that have relations, led by those in which a user has marked one as wrong.
SELECT p.id
FROM paper p
WHERE p.corpus_id = %(corpus)s AND EXISTS (SELECT FROM relation WHERE paper_id = p.id)
ORDER BY p.id NOT IN (SELECT paper_id FROM rejected_instances), md5(p.name)
LIMIT %(most)s;

-- name: typed_couples
-- A denied relation is left out: it has the words of its type, and a classifier has no label for denial.
SELECT r.paper_id,
       CASE WHEN r.reversed THEN r.right_mention ELSE r.left_mention END,
       CASE WHEN r.reversed THEN r.left_mention ELSE r.right_mention END,
       CASE WHEN NOT f.negated THEN f.type END,
       r.rejected
FROM relation r
LEFT JOIN (SELECT * FROM findings WHERE paper_id = ANY (%(papers)s::bigint[])) f
    ON (f.paper_id, f.left_number, f.right_number) = (r.paper_id, r.left_mention, r.right_mention)
WHERE r.paper_id = ANY (%(papers)s::bigint[]) AND (r.rejected OR f.type IS NOT NULL);

-- name: has_given
SELECT EXISTS (SELECT FROM gold JOIN paper p ON p.id = paper_id WHERE p.corpus_id = %s);

-- name: count_predictions
SELECT count(*) FROM prediction JOIN paper p ON p.id = paper_id WHERE p.corpus_id = %s AND model_id = %s;

-- name: last_couples
-- Whether a model's predictions for a corpus are of the given couples or of all. Null if there are none.
SELECT min(split_part(version, ' ', 1))
FROM progress JOIN paper p ON p.id = paper_id
WHERE p.corpus_id = %s AND stage = %s;

-- name: gold
SELECT paper_id, head_mention, tail_mention, g.label
FROM gold g JOIN paper p ON p.id = paper_id
WHERE p.corpus_id = %(corpus)s AND g.label IS NOT NULL;

-- name: predicted
-- The predictions that can be judged: those in annotated papers, less those for given couples that have no label.
SELECT x.paper_id, x.head_mention, x.tail_mention, x.label
FROM prediction x JOIN paper p ON p.id = x.paper_id
WHERE p.corpus_id = %(corpus)s AND x.model_id = %(model)s AND p.annotation IS NOT NULL
  AND (SELECT bool_and(g.label IS NULL)
       FROM gold g
       WHERE g.paper_id = x.paper_id
         AND (g.head_mention, g.tail_mention) IN ((x.head_mention, x.tail_mention), (x.tail_mention, x.head_mention))
      ) IS NOT TRUE;

-- name: keep_score
INSERT INTO model_score (model_id, corpus_id, couples, macro_f1, micro_f1, extraction_f1)
VALUES (%(model)s, %(corpus)s, %(couples)s, %(macro_f1)s, %(micro_f1)s, %(extraction_f1)s)
ON CONFLICT (model_id, corpus_id, couples) DO UPDATE
SET macro_f1 = excluded.macro_f1, micro_f1 = excluded.micro_f1, extraction_f1 = excluded.extraction_f1, created_at = now();

-- name: annotated_papers
-- Each paper's name and text, with its mentions and its relations as JSON arrays, for export. The relations are a
-- model's predictions; with no model, those that the paper came with, or for a raw paper the discovered ones.
SELECT p.name, p.text,
       (SELECT coalesce(json_agg(json_build_array(mention_name(given_id, number), start_char, end_char, label)
                                 ORDER BY number), '[]')
        FROM mention WHERE paper_id = p.id),
       (SELECT coalesce(json_agg(json_build_array(head, tail, label)
                                 ORDER BY least(head, tail), greatest(head, tail), label), '[]')
        FROM (SELECT head_mention, tail_mention, label FROM prediction WHERE paper_id = p.id AND model_id = %(model)s
              UNION ALL
              SELECT head_mention, tail_mention, label FROM gold WHERE paper_id = p.id AND %(model)s::int IS NULL
              UNION ALL
              SELECT CASE WHEN head_start < tail_start THEN left_number ELSE right_number END,
                     CASE WHEN head_start < tail_start THEN right_number ELSE left_number END, type
              FROM findings
              WHERE paper_id = p.id AND NOT negated AND p.annotation IS NULL AND %(model)s::int IS NULL
             ) r (head, tail, label))
FROM paper p
WHERE p.corpus_id = %(corpus)s
ORDER BY p.name;
