-- name: types
SELECT t.type_id, t.name, t.size, t.standard_type, t.patterns, e.head, e.tail, e.paper, e.sentence, e.head_start,
       e.head_end, e.tail_start, e.tail_end
FROM relation_types t
CROSS JOIN LATERAL best_relations(t.type_id, 1) e
WHERE t.corpus = %s
ORDER BY t.size DESC, t.name;

-- name: type
SELECT id AS type_id, name, (SELECT count(*) FROM relations WHERE type_id = %(type)s) AS size, standard_type, patterns
FROM relation_type
WHERE id = %(type)s;

-- name: commonest
SELECT {column} AS name, count(*) AS relations
FROM relations
WHERE type_id = %(type)s
GROUP BY name
ORDER BY relations DESC, name
LIMIT %(most)s;

-- name: examples
SELECT paper, year, head, tail, confidence, head_mention, tail_mention, sentence, head_start, head_end, tail_start, tail_end
FROM best_relations(%(type)s, %(most)s);

-- name: trend
SELECT concat_ws('–', first_year, nullif(last_year, first_year)) AS years, * FROM type_trend(%(type)s);

-- name: clusters
SELECT m.cluster, count(*) AS instances,
       ARRAY(SELECT pattern FROM cluster_patterns p
             WHERE p.run_id = %(run)s AND p.cluster = m.cluster AND kind = 'discriminating' AND rank <= 5
             ORDER BY rank) AS patterns
FROM memberships m
WHERE m.run_id = %(run)s
GROUP BY m.cluster
ORDER BY m.cluster;

-- name: entities
SELECT entity, papers, mentions, score, general
FROM entities
WHERE corpus = %(corpus)s AND (%(general)s OR NOT general)
  AND (strpos(lower(entity), lower(%(search)s)) > 0 OR entity_id = (SELECT find_entity(%(search)s, %(corpus)s)))
ORDER BY papers DESC, entity
LIMIT least(%(limit)s::numeric, 1e12);

-- name: behind
SELECT count(*)
FROM (SELECT id FROM paper WHERE corpus_id = %s
      EXCEPT SELECT paper_id FROM progress WHERE stage = %s OR error IS NOT NULL) unseen;
