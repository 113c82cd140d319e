-- The measures that a topic's papers report at least half as often again as the corpus's papers do.
-- A measure is what English calls one: "X score", "X rate" and the like, or a name X that papers often write as "X score".
CREATE OR REPLACE FUNCTION measures_of(t topic, most integer DEFAULT 8) RETURNS TABLE (entity text, papers integer, evidence jsonb)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    names jsonb;
    measure_ids bigint[];
    whole integer := (SELECT count(*) FROM paper WHERE corpus_id = t.corpus_id);
BEGIN
    WITH called AS MATERIALIZED (
        SELECT id, name, papers, key FROM commonest_entities(t.corpus_id, 4000)
        WHERE NOT general AND reverse(split_part(reverse(key), ' ', 1))
              IN ('score', 'rate', 'index', 'scale', 'ratio', 'measure', 'coefficient', 'accuracy', 'point', 'concentration')),
    paired AS (
        SELECT c.*, bare.id AS bare_id, bare.name AS bare_name, bare.papers AS bare_papers
        FROM called c
        LEFT JOIN LATERAL (SELECT id, name, papers FROM entity
                           WHERE corpus_id = t.corpus_id AND c.key ~ ' (score|point)$' AND name ~ '^[[:upper:]]\S*$' AND NOT hidden
                             AND reverse(key) COLLATE "C" = reverse(regexp_replace(c.key, ' \w+$', '')) AND papers <= 10 * c.papers
                           LIMIT 1) bare ON true)
    SELECT jsonb_object_agg(member, jsonb_build_array(coalesce(bare_name, name), greatest(papers, bare_papers)) ORDER BY papers), array_agg(member)
    INTO names, measure_ids
    FROM paired, unnest(ARRAY[id, bare_id]) member
    WHERE member IS NOT NULL AND (bare_id IS NOT NULL OR key NOT LIKE '% point') AND NOT t.terms ? member::text;

    RETURN QUERY
    WITH counted AS MATERIALIZED (
        SELECT names -> entity_id::text ->> 0 AS name, count(DISTINCT paper_id) AS everywhere,
               array_agg(DISTINCT paper_id) FILTER (WHERE paper_id = ANY (t.paper_ids)) AS paper_ids, array_agg(DISTINCT entity_id) AS ids
        FROM mention
        WHERE entity_id = ANY (measure_ids)
        GROUP BY 1)
    SELECT name, cardinality(paper_ids), mention_quotes(ids, ARRAY(SELECT id FROM unnest(t.paper_ids) id WHERE id IN (SELECT unnest(paper_ids)) LIMIT 12), t.entity_ids)
    FROM (SELECT * FROM counted
          WHERE cardinality(paper_ids) >= 2
            AND (t.entity IS NULL OR cardinality(paper_ids)::float8 / cardinality(t.paper_ids) >= least(1.5 * everywhere / whole, 0.2))
          ORDER BY cardinality(paper_ids) DESC, name
          LIMIT most) kept;
END $$;

-- Up to three sentences from these papers that mention one of these entities. Those that also name the topic come first.
CREATE OR REPLACE FUNCTION mention_quotes(entity_ids bigint[], paper_ids bigint[], topic_ids bigint[]) RETURNS jsonb
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT jsonb_agg(jsonb_build_object('paper', name, 'year', year, 'sentence', substr(text, sentence_start + 1, sentence_end - sentence_start),
                                        'tail_start', start_char - sentence_start, 'tail_end', end_char - sentence_start) ORDER BY cost, name)
    FROM (SELECT p.name, p.year, p.text, m.*
          FROM unnest(paper_ids) wanted,
               LATERAL (SELECT *, abs(sentence_end - sentence_start - 130)
                                  - 200 * EXISTS (SELECT FROM mention o WHERE o.paper_id = wanted AND o.sentence_start = m.sentence_start
                                                                          AND o.entity_id + 0 = ANY (topic_ids))::int AS cost
                        FROM mention m WHERE paper_id = wanted AND entity_id + 0 = ANY (entity_ids)
                        ORDER BY cost, number LIMIT 1) m,
               LATERAL (SELECT name, year, text FROM paper WHERE id = wanted OFFSET 0) p
          ORDER BY cost, p.name
          LIMIT 3) best
$$;

-- What anything is evaluated on in the papers that are about a topic, which are those that mention it twice or more.
-- Most papers say it of their own system, not of the topic.
CREATE OR REPLACE FUNCTION benchmarks_of(t topic, most integer DEFAULT 8) RETURNS TABLE (entity text, papers integer, evidence jsonb)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    about bigint[] := ARRAY(SELECT id FROM unnest(t.paper_ids, t.mentions) p (id, mentions) WHERE mentions >= 2);
    type_ids integer[] := ARRAY(SELECT type_id FROM type_meanings WHERE meaning = 'evaluation' AND NOT backwards);
BEGIN
    RETURN QUERY
    SELECT tail, papers, quotes(paper_ids, couples, 3)
    FROM (SELECT tail, count(*)::int AS papers, array_agg(paper_id ORDER BY confidence DESC, paper) AS paper_ids,
                 array_agg(couple ORDER BY confidence DESC, paper) AS couples
          FROM (SELECT DISTINCT ON (tail, paper_id) tail, tail_entity_id, paper_id, paper, confidence, (left_number::bigint << 32) + right_number AS couple
                FROM findings
                WHERE type_id = ANY (type_ids) AND paper_id + 0 = ANY (about) AND NOT negated AND NOT t.terms ? tail_entity_id::text
                ORDER BY tail, paper_id, confidence DESC, couple) found
          GROUP BY tail
          HAVING count(*) >= 2
          ORDER BY count(*) * (SELECT interest(e) FROM entity e WHERE id = min(tail_entity_id)) DESC, tail
          LIMIT most) kept;
END $$;
