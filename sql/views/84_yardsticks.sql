-- What a topic is measured by and tried on. Papers seldom say so of the topic itself ("our model gains two points"), so
-- these count the topic's papers that mention a yardstick.

-- Up to three sentences from these papers that mention one of these entities. Those that also name the topic come first.
CREATE OR REPLACE FUNCTION mention_quotes(entity_ids bigint[], paper_ids bigint[], topic_terms jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN (
        SELECT jsonb_agg(jsonb_build_object('paper', name, 'year', year, 'sentence', substr(text, sentence_start + 1, length),
                                            'tail_start', start_char - sentence_start, 'tail_end', end_char - sentence_start) ORDER BY cost, name)
        FROM (SELECT p.*, m.*
              FROM unnest(paper_ids) wanted,
                   LATERAL (SELECT sentence_start, sentence_end - sentence_start AS length, start_char, end_char,
                                   abs(sentence_end - sentence_start - 130)
                                   - 200 * EXISTS (SELECT FROM mention o WHERE o.paper_id = wanted AND o.sentence_start = m.sentence_start
                                                                           AND topic_terms ? o.entity_id::text OFFSET 0)::int AS cost
                            FROM mention m WHERE paper_id = wanted AND entity_id + 0 = ANY (entity_ids)
                            ORDER BY cost, number LIMIT 1) m,
                   LATERAL (SELECT name, year, text FROM paper WHERE id = wanted OFFSET 0) p
              ORDER BY cost, p.name
              LIMIT 3) best);
END $$;

-- Of some entities, given as names by id, those that belong to a topic: two or more of its papers mention them, and that
-- share is a fifth, or twice that of the other papers.
CREATE OR REPLACE FUNCTION typical_of(t topic, names jsonb, most integer) RETURNS TABLE (entity text, papers integer, evidence jsonb)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    ids bigint[] := ARRAY(SELECT id::bigint FROM jsonb_object_keys(names) id WHERE NOT t.terms ? id);
    whole integer := (SELECT count(*) FROM paper WHERE corpus_id = t.corpus_id);
BEGIN
    RETURN QUERY
    WITH counted AS MATERIALIZED (
        SELECT name, count(*) AS everywhere, array_agg(paper_id) FILTER (WHERE paper_id = ANY (t.paper_ids)) AS paper_ids
        FROM (SELECT DISTINCT names ->> entity_id::text AS name, paper_id FROM mention WHERE entity_id = ANY (ids)) seen
        GROUP BY name)
    SELECT name, cardinality(paper_ids),
           mention_quotes(ARRAY(SELECT key::bigint FROM jsonb_each_text(names) WHERE value = name),
                          ARRAY(SELECT id FROM unnest(t.paper_ids) id WHERE id IN (SELECT unnest(paper_ids)) LIMIT 8), t.terms)
    FROM (SELECT * FROM counted
          WHERE cardinality(paper_ids) >= 2
            AND (t.entity IS NULL OR cardinality(paper_ids)::float8 / cardinality(t.paper_ids)
                                     >= least(0.2, 2.0 * (everywhere - cardinality(paper_ids)) / nullif(whole - cardinality(t.paper_ids), 0)))
          ORDER BY cardinality(paper_ids) DESC, name
          LIMIT most) kept;
END $$;

-- A measure is what English calls one: "X score", "X rate" and the like, a name X that papers often write as "X score",
-- or a name that they call a kind of metric.
CREATE OR REPLACE FUNCTION measures_of(t topic, most integer DEFAULT 8) RETURNS TABLE (entity text, papers integer, evidence jsonb)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    WITH called AS MATERIALIZED (
        SELECT * FROM (SELECT id, name, papers, key, general, split_part(key, ' ', -1) AS noun FROM commonest_entities(t.corpus_id, 4000)) c
        WHERE noun IN ('score', 'rate', 'index', 'scale', 'ratio', 'measure', 'coefficient', 'accuracy', 'concentration', 'point', 'metric')),
    measures (id, name, preferred) AS (
        SELECT id, name, false FROM called WHERE NOT general AND noun NOT IN ('point', 'metric')
        UNION ALL
        SELECT unnest(ARRAY[c.id, bare.id]), bare.name, true
        FROM called c, LATERAL (SELECT * FROM entity WHERE corpus_id = t.corpus_id
                                AND reverse(key) COLLATE "C" = reverse(left(c.key, -length(noun) - 1)) OFFSET 0) bare
        WHERE noun IN ('score', 'point', 'metric') AND bare.name ~ '^[[:upper:]]\S*$' AND NOT bare.hidden AND bare.papers <= 10 * c.papers
        UNION ALL
        SELECT e.id, e.name, false
        FROM (SELECT head_entity_id, count(*) AS said
              FROM called c, LATERAL (SELECT head_entity_id, type_id FROM findings WHERE tail_entity_id = c.id AND NOT negated OFFSET 0) f
              WHERE noun IN ('metric', 'measure') AND type_id = ANY (ARRAY(SELECT type_id FROM type_meanings WHERE meaning = 'kind'))
              GROUP BY 1) kinds,
             LATERAL (SELECT * FROM entity WHERE id = head_entity_id OFFSET 0) e
        WHERE e.name ~ '^\S*[[:upper:]]\S*$' AND e.papers <= 40 * said)
    SELECT * FROM typical_of(t, (SELECT jsonb_object_agg(id, name ORDER BY preferred) FROM measures), most)
$$;

-- A benchmark is a name that something is evaluated on, in a twentieth or more of the papers that mention it.
CREATE OR REPLACE FUNCTION benchmarks_of(t topic, most integer DEFAULT 8) RETURNS TABLE (entity text, papers integer, evidence jsonb)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM typical_of(t, (
        SELECT jsonb_object_agg(id, name)
        FROM (SELECT tail_entity_id, count(DISTINCT paper_id) AS papers
              FROM findings
              WHERE type_id = ANY (ARRAY(SELECT type_id FROM type_meanings
                                         WHERE meaning = 'evaluation' AND NOT backwards AND corpus = (SELECT name FROM corpus WHERE id = t.corpus_id)))
              GROUP BY 1) tried,
             LATERAL (SELECT * FROM entity WHERE id = tail_entity_id OFFSET 0) e
        WHERE name ~ '[[:upper:][:digit:]]' AND e.papers BETWEEN 2 AND 20 * tried.papers AND split_part(key, ' ', -1) NOT IN ('task', 'metric', 'score')), most)
$$;
