-- A claim is all that a topic's papers say of one couple with one meaning, however they word it.
DO $$ BEGIN
    CREATE TYPE claim AS (
        rank integer,
        section text,
        head text,
        type text,         -- For a denial, the type's name with "not" in it.
        tail text,
        papers integer,
        confidence real,   -- That of its best sentence.
        first_year integer,
        last_year integer,
        paper text,        -- The paper of its best sentence.
        sentence text,
        type_id integer,
        negated boolean,
        meaning text,
        other text,        -- The end that is not the topic, if one is not.
        narrower text[],   -- The narrower terms of which some of its papers say it.
        evidence jsonb,    -- Its best sentences, each from another paper.
        opposed jsonb,     -- The best backed claim that contradicts it, if there is one.
        paper_ids bigint[]); -- Oldest first.
EXCEPTION WHEN duplicate_object THEN NULL;
END $$;

-- A relation as evidence: its paper, its sentence, and where its two mentions stand.
CREATE OR REPLACE FUNCTION quote(f findings) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object(
    'paper', f.paper, 'year', f.year, 'sentence', f.sentence, 'head', f.head, 'tail', f.tail,
    'type', CASE WHEN f.negated THEN denial_of(f.type) ELSE f.type END, 'type_id', f.type_id,
    'negated', f.negated, 'hedged', f.hedged, 'confidence', round(f.confidence::numeric, 3),
    'head_mention', f.head_mention, 'head_start', f.head_start, 'head_end', f.head_end,
    'tail_mention', f.tail_mention, 'tail_start', f.tail_start, 'tail_end', f.tail_end);

