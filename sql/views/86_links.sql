-- The entities with which one shares a fact, and in how many papers.
CREATE OR REPLACE FUNCTION neighbours(entity text, corpus text DEFAULT 'default') RETURNS TABLE (neighbour text, papers bigint, entity_ids bigint[])
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    ids bigint[] := entity_ids(entity, corpus);
BEGIN
    RETURN QUERY
    SELECT name, count(DISTINCT paper_id), array_agg(DISTINCT id)
    FROM (SELECT tail, tail_entity_id, paper_id FROM findings WHERE head_entity_id = ANY (ids) AND NOT negated
          UNION ALL
          SELECT head, head_entity_id, paper_id FROM findings WHERE tail_entity_id = ANY (ids) AND NOT negated) found (name, id, paper_id)
    WHERE id <> ALL (ids)
    GROUP BY name
    ORDER BY 2 DESC, 1;
END $$;

-- The id of an entity, then those of the entities that are merged into it.
CREATE OR REPLACE FUNCTION entity_ids(entity text, corpus text DEFAULT 'default') RETURNS bigint[]
LANGUAGE plpgsql STABLE SET search_path = relstore AS $$
DECLARE
    root bigint := find_entity(entity, corpus);
BEGIN
    IF root IS NULL THEN
        RAISE no_data_found USING MESSAGE = format('The corpus %L has no entity “%s”.', corpus, entity);
    END IF;
    RETURN root || ARRAY(SELECT id FROM entity WHERE merged_into = root);
END $$;

-- Chains of up to three facts between two entities, shortest first, then by the papers behind their weakest step.
-- A chain runs through each end's 40 closest neighbours, or through a neighbour of both.
CREATE OR REPLACE FUNCTION paths(source text, target text, corpus text DEFAULT 'default', most integer DEFAULT 10)
RETURNS TABLE (length integer, papers bigint, path text, entities text[], steps jsonb)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_column
DECLARE
    sources bigint[] := entity_ids(source, corpus);
    targets bigint[] := entity_ids(target, corpus);
    first text := (SELECT name FROM entity WHERE id = sources[1]);
    last text := (SELECT name FROM entity WHERE id = targets[1]);
    near bigint[] := sources || targets || ARRAY(
        SELECT unnest(entity_ids)
        FROM (SELECT *, count(*) OVER (PARTITION BY neighbour) AS ends
              FROM (SELECT * FROM neighbours(source, corpus) WITH ORDINALITY UNION ALL SELECT * FROM neighbours(target, corpus) WITH ORDINALITY) n) n
        WHERE ordinality <= 40 OR ends = 2);
BEGIN
    RETURN QUERY
    WITH fact AS MATERIALIZED (
        SELECT DISTINCT ON (least(head, tail), greatest(head, tail)) head, type, tail, count(DISTINCT paper_id) AS papers
        FROM findings
        WHERE head_entity_id = ANY (near) AND tail_entity_id + 0 = ANY (near) AND NOT negated AND head <> tail
        GROUP BY head, type, tail
        ORDER BY least(head, tail), greatest(head, tail), 4 DESC, type, head),
    step AS MATERIALIZED (
        SELECT head AS here, tail AS there, papers, ' -[' || type || ']-> ' || tail AS path, to_jsonb(fact) AS fact FROM fact
        UNION ALL
        SELECT tail, head, papers, ' <-[' || type || ']- ' || head, to_jsonb(fact) FROM fact),
    ends AS MATERIALIZED (
        SELECT (SELECT jsonb_object_agg(there, s) FROM step s WHERE here = first AND there <> last) AS starts,
               (SELECT jsonb_object_agg(here, s) FROM step s WHERE there = last AND here <> first) AS stops),
    chain (steps) AS (
        SELECT ARRAY[to_jsonb(s)] FROM step s WHERE (here, there) = (first, last)
        UNION ALL
        SELECT ARRAY[starts -> here, to_jsonb(s)] FROM step s, ends WHERE there = last AND starts ? here
        UNION ALL
        SELECT ARRAY[starts -> here, to_jsonb(s), stops -> there] FROM step s, ends WHERE starts ? here AND stops ? there)
    SELECT cardinality(c.steps), told.*
    FROM chain c,
         LATERAL (SELECT min((s -> 'papers')::bigint), first || string_agg(s ->> 'path', ''), first || array_agg(s ->> 'there'), jsonb_agg(s -> 'fact')
                  FROM unnest(c.steps) s) told
    WHERE first <> last
    ORDER BY 1, 2 DESC, 3
    LIMIT most;
END $$;

-- Whether a paper's words at this mention introduce it: "X: ..." as a title, "we propose X", "called X".
CREATE OR REPLACE FUNCTION introduces(paper_text text, start_char integer, end_char integer) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (start_char = 0 AND substr(paper_text, end_char + 1, 2) IN (': ', ' :'))
    OR substr(paper_text, greatest(start_char - 39, 1), least(start_char, 40))
       ~* '\m((propose|introduce|present|release)s?( an?| the)?( new| novel)?|called|named|dubbed) ["“]?$';

