-- A share with its base and its 95% Wilson interval.
CREATE OR REPLACE FUNCTION share_of(papers bigint, base bigint) RETURNS TABLE (share real, low real, high real)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT round(p::numeric, 4), round(((p + z2 / 2 - spread) / (1 + z2))::numeric, 4), round(((p + z2 / 2 + spread) / (1 + z2))::numeric, 4)
    FROM (SELECT papers::float8 / base AS p, 1.96::float8 ^ 2 / base AS z2) given,
         LATERAL (SELECT sqrt(z2 * p * (1 - p) + z2 ^ 2 / 4) AS spread) s
$$;

-- Pools years, from the latest back, into about `most` periods or fewer. None has under 10 papers, unless all have.
CREATE OR REPLACE FUNCTION periods(years integer[], most integer) RETURNS TABLE (first_year integer, last_year integer, base integer)
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ROWS 10 AS $$
DECLARE
    remaining integer := cardinality(array_remove(years, NULL));
    fewest integer := greatest(10, remaining / most);
    counted record;
BEGIN
    FOR counted IN SELECT year, count(*) AS papers FROM unnest(years) year WHERE year IS NOT NULL GROUP BY year ORDER BY year DESC LOOP
        first_year := counted.year;
        last_year := coalesce(last_year, counted.year);
        base := coalesce(base, 0) + counted.papers;
        remaining := remaining - counted.papers;
        IF remaining = 0 OR (base >= fewest AND remaining >= greatest(10, fewest / 2)) THEN
            RETURN NEXT;
            SELECT NULL, NULL INTO last_year, base;
        END IF;
    END LOOP;
END $$;

-- The share of a corpus's papers, period by period, that some papers make up. They are given by their years.
CREATE OR REPLACE FUNCTION shares(years integer[], corpus_id integer, since integer DEFAULT NULL, until integer DEFAULT NULL,
                                  venues text[] DEFAULT NULL)
RETURNS TABLE (first_year integer, last_year integer, papers integer, base integer, share real, low real, high real)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    all_years integer[] := ARRAY(SELECT year FROM paper p
                                 WHERE p.corpus_id = shares.corpus_id AND is_within(year, venue, since, until, venues));
BEGIN
    RETURN QUERY
    WITH counted AS MATERIALIZED (SELECT year, count(*) FROM unnest(years) year GROUP BY year)
    SELECT p.first_year, p.last_year, c.papers::int, p.base, s.*
    FROM periods(all_years, 40) p,
         LATERAL (SELECT coalesce(sum(count), 0)::bigint AS papers FROM counted WHERE year BETWEEN p.first_year AND p.last_year) c,
         share_of(c.papers, p.base) s
    ORDER BY 1;
END $$;

CREATE OR REPLACE FUNCTION trend_of(t topic)
RETURNS TABLE (first_year integer, last_year integer, papers integer, base integer, share real, low real, high real)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT * FROM shares(t.years, t.corpus_id, t.since, t.until, t.venues) WHERE t.entity IS NOT NULL
$$;

-- What is rising and fading in a topic's papers: the narrower terms and other entities whose share of them moves most.
-- Each period is read through a sample of at most 200 papers. `z` is the Cochran-Armitage statistic over the periods.
CREATE OR REPLACE FUNCTION changes_of(t topic, most integer DEFAULT 8)
RETURNS TABLE (entity text, direction text, z real, narrower boolean, periods jsonb)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off SET enable_memoize = off AS $$
#variable_conflict use_column
DECLARE
    -- The entities that count as another: each narrower term counts as one of its own, and a merged entity as its target.
    stand_ins jsonb := (SELECT coalesce(jsonb_object_agg(id, merged_into), '{}') FROM entity WHERE merged_into IS NOT NULL)
                       || (SELECT coalesce(jsonb_object_agg(key, one), '{}')
                           FROM (SELECT key, min(key::bigint) OVER (PARTITION BY value) AS one FROM jsonb_each_text(t.terms)) folded);
    replaced bigint[] := ARRAY(SELECT jsonb_object_keys(stand_ins)::bigint);
BEGIN
    RETURN QUERY
    WITH spans AS MATERIALIZED (
        SELECT row_number() OVER (ORDER BY first_year)::int AS period, first_year, last_year, least(base, 200) AS base,
               ARRAY(SELECT id FROM unnest(t.paper_ids, t.years) p (id, year) WHERE year BETWEEN first_year AND last_year LIMIT 200) AS sample
        FROM periods(t.years, 10)),
    whole AS MATERIALIZED (
        SELECT n, mean, sum(base * (period - mean) ^ 2) AS spread
        FROM spans, (SELECT sum(base)::float8 AS n, sum(base * period)::float8 / sum(base) AS mean FROM spans) totals
        GROUP BY n, mean),
    counted AS (
        SELECT id, count(*) AS papers, sum(period) AS total, array_agg(period) AS seen
        FROM spans, unnest(sample) s (paper_id),
             LATERAL (SELECT DISTINCT CASE WHEN entity_id = ANY (replaced) THEN (stand_ins -> entity_id::text)::bigint ELSE entity_id END AS id
                      FROM mention m WHERE m.paper_id = s.paper_id) m
        GROUP BY id
        HAVING count(*) >= 4),
    tested AS MATERIALIZED (
        SELECT id, seen, z
        FROM counted, whole, LATERAL (SELECT (total - papers * mean) / nullif(sqrt(papers / n * (1 - papers / n) * spread), 0) AS z) test
        -- A large sample puts many entities to the test, so it takes more to pass.
        WHERE abs(z) >= CASE WHEN n < 200 THEN 2 ELSE 3 END),
    moving AS (
        SELECT *, row_number() OVER (PARTITION BY z > 0 ORDER BY abs(z) * worth DESC, name) AS place
        FROM tested, LATERAL (SELECT coalesce(t.terms ->> id::text, name) AS name, CASE WHEN t.terms ? id::text THEN 1 ELSE interest(e) END AS worth
                              FROM entity e WHERE id = tested.id AND NOT hidden OFFSET 0) e
        WHERE worth >= 0.5 AND name IS DISTINCT FROM t.entity)
    SELECT name, CASE WHEN z > 0 THEN 'rising' ELSE 'fading' END, round(z::numeric, 2)::real, t.terms ? id::text,
           (SELECT jsonb_agg(to_jsonb(shown) ORDER BY first_year)
            FROM (SELECT first_year, last_year, papers, base, s.*
                  FROM spans, cardinality(array_positions(seen, period)) papers, share_of(papers, base) s) shown)
    FROM moving
    WHERE place <= most
    ORDER BY z < 0, place;
END $$;
