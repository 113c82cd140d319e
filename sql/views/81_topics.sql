-- A topic is what a summary is about: an entity with its narrower terms, or a whole corpus, within some years and venues.
-- It is worked out once, and the functions whose names end in "_of" take it.
DO $$ BEGIN
    CREATE TYPE topic AS (
        corpus_id integer,
        entity text,          -- Null for the whole corpus.
        since integer,
        until integer,
        venues text[],        -- In lower case.
        entity_ids bigint[],  -- The entity and all that is folded into it, or else the corpus's commonest entities.
        terms jsonb,          -- By id, the term that each of those counts as: the entity, or one of its narrower terms.
        paper_ids bigint[],   -- In a fixed order that looks random, so that the first few are a fair sample.
        years integer[]);     -- One for each paper.
EXCEPTION WHEN duplicate_object THEN NULL;
END $$;

CREATE OR REPLACE FUNCTION corpus_key(corpus text) RETURNS integer
LANGUAGE plpgsql STABLE SET search_path = relstore AS $$
DECLARE
    id integer := (SELECT c.id FROM corpus c WHERE c.name = corpus);
BEGIN
    IF id IS NULL THEN
        RAISE no_data_found USING MESSAGE = format('There is no corpus called %L.', corpus);
    END IF;
    RETURN id;
END $$;

CREATE OR REPLACE FUNCTION initials(key text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(regexp_replace(key, ' (and|for|from|in|the|to|with)(?= )', '', 'g'), '(\S)\S* ?', '\1', 'g');

-- The entities that most papers mention.
CREATE OR REPLACE FUNCTION commonest_entities(corpus_id integer, most integer) RETURNS SETOF entity
LANGUAGE sql STABLE AS $$
    SELECT * FROM relstore.entity e
    WHERE e.corpus_id = $1 AND papers > 0 AND merged_into IS NULL AND NOT hidden
    ORDER BY papers DESC, id # $1::bigint
    LIMIT most
$$;

-- The commonest entity, of those in more than so many papers, for which a paper defines this abbreviation.
-- With no such limit, and no definition, capitals stand for the commonest entity of three papers that has those initials.
CREATE OR REPLACE FUNCTION long_form(short text, corpus_id integer, more_than integer) RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    letters text := lower(regexp_replace(short, '[^[:alnum:]]', '', 'g'));
    spread text := regexp_replace(letters, '(.)', '\1%', 'g');
    candidate record;
    guess bigint;
BEGIN
    FOR candidate IN
        SELECT * FROM (SELECT coalesce(merged_into, id) AS root, id, key, papers FROM entity e
                             WHERE e.corpus_id = long_form.corpus_id AND papers > coalesce(more_than, 0) AND NOT hidden
                             ORDER BY papers DESC LIMIT 30000) common
        WHERE key LIKE spread AND length(key) > length(short) + 1
        ORDER BY papers DESC, key
    LOOP
        CONTINUE WHEN letters NOT LIKE regexp_replace(initials(replace(candidate.key, ' of ', ' ')), '(.)', '\1%', 'g');
        PERFORM FROM mention m
        WHERE m.entity_id = candidate.id
          AND (SELECT strpos(lower(substr(p.text, m.start_char + 1, m.end_char - m.start_char + 14)), '(' || lower(short))
               FROM paper p WHERE p.id = m.paper_id) > 0
        LIMIT 1;
        IF FOUND THEN
            RETURN candidate.root;
        ELSIF more_than IS NULL AND candidate.papers >= 3 AND short = upper(initials(candidate.key)) THEN
            guess := coalesce(guess, candidate.root);
        END IF;
    END LOOP;
    RETURN guess;
END $$;

-- The keys that stand for an entity even where a paper does not define them: its first words, or all, as initials.
-- One does if a tenth of the entity's mentions are as long as it, and the entity is the commoner of the two.
CREATE OR REPLACE FUNCTION abbreviations_of(e entity) RETURNS SETOF text
LANGUAGE sql STABLE SET search_path = relstore ROWS 1 AS $$
    SELECT short
    FROM (SELECT array_to_string(initials(array_to_string(words[:n], ' ')) || words[n + 1:], ' ') AS short
          FROM string_to_array(e.key, ' ') words, generate_series(2, cardinality(words)) n) made,
         LATERAL (SELECT papers FROM entity WHERE corpus_id = e.corpus_id AND reverse(key) COLLATE "C" = reverse(short) OFFSET 0) known
    WHERE CASE WHEN known.papers <= e.papers THEN
        (SELECT avg((end_char - start_char - length(short) IN (0, 1))::int) FROM mention WHERE entity_id = e.id) >= 0.1 END
$$;

-- The id of the entity that a name, a variant of it or an abbreviation stands for, or null.
CREATE OR REPLACE FUNCTION find_entity(wanted text, corpus text DEFAULT 'default') RETURNS bigint
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    home integer := corpus_key(corpus);
    plain text := lower(btrim(regexp_replace(wanted, '[\s-]+', ' ', 'g')));
    singular text := regexp_replace(plain, 's$', '');
    direct entity;
BEGIN
    SELECT root.* INTO direct
    FROM entity e
    JOIN entity root ON root.id = coalesce(e.merged_into, e.id)
    WHERE e.corpus_id = home AND root.papers > 0 AND NOT root.hidden
      AND (e.name IN (wanted, plain, singular) OR reverse(e.key) COLLATE "C" IN (reverse(plain), reverse(singular)))
    ORDER BY e.name <> wanted, root.papers DESC, e.key
    LIMIT 1;
    IF wanted ~ '^[[:alnum:]-]{2,10}$' AND coalesce(direct.name ~ '^\S*[[:upper:]]\S*[[:upper:]]\S*$', true) THEN
        RETURN coalesce(long_form(regexp_replace(wanted, '(?<=..)s$', ''), home, direct.papers - 1), direct.id);
    END IF;
    IF direct.name ~ '^[[:upper:]]{2,}[ -]' AND direct.key LIKE '% %' THEN  -- such as "ACE inhibitor"
        plain := reverse(substr(direct.key, strpos(direct.key, ' ')));
        RETURN coalesce((SELECT id FROM (SELECT id, papers, key, e FROM entity e
                                         WHERE corpus_id = home AND papers + 0 >= direct.papers AND merged_into IS NULL AND NOT hidden
                                           AND reverse(key) COLLATE "C" >= plain AND reverse(key) COLLATE "C" < rtrim(plain) || '!'
                                           AND left(key, 1) = left(direct.key, 1) OFFSET 0) longer
                         WHERE direct.key IN (SELECT abbreviations_of(e))
                         ORDER BY papers DESC, key LIMIT 1), direct.id);
    END IF;
    RETURN direct.id;
END $$;

-- The entities whose keys are a modifier, which may be empty, then this key, then perhaps a noun that adds nothing to it.
-- After one plain word, "model" and "system" make another thing: a topic model is no topic.
CREATE OR REPLACE FUNCTION ending_in(stem text, corpus_id integer, plain_word boolean)
RETURNS TABLE (id bigint, name text, papers integer, modifier text, bare boolean)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    SELECT e.id, e.name, e.papers, btrim(left(e.key, -length(stem || noun))), noun = ''
    FROM unnest('{""," task"," approach"," method"," technique"," algorithm"," architecture"," baseline"," therapy",
                  " monotherapy"," treatment"," administration"," group"," regimen"}'::text[]
                || CASE WHEN NOT plain_word THEN '{" model"," system"," framework"," engine"}'::text[] END) noun
    CROSS JOIN LATERAL (
        SELECT * FROM entity
        WHERE corpus_id = $2 AND reverse(key) COLLATE "C" >= reverse(stem || noun)
          AND reverse(key) COLLATE "C" < reverse(stem || noun) || '!'
        OFFSET 0) e
    WHERE e.papers > 0 AND e.merged_into IS NULL AND NOT e.hidden
      AND (length(e.key) = length(stem || noun) OR left(e.name, -length(stem || noun))
           !~* '(^| )(and|or|of|for|in|on|to|with|without|plus|versus|vs\.?|than|from|by|non|no|not|anti) |[,+/] ?$')