-- The paper that proposes an entity: the first that introduces it, at most a year after the corpus first mentions it.
-- Only a name with a capital in it can be proposed.
CREATE OR REPLACE FUNCTION proposer(entity_id bigint) RETURNS bigint
LANGUAGE sql STABLE SET search_path = relstore AS $$
    WITH seen AS MATERIALIZED (
        SELECT paper_id, (SELECT year FROM paper WHERE id = paper_id) AS year, array_agg(start_char) AS starts, array_agg(end_char) AS ends
        FROM mention m
        WHERE m.entity_id = $1 AND (SELECT name ~ '[[:upper:]]' AND NOT starts_with(key, 'paper:') FROM entity WHERE id = $1)
        GROUP BY paper_id)
    SELECT paper_id
    FROM seen, LATERAL (SELECT name, text || '' AS text FROM paper WHERE id = paper_id OFFSET 0) p
    WHERE coalesce(year <= (SELECT min(year) + 1 FROM seen), true)
      AND EXISTS (SELECT FROM unnest(starts, ends) m (start_char, end_char) WHERE introduces(text, start_char, end_char))
    ORDER BY year, name
    LIMIT 1
$$;

-- The other papers that one is linked to: those that state the same fact, and those where one uses or outperforms
-- what the other proposes. `about` is that fact or that entity.
CREATE OR REPLACE FUNCTION paper_links(paper text, corpus text DEFAULT 'default')
RETURNS TABLE (link text, about text, other_paper text, title text, year smallint)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
#variable_conflict use_variable
DECLARE
    own paper := (SELECT p FROM paper p WHERE p.corpus_id = corpus_key(corpus) AND p.name = paper COLLATE "C");
    proposed bigint[] := ARRAY(SELECT entity_id FROM (SELECT DISTINCT entity_id FROM mention
                                                      WHERE paper_id = own.id AND introduces(own.text, start_char, end_char) OFFSET 0) m
                               WHERE proposer(entity_id) = own.id);
BEGIN
    RETURN QUERY
    WITH drawn_on AS MATERIALIZED (
        SELECT DISTINCT f.paper_id, m.meaning, e.id, e.name
        FROM findings f
        JOIN type_meanings m USING (type_id),
             LATERAL (SELECT CASE WHEN (m.meaning = 'use') <> m.backwards THEN f.head_entity_id ELSE f.tail_entity_id END AS id,
                             CASE WHEN (m.meaning = 'use') <> m.backwards THEN f.head ELSE f.tail END AS name) e
        WHERE (f.paper_id = own.id OR f.head_entity_id = ANY (proposed) OR f.tail_entity_id = ANY (proposed))
          AND m.meaning IN ('use', 'evaluation', 'win') AND NOT f.negated),
    linked (place, link, about, paper_id) AS (
        SELECT 1, CASE meaning WHEN 'win' THEN 'outperforms' ELSE 'uses' END || ' what it proposes', name, proposer(id)
        FROM drawn_on WHERE paper_id = own.id
        UNION
        SELECT 2, 'proposes what it ' || CASE meaning WHEN 'win' THEN 'outperforms' ELSE 'uses' END, name, paper_id
        FROM drawn_on WHERE id = ANY (proposed)
        UNION
        SELECT 3, 'states the same fact', concat_ws(' ', f.head, f.type, f.tail), same.paper_id
        FROM (SELECT DISTINCT head, type, tail, type_id,
                     ARRAY(SELECT id FROM entity WHERE corpus_id = own.corpus_id AND name = head) AS heads,
                     ARRAY(SELECT id FROM entity WHERE corpus_id = own.corpus_id AND name = tail) AS tails
              FROM findings WHERE paper_id = own.id AND NOT negated) f,
             LATERAL (SELECT paper_id FROM findings o
                      WHERE o.head_entity_id = ANY (heads) AND o.tail_entity_id = ANY (tails) AND o.type_id + 0 = f.type_id AND NOT o.negated
                      OFFSET 0) same)
    SELECT l.link, l.about, p.name::text COLLATE "default", nullif(p.title, ''), p.year
    FROM linked l, LATERAL (SELECT * FROM paper WHERE id = l.paper_id OFFSET 0) p
    WHERE p.id <> own.id
    ORDER BY l.place, l.link, l.about, p.year, p.name;
END $$;

-- The surest relations between any of some entities and any of some others, as evidence.
CREATE OR REPLACE FUNCTION evidence_between(one bigint[], two bigint[], most integer) RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
BEGIN
    RETURN QUERY
    SELECT jsonb_array_elements(quotes(array_agg(paper_id), array_agg(couple), most))
    FROM (SELECT paper_id, (left_number::bigint << 32) + right_number AS couple
          FROM findings
          WHERE (head_entity_id = ANY (one) AND tail_entity_id + 0 = ANY (two)) OR (tail_entity_id = ANY (one) AND head_entity_id + 0 = ANY (two))
          ORDER BY confidence DESC, paper, couple) found;
END $$;