-- Whether a sentence asks, sets out to study, doubts or denies something, which may be the relation that is read from it.
CREATE OR REPLACE FUNCTION has_doubt(sentence text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN sentence LIKE ANY ('{%?%,% not %,% no %,No %,%hether %,% if %,% unclear%,% unknown%,% unresolved%,
                            % cannot %,%n''t %,%nstead of %,% rather than %,% hypothes%,% controvers%,% debate%,
                            To %,to %,% investigated%,% examined%,% studied%,% conjectur%,% aimed to %,% need to %,
                            % to evaluate %,% to assess %,% to determine %,% to investigate %,% failed to %}');

-- Whether a quoted mention is "our model" or the like, so that the sentence does not show what it stands for.
CREATE OR REPLACE FUNCTION is_unnamed(sentence text, name text, start integer) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN strpos(lower(sentence), lower(name)) = 0 AND left(sentence, start) ~* '\m(our|proposed)( \S+)? $';

-- Whether the words around a head show that it may not be what acts, or that nothing is found: "patients with X",
-- "the combination of X", "the effect of X on".
CREATE OR REPLACE FUNCTION is_sidelined(before text, after text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN right(before, 40) ~* '((s|men|children|people) with|(combination|mixture|effect|influence|impact|role)s? of( \S+ and)?| plus) $'
       OR after ~* '^( plus |( and [^ ,]+)? (combination|combined|in combination))';

-- How plainly a quotation backs its claim, from 0 to 1. Long sentences and distant mentions are misread most often.
CREATE OR REPLACE FUNCTION plainness(quote jsonb) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN has_doubt(sentence) AND NOT negated THEN 0.3 ELSE 1 END
           * CASE WHEN is_unnamed(sentence, head, head_start) OR is_unnamed(sentence, tail, tail_start) THEN 0.3 ELSE 1 END
           * CASE WHEN is_sidelined(left(sentence, head_start), substr(sentence, head_end + 1)) THEN 0.3 ELSE 1 END
           * least(1, 160.0 / length(sentence))
           * least(1, 45.0 / greatest(head_start - tail_end, tail_start - head_end, 1))
    FROM jsonb_to_record(quote) q (sentence text, negated boolean, head text, tail text,
                                   head_start int, head_end int, tail_start int, tail_end int)
$$;

-- The first few of some relations as evidence, the surest and plainest first.
-- `couples` has left_number * 2^32 + right_number for each.
CREATE OR REPLACE FUNCTION quotes(paper_ids bigint[], couples bigint[], most integer) RETURNS jsonb
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN (SELECT jsonb_agg(quote ORDER BY merit * plainness(quote) - 0.01 * place DESC, place)
            FROM unnest(paper_ids[:most], couples[:most]) WITH ORDINALITY q (paper_id, couple, place),
                 LATERAL (SELECT quote(f::findings), confidence - 0.3 * hedged::int AS merit
                          FROM (SELECT * FROM findings f
                                WHERE (f.paper_id, f.left_number, f.right_number) = (q.paper_id, (couple >> 32)::int, (couple & 2147483647)::int)
                                OFFSET 0) f) f);
END $$;

-- Where a claim belongs in a summary. `side` is 1 or 2 where the topic is the first or the second entity of the meaning.
CREATE OR REPLACE FUNCTION section_of(meaning text, side integer, type text, negated boolean) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN negated THEN 'What papers deny'
    WHEN meaning = 'use' THEN CASE side WHEN 1 THEN 'What it is used for' WHEN 2 THEN 'What is used for it' ELSE 'What is used for what' END
    WHEN meaning = 'evaluation' THEN CASE side WHEN 1 THEN 'What it is evaluated on and by' WHEN 2 THEN 'What is evaluated on or by it' ELSE 'Evaluation' END
    WHEN meaning IN ('win', 'tie', 'comparison') THEN 'Comparisons'
    WHEN meaning = 'kind' AND side = 1 THEN 'What it is'
    WHEN meaning IN ('kind', 'part') THEN 'Parts and kinds'
    ELSE CASE side WHEN 1 THEN 'It ' || type || ' …' WHEN 2 THEN '… ' || type || ' it' ELSE '… ' || type || ' …' END
END;

-- "Data augmentation method" says no more than "data augmentation".
CREATE OR REPLACE FUNCTION without_method(name text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN name LIKE ANY ('{% % method,% % technique,% % approach,% % strategy}') THEN regexp_replace(name, ' \S+$', '') ELSE name END;

-- How much a predicate says. Some verbs say next to nothing by themselves, and "an effect" leaves open which.
CREATE OR REPLACE FUNCTION force_of(predicate text) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN predicate = ANY ('{receives, undergoes, involves, provides, offers, gives, represents, is defined as, has an effect on}')
            THEN 0.2 ELSE 1 END;

-- The relations that bear on a topic, read in the direction of their meaning, from `one` to `two`.
-- A narrower term counts as the topic, except where it is compared or described: that may not hold of the wider term.
CREATE OR REPLACE FUNCTION relations_of(t topic)
RETURNS TABLE (paper_id bigint, paper text, year smallint, couple bigint, type text, negated boolean,
               hedged boolean, weight real, meaning text, kind text, side integer, one text, two text,
               one_is_head boolean, own text, term text, other text, end_ids bigint[])
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off ROWS 5000 AS $$
#variable_conflict use_column
DECLARE
    meanings jsonb := (SELECT jsonb_object_agg(type_id, jsonb_build_array(meaning, backwards)) FROM type_meanings);
BEGIN
    RETURN QUERY
    WITH found AS MATERIALIZED (
        SELECT paper_id, paper, year, (left_number::bigint << 32) + right_number AS couple, type_id, type, negated, hedged,
               (confidence ^ 2 * CASE WHEN hedged THEN 0.5 ELSE 1 END * force_of(wording))::real AS weight,
               meanings -> type_id::text ->> 0 AS meaning, (meanings -> type_id::text -> 1)::boolean AS backwards,
               head, tail, head_entity_id, tail_entity_id,
               t.terms ->> head_entity_id::text AS head_term, t.terms ->> tail_entity_id::text AS tail_term
        FROM findings
        WHERE CASE WHEN t.entity IS NULL THEN head_entity_id = ANY (t.entity_ids) AND tail_entity_id + 0 = ANY (t.entity_ids)
                   ELSE head_entity_id = ANY (t.entity_ids) OR tail_entity_id = ANY (t.entity_ids) END
          AND is_within(year, venue, t.since, t.until, t.venues))
    SELECT paper_id, paper, year, couple, type, negated, hedged, weight, meaning,
           CASE WHEN meaning IS NULL OR meaning IN ('mutual', 'help', 'harm', 'rise', 'fall') THEN type_id::text ELSE meaning END,
           CASE WHEN own IS NULL THEN 0 WHEN (head_term IS NOT NULL) = one_is_head THEN 1 ELSE 2 END,
           CASE WHEN one_is_head THEN head_as ELSE tail_as END, CASE WHEN one_is_head THEN tail_as ELSE head_as END,
           one_is_head, own, coalesce(head_term, tail_term), CASE WHEN head_term IS NULL THEN head ELSE tail END,
           CASE WHEN own IS NULL THEN ARRAY[head_entity_id, tail_entity_id] WHEN head_term IS NULL THEN ARRAY[head_entity_id] ELSE ARRAY[tail_entity_id] END
    FROM found,
         LATERAL (SELECT meaning IN ('win', 'tie', 'comparison') OR (meaning = 'kind' AND head_term IS NOT NULL) AS exact,
                         CASE WHEN head_term IS NULL = (tail_term IS NULL) THEN NULL WHEN head_term IS NULL THEN tail ELSE head END AS own) o,
         LATERAL (SELECT CASE WHEN own IS NULL THEN head WHEN head_term IS NULL THEN without_method(head) WHEN exact THEN head_term ELSE t.entity END AS head_as,
                         CASE WHEN own IS NULL THEN tail WHEN tail_term IS NULL THEN without_method(tail) WHEN exact THEN tail_term ELSE t.entity END AS tail_as) a,
         LATERAL (SELECT CASE WHEN meaning IN ('tie', 'comparison', 'mutual') THEN CASE WHEN own IS NULL THEN head < tail ELSE head_term IS NOT NULL END
                              ELSE NOT backwards END AS one_is_head) d
    WHERE head <> tail AND (head_term IS NULL OR tail_term IS NULL OR meaning IN ('win', 'tie', 'comparison'));
END $$;

-- Whether two claims about the same two entities cannot both hold.
CREATE OR REPLACE FUNCTION contradicts(meaning text, other_meaning text, same_kind boolean, same_order boolean, other_negated boolean)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN other_negated THEN same_kind AND same_order
            WHEN meaning = 'win' THEN other_meaning = 'tie' OR (same_kind AND NOT same_order)
            ELSE same_order AND (meaning, other_meaning) IN (('rise', 'fall'), ('help', 'harm')) END;

-- What is left of a claim's score once its two ends are seen. A claim is empty if one name holds the other, as in
-- "machine translation generates translation". What a year is part of is an event, which nothing is used for.
CREATE OR REPLACE FUNCTION substance(one text, two text, meaning text, negated boolean) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN starts_with(one || ' ', two || ' ') OR starts_with(two, one || ' ') THEN 0.1
            WHEN meaning IN ('win', 'tie') THEN 1.2
            WHEN meaning = 'comparison' THEN 0.25
            WHEN right(' ' || one, length(two) + 1) = ' ' || two OR right(' ' || two, length(one) + 1) = ' ' || one THEN 0.1
            WHEN meaning = 'use' AND two ~ '(19|20|[A-Z]{3})\d\d\M' THEN 0.1
            WHEN meaning IN ('help', 'harm', 'rise', 'fall') THEN 1.4
            ELSE 1 END
       * CASE WHEN negated THEN 0.7 ELSE 1 END;

-- A topic's claims, best first: at most `most` in each section, and as many more on which papers disagree.
-- Each paper adds its best sentence's squared confidence to a claim's score. docs/summaries.md lists what lowers that.
CREATE OR REPLACE FUNCTION claims_of(t topic, most integer DEFAULT 8) RETURNS SETOF claim
LANGUAGE sql STABLE SET search_path = relstore SET jit = off AS $$
    WITH by_paper AS MATERIALIZED (
        SELECT DISTINCT ON (one COLLATE "C", two COLLATE "C", kind COLLATE "C", negated, paper_id)
               dense_rank() OVER (ORDER BY one COLLATE "C", two COLLATE "C", kind COLLATE "C", negated) AS id, *
        FROM relations_of(t)
        ORDER BY one COLLATE "C", two COLLATE "C", kind COLLATE "C", negated, paper_id, weight DESC, couple),
    grouped AS (
        SELECT id, one, two, kind, negated, meaning, side, count(*) AS papers, min(paper_id) AS paper_id, min(type) AS type,
               min(end_ids) AS end_ids, bool_and(hedged) AS hedged, sum(weight::numeric) AS weight
        FROM by_paper
        GROUP BY id, one, two, kind, negated, meaning, side),
    scored AS MATERIALIZED (
        SELECT *, count(*) OVER (PARTITION BY pair) > 1 AND NOT hedged AS contested
        FROM (SELECT id, one, kind, negated, hedged, meaning, side, papers, paper_id, least(one, two) || E'\n' || greatest(one, two) COLLATE "C" AS pair,
                     section_of(meaning, side, type, negated) AS section,
                     split_part(CASE side WHEN 1 THEN two ELSE one END, ' ', -1) AS noun,
                     weight * CASE papers WHEN 1 THEN 0.7 ELSE 1 END * substance(one, two, meaning, negated)
                     -- What a much studied thing is has been said more than once.
                     * CASE WHEN (meaning, side) IS DISTINCT FROM ('kind', 1) THEN 1
                            WHEN papers = 1 AND cardinality(t.paper_ids) >= 500 THEN 0 ELSE 0.6 END
                     * (SELECT min(interest(e) * specificity::numeric) FROM entity e WHERE e.id = ANY (end_ids))
                     -- Where a topic nearly always stands on one side of a relation, the few sentences that turn it are mostly misread.
                     * CASE WHEN side > 0 AND coalesce(meaning, '') NOT IN ('kind', 'part', 'win', 'tie', 'comparison', 'mutual')
                            THEN least(1, 2.5 * sum(papers) OVER (PARTITION BY kind, side) / sum(papers) OVER (PARTITION BY kind)) ^ 2 ELSE 1 END AS score
              FROM grouped) weighed
        WHERE score > 0),
    disputes AS MATERIALIZED (
        SELECT * FROM (
            SELECT DISTINCT ON (c.pair) c.id, o.id AS opposed_by, c.score * o.score AS score
            FROM (SELECT * FROM scored WHERE contested AND NOT negated) c
            JOIN (SELECT * FROM scored WHERE contested AND (negated OR meaning IN ('win', 'tie', 'harm', 'fall'))) o
              ON o.pair = c.pair AND contradicts(c.meaning, o.meaning, c.kind = o.kind, c.one = o.one, o.negated)
            WHERE c.papers > 1 OR o.papers > 1 OR c.paper_id <> o.paper_id
            ORDER BY c.pair, c.score DESC, o.score DESC, c.id, o.id) found
        ORDER BY score DESC, id
        LIMIT most),
    -- A claim counts for less after others of its section, and for much less after those that end in the same noun.
    varied AS (
        SELECT id, section, place, score / (0.9 + 0.1 * place) AS score
        FROM (SELECT *, row_number() OVER (PARTITION BY section ORDER BY score DESC, id) AS place
              FROM (SELECT id, section,
                           score / row_number() OVER (PARTITION BY section, noun ORDER BY score DESC, id)
                                   ^ CASE WHEN section = 'What it is' THEN 2 ELSE 0.5 END AS score
                    FROM scored) unlike) placed
        WHERE place <= CASE WHEN section = 'What it is' THEN (most + 1) / 2 ELSE most END),
    -- The sections of the field's own types are many, so only the eight best backed are kept.
    chosen AS MATERIALIZED (
        SELECT DISTINCT ON (id) id, section, score
        FROM (SELECT id, section, score
              FROM (SELECT *, dense_rank() OVER (PARTITION BY section LIKE '%…%' ORDER BY total DESC, section) AS section_place
                    FROM (SELECT *, sum(score) OVER (PARTITION BY section) AS total FROM varied) totalled) ranked
              WHERE section NOT LIKE '%…%' OR (section_place <= 8 AND place <= (most + 1) / 2)
              UNION ALL
              SELECT id, section, score / 10 FROM scored WHERE id = ANY (ARRAY(SELECT id FROM disputes))) picked
        ORDER BY id, score DESC),
    told AS MATERIALIZED (
        SELECT id, negated, meaning, side, count(*)::int AS papers, min(year)::int AS first_year, max(year)::int AS last_year,
               array_agg(paper_id ORDER BY year, paper) AS paper_ids,
               quotes(array_agg(paper_id ORDER BY place), array_agg(couple ORDER BY place), 5) AS evidence,
               array_agg(paper) FILTER (WHERE one_is_head) AS forwards, one, two, min(other) AS other,
               -- A claim that all its papers make of one narrower term keeps that term.
               CASE WHEN min(own) = max(own) THEN min(own) WHEN min(term) = max(term) THEN min(term) ELSE t.entity END AS own,
               coalesce(array_agg(DISTINCT term) FILTER (WHERE term <> t.entity), '{}') AS narrower
        FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY weight + 0.1 * coalesce((own IN (one, two))::int, 0) DESC, paper) AS place
              FROM by_paper
              WHERE id = ANY (ARRAY(SELECT id FROM chosen UNION SELECT opposed_by FROM disputes))) r
        GROUP BY id, negated, meaning, side, one, two),
    worded AS MATERIALIZED (
        SELECT told.*, ends[2 - forward] AS head, ends[1 + forward] AS tail, evidence -> 0 ->> 'type' AS type,
               (evidence -> 0 -> 'type_id')::int AS type_id
        FROM told,
             LATERAL (SELECT CASE side WHEN 1 THEN ARRAY[own, other] WHEN 2 THEN ARRAY[other, own] ELSE ARRAY[one, two] END AS ends,
                             coalesce(evidence -> 0 ->> 'paper' = ANY (forwards), false)::int AS forward) read)
    SELECT row_number() OVER (ORDER BY c.score * plainness(evidence -> 0) DESC, id)::int,
           c.section, head, type, tail, papers,
           (evidence -> 0 -> 'confidence')::real, first_year, last_year, evidence -> 0 ->> 'paper', evidence -> 0 ->> 'sentence',
           type_id, negated, meaning, CASE WHEN side > 0 THEN other END, narrower, evidence,
           (SELECT jsonb_build_object('head', o.head, 'type', o.type, 'tail', o.tail, 'papers', o.papers, 'evidence', o.evidence)
            FROM worded o WHERE o.id = (SELECT opposed_by FROM disputes d WHERE d.id = c.id)),
           paper_ids
    FROM chosen c
    JOIN worded USING (id)
    ORDER BY 1
$$;

-- The papers that back most of these claims. To be the first of three or more papers that state one counts double.
CREATE OR REPLACE FUNCTION key_papers_of(claims claim[], most integer DEFAULT 8)
RETURNS TABLE (paper text, title text, year integer, claims integer[], first_to_state integer[])
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT p.name, nullif(p.title, ''), p.year, backed, firsts
    FROM (SELECT paper_id, array_agg(c.rank ORDER BY c.rank) AS backed, sum(ln(1.0 + c.papers) * (1 + first::int)) AS score,
                 coalesce(array_agg(c.rank ORDER BY c.rank) FILTER (WHERE first), '{}') AS firsts
          FROM unnest($1) c, unnest(c.paper_ids) WITH ORDINALITY stated (paper_id, place),
               LATERAL (SELECT place = 1 AND c.papers >= 3 AND c.first_year IS NOT NULL AS first) f
          GROUP BY paper_id) found,
         LATERAL (SELECT name, title, year FROM paper WHERE id = paper_id OFFSET 0) p
    ORDER BY score DESC, p.name
    LIMIT most
$$;
