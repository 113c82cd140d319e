-- The best backed rows of `facts` that have an entity as head or tail. Asking the view for `head = x OR tail = x` reads
-- every relation. This reads the entity's own, and looks up names and years only for the facts that it returns.
CREATE OR REPLACE FUNCTION facts_about(entity text, most integer DEFAULT 20, corpus text DEFAULT 'default')
RETURNS SETOF facts
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_generic_plan SET jit = off AS $$
DECLARE
    ids bigint[] := ARRAY(SELECT e.id FROM entity e JOIN corpus c ON c.id = e.corpus_id
                          WHERE e.name = facts_about.entity AND c.name = facts_about.corpus);
BEGIN
    RETURN QUERY
    WITH merged AS MATERIALIZED (SELECT id, merged_into FROM entity WHERE merged_into IS NOT NULL),
    stated AS (
        SELECT coalesce(h.merged_into, f.head_entity_id) AS head_id, coalesce(t.merged_into, f.tail_entity_id) AS tail_id,
               f.type_id, f.paper_id, max(f.confidence) AS confidence
        FROM findings f
        LEFT JOIN merged h ON h.id = f.head_entity_id
        LEFT JOIN merged t ON t.id = f.tail_entity_id
        WHERE (f.head_entity_id = ANY (ids) OR f.tail_entity_id = ANY (ids)) AND NOT f.negated
        GROUP BY 1, 2, 3, 4),
    best AS MATERIALIZED (
        SELECT head_id, tail_id, type_id, count(*) AS papers, max(confidence) AS confidence, array_agg(paper_id) AS paper_ids
        FROM stated
        GROUP BY 1, 2, 3
        ORDER BY 4 DESC, 5 DESC, 1, 2, 3
        LIMIT most)
    SELECT facts_about.corpus, (SELECT name FROM entity WHERE id = head_id), (SELECT name FROM relation_type WHERE id = b.type_id),
           (SELECT name FROM entity WHERE id = tail_id), b.type_id, b.papers, years.*, b.confidence
    FROM best b
    CROSS JOIN LATERAL (SELECT min(year), max(year) FROM paper WHERE id = ANY (paper_ids)) years
    ORDER BY b.papers DESC, b.confidence DESC, head_id, tail_id, b.type_id;
END
$$;
