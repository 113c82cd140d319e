-- The parts of a summary, each in one call. All take an entity, or null for the whole corpus, and the same filters.

CREATE OR REPLACE FUNCTION state_of_the_art(entity text DEFAULT NULL, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                            until integer DEFAULT NULL, venues text[] DEFAULT NULL, most integer DEFAULT 8)
RETURNS SETOF claim LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM claims_of(topic(entity, corpus, since, until, venues), most)
$$;

CREATE OR REPLACE FUNCTION trend(entity text, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                 until integer DEFAULT NULL, venues text[] DEFAULT NULL)
RETURNS TABLE (first_year integer, last_year integer, papers integer, base integer, share real, low real, high real)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM trend_of(topic(entity, corpus, since, until, venues))
$$;

CREATE OR REPLACE FUNCTION rising_and_fading(entity text DEFAULT NULL, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                             until integer DEFAULT NULL, venues text[] DEFAULT NULL, most integer DEFAULT 8)
RETURNS TABLE (entity text, direction text, z real, narrower boolean, periods jsonb)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM changes_of(topic($1, corpus, since, until, venues), most)
$$;

-- Everything that an entity is compared with, and in how many papers it wins, loses, ties, or is only set beside it.
CREATE OR REPLACE FUNCTION comparisons(entity text, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                       until integer DEFAULT NULL, venues text[] DEFAULT NULL)
RETURNS TABLE (term text, rival text, wins bigint, losses bigint, ties bigint, papers bigint)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT CASE side WHEN 2 THEN two WHEN 1 THEN one ELSE least(one, two) END,
           CASE side WHEN 2 THEN one WHEN 1 THEN two ELSE greatest(one, two) END,
           count(DISTINCT paper_id) FILTER (WHERE meaning = 'win' AND (side = 1 OR (side = 0 AND one < two))),
           count(DISTINCT paper_id) FILTER (WHERE meaning = 'win' AND (side = 2 OR (side = 0 AND one > two))),
           count(DISTINCT paper_id) FILTER (WHERE meaning = 'tie'),
           count(DISTINCT paper_id)
    FROM relations_of(topic(entity, corpus, since, until, venues))
    WHERE meaning IN ('win', 'tie', 'comparison') AND NOT negated
    GROUP BY 1, 2
    ORDER BY 6 DESC, 1, 2
$$;

-- The share of papers that state a relation of a type.
CREATE OR REPLACE FUNCTION type_trend(of_type integer)
RETURNS TABLE (first_year integer, last_year integer, papers integer, base integer, share real, low real, high real)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM shares(ARRAY(SELECT year FROM paper WHERE id IN (SELECT paper_id FROM findings WHERE type_id = of_type AND NOT negated)),
                         (SELECT corpus_id FROM relation_type WHERE id = of_type))
$$;

-- A whole summary, as `relstore summarize --format json` prints it.
CREATE OR REPLACE FUNCTION summary(entity text DEFAULT NULL, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                   until integer DEFAULT NULL, venues text[] DEFAULT NULL, most integer DEFAULT 8)
RETURNS json LANGUAGE plpgsql STABLE SET search_path = relstore SET jit = off AS $$
DECLARE
    t topic := topic(entity, corpus, since, until, venues);
    claims claim[] := ARRAY(SELECT c FROM claims_of(t, most) c);
    measures json := (SELECT coalesce(json_agg(m), '[]') FROM measures_of(t, most) m);
    benchmarks json := (SELECT coalesce(json_agg(b), '[]') FROM benchmarks_of(t, most) b);
    key_papers json := (SELECT coalesce(json_agg(k), '[]') FROM key_papers_of(claims, most) k);
    cited text[] := ARRAY(SELECT q ->> 'paper' FROM unnest(claims) c, jsonb_array_elements(c.evidence || coalesce(c.opposed -> 'evidence', '[]')) q
                          UNION SELECT jsonb_path_query(measures::jsonb || benchmarks::jsonb, '$[*].evidence[*].paper') #>> '{}'
                          UNION SELECT k ->> 'paper' FROM json_array_elements(key_papers) k);
BEGIN
    RETURN json_build_object(
        'corpus', corpus, 'entity', t.entity, 'since', since, 'until', until, 'venues', coalesce(venues, '{}'),
        'papers', coalesce(cardinality(t.paper_ids), 0),
        'first_year', (SELECT min(year) FROM unnest(t.years) year), 'last_year', (SELECT max(year) FROM unnest(t.years) year),
        'terms', (SELECT coalesce(json_agg(n), '[]') FROM (SELECT * FROM terms_of(t) LIMIT 2 * most) n),
        'claims', (SELECT coalesce(json_agg(c), '[]')
                   FROM (SELECT rank, section, head, type, tail, type_id, negated, meaning, other, narrower, papers, confidence,
                                first_year, last_year, evidence, opposed FROM unnest(claims)) c),
        'measures', measures, 'benchmarks', benchmarks,
        'trend', (SELECT coalesce(json_agg(p), '[]') FROM trend_of(t) p),
        'changes', (SELECT coalesce(json_agg(c), '[]') FROM changes_of(t, most) c),
        'key_papers', key_papers,
        'references', (SELECT coalesce(json_object_agg(wanted, p ORDER BY wanted), '{}')
                       FROM unnest(cited) wanted,
                            LATERAL (SELECT nullif(title, '') AS title, authors, year, venue, doi FROM paper
                                     WHERE corpus_id = t.corpus_id AND name = wanted COLLATE "C" OFFSET 0) p));
END $$;