$$;

-- The entities that are folded into one, at most 1,000, each with the term that it counts as. That is the entity's name,
-- or the commonest narrower term that it ends in.
CREATE OR REPLACE FUNCTION folded_into(root entity) RETURNS TABLE (entity_id bigint, term text)
LANGUAGE sql STABLE SET search_path = relstore AS $$
    WITH written_out AS MATERIALIZED (
        SELECT x.*
        FROM (SELECT root.key UNION SELECT key FROM entity WHERE merged_into = root.id) own,
             ending_in(own.key, root.corpus_id, root.name !~ '[ [:upper:]-]') x
        WHERE NOT root.general
        UNION
        SELECT root.id, root.name, root.papers, '', true),
    shortened AS (
        SELECT x.id, x.name, x.papers, btrim(x.modifier || ' ' || long.modifier), false
        FROM (SELECT id, modifier FROM written_out WHERE bare ORDER BY papers DESC, name LIMIT 4) long,
             abbreviations_of((SELECT e FROM entity e WHERE e.id = long.id)) short,
             ending_in(short, root.corpus_id, false) x),
    kept AS MATERIALIZED (
        SELECT * FROM (SELECT *, true AS long FROM written_out
                       UNION ALL SELECT *, false FROM shortened WHERE id NOT IN (SELECT id FROM written_out)) found
        ORDER BY id <> root.id, papers DESC, name
        LIMIT 1000),
    modifiers AS (
        SELECT jsonb_object_agg(modifier, jsonb_build_array(papers, name)) AS known
        FROM (SELECT modifier, sum(papers) AS papers, (array_agg(name ORDER BY bare DESC, long DESC, papers DESC, name))[1] AS name
              FROM kept WHERE modifier <> '' GROUP BY modifier) m),
    named AS MATERIALIZED (
        SELECT id, coalesce((SELECT known -> ending ->> 1
                             FROM generate_series(1, cardinality(words)) n, array_to_string(words[n:], ' ') ending
                             WHERE known ? ending
                             ORDER BY (known -> ending -> 0)::int DESC, n DESC LIMIT 1), root.name) AS term
        FROM kept, modifiers, string_to_array(modifier, ' ') words)
    SELECT * FROM named
    UNION ALL
    SELECT e.id, term FROM named, LATERAL (SELECT id FROM entity WHERE merged_into = named.id OFFSET 0) e
