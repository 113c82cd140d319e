-- The bits that a paper's signature has if some of its words open with these. relstore/text/signatures.py sets them.
CREATE OR REPLACE FUNCTION signature_of(openings text[]) RETURNS bit(2048)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(bit_or(B'1'::bit(2048) >> (code % 1000003 % 2048)::int), B'0'::bit(2048))
    FROM unnest(openings) opening, unnest('{2, 3, 5, 7}'::int[]) size,
         LATERAL (SELECT ('x' || lpad(encode(left(opening, size)::bytea, 'hex'), 16, '0'))::bit(64)::bigint AS code) c
    WHERE length(opening) >= size
$$;

-- The relations whose sentences have all these words, in any inflection, newest paper first.
-- An index of all words would double the time that an import takes, so papers are first sifted by their signatures.
CREATE OR REPLACE FUNCTION search_evidence(words text, corpus text DEFAULT 'default', most integer DEFAULT 20) RETURNS SETOF findings
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    wanted tsquery := plainto_tsquery('english', words);
    -- A stem's last letters may not be in the word, as with "studi" and "probabl".
    openings text[] := ARRAY(SELECT regexp_replace(lexeme, '(?<=.)[eil]+$', '')
                             FROM unnest(to_tsvector('english', words)) ORDER BY length(lexeme) DESC);
    needed bit(2048) := signature_of(ARRAY(SELECT substring(opening FROM '^[a-z0-9]*') FROM unnest(openings) opening));
    -- Only ASCII is quick to put in lower case.
    stems text[] := ARRAY(SELECT '%' || translate(opening, '\', '_') || '%' FROM unnest(openings) opening WHERE opening ~ '^[ -~]+$');
    others text[] := ARRAY(SELECT '%' || translate(opening, '\', '_') || '%' FROM unnest(openings) opening WHERE opening !~ '^[ -~]+$');
    home integer := corpus_key(corpus);
    candidate bigint;
    relation findings;
BEGIN
    IF numnode(wanted) = 0 OR most < 1 THEN
        RETURN;
    END IF;
    FOR candidate IN
        SELECT id
        FROM (SELECT id FROM paper
              WHERE corpus_id = home AND id IN (SELECT paper_id FROM signature WHERE bits & needed = needed)
              ORDER BY year DESC, name DESC OFFSET 0) likely
        WHERE (SELECT lower(text COLLATE "C") LIKE ALL (stems) AND text ILIKE ALL (others) FROM paper WHERE id = likely.id)
    LOOP
        FOR relation IN SELECT * FROM findings_with(candidate, stems, wanted) LOOP
            RETURN NEXT relation;
            most := most - 1;
            IF most = 0 THEN
                RETURN;
            END IF;
        END LOOP;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION findings_with(in_paper bigint, stems text[], wanted tsquery) RETURNS SETOF findings
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT * FROM findings
    WHERE paper_id = in_paper AND lower(sentence COLLATE "C") LIKE ALL (stems) AND to_tsvector('english', sentence) @@ wanted
    ORDER BY left_number, right_number;
END $$;