$$;

CREATE OR REPLACE FUNCTION is_within(year integer, venue text, since integer, until integer, venues text[]) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (since IS NULL OR year >= since) AND (until IS NULL OR year <= until) AND (venues IS NULL OR lower(venue) = ANY (venues));

CREATE OR REPLACE FUNCTION topic(entity text DEFAULT NULL, corpus text DEFAULT 'default', since integer DEFAULT NULL,
                                 until integer DEFAULT NULL, venues text[] DEFAULT NULL) RETURNS topic
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    t topic;
    root entity;
BEGIN
    t := (corpus_key(corpus), NULL, since, until, (SELECT array_agg(lower(v)) FROM unnest(venues) v), '{}', '{}', '{}', '{}');
    IF entity IS NULL THEN
        t.entity_ids := ARRAY(SELECT unnest(c.id || ARRAY(SELECT id FROM entity WHERE merged_into = c.id))
                              FROM commonest_entities(t.corpus_id, 1200) c WHERE interest(c) > 0.5);
        SELECT array_agg(id), array_agg(year) INTO t.paper_ids, t.years
        FROM (SELECT id, year FROM paper
              WHERE corpus_id = t.corpus_id AND is_within(year, venue, since, until, t.venues)
              ORDER BY hashtext(name), name) p;
        RETURN t;
    END IF;
    SELECT * INTO root FROM entity e WHERE e.id = (SELECT find_entity(entity, corpus));
    IF NOT FOUND THEN
        RAISE no_data_found USING MESSAGE = format('The corpus %L has no entity “%s”.', corpus, entity);
    END IF;
    t.entity := root.name;
    SELECT array_agg(entity_id), jsonb_object_agg(entity_id, term ORDER BY term) INTO t.entity_ids, t.terms FROM folded_into(root);
    SELECT array_agg(id), array_agg(year) INTO t.paper_ids, t.years
    FROM (SELECT p.id, p.year
          FROM (SELECT DISTINCT paper_id FROM mention WHERE entity_id = ANY (t.entity_ids)) m,
               LATERAL (SELECT id, name, year, venue FROM paper WHERE id = m.paper_id OFFSET 0) p
          WHERE is_within(p.year, p.venue, since, until, t.venues)
          ORDER BY hashtext(p.name), p.name) p;
    RETURN t;
END $$;

-- How much it tells a reader to hear of this entity, from 0 to 1. Little is told by a system with no name, or by one
-- everyday word, which is known by its frequent plural: "language" and "drug", but not "parsing" or "aspirin".
-- Next to nothing is told by a catch-all, which is such a plural of a noun for any kind of thing: "clinical conditions".
CREATE OR REPLACE FUNCTION interest(e entity) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN e.general THEN 0 WHEN e.listed THEN 1 WHEN starts_with(e.key, 'paper:') THEN 0.2
            WHEN 3 * e.plurals >= e.mentions AND split_part(e.key, ' ', -1) = ANY (
                '{application, area, aspect, condition, domain, factor, field, issue, option, outcome, pair, parameter, problem,
                  scenario, setting, state, strategy, task, technique, technology, tool, variable}') THEN 0.03
            WHEN e.name !~ '^[a-z]+$' THEN 1 WHEN 5 * e.plurals >= e.mentions THEN 0.2 ELSE 0.8 END;

-- The narrower terms that are folded into a topic, or a corpus's commonest terms, with the papers that mention each.
CREATE OR REPLACE FUNCTION terms_of(t topic) RETURNS TABLE (term text, papers integer)
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    filtered boolean := num_nonnulls(t.since, t.until, t.venues) > 0;
    terms jsonb := CASE WHEN t.entity IS NOT NULL THEN t.terms ELSE (
        SELECT jsonb_object_agg(id, name) FROM (SELECT * FROM commonest_entities(t.corpus_id, 1000) e WHERE interest(e) = 1 LIMIT 16) c) END;
    ids bigint[] := ARRAY(SELECT key::bigint FROM jsonb_each_text(terms) WHERE value IS DISTINCT FROM t.entity);
BEGIN
    IF t.entity IS NULL AND NOT filtered THEN
        RETURN QUERY SELECT name, e.papers FROM entity e WHERE id = ANY (ids) ORDER BY 2 DESC, 1;
    ELSE
        RETURN QUERY
        SELECT terms ->> entity_id::text, count(DISTINCT paper_id)::int
        FROM mention
        WHERE entity_id = ANY (ids) AND (NOT filtered OR paper_id + 0 = ANY (t.paper_ids))
        GROUP BY 1
        ORDER BY 2 DESC, 1;
    END IF;
END $$;
