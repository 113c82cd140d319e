-- The relations whose sentences have all these words, in any inflection, newest paper first.
-- An index of all words would double the time that an import takes, so papers are first sifted by the words' stems.
CREATE OR REPLACE FUNCTION search_evidence(words text, corpus text DEFAULT 'default', most integer DEFAULT 20) RETURNS SETOF findings
LANGUAGE plpgsql STABLE SET search_path = relstore SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    wanted tsquery := plainto_tsquery('english', words);
    -- A stem's last letters may not be in the word, as with "studi" and "probabl".
    stems text[] := ARRAY(SELECT '%' || regexp_replace(lexeme, '(?<=.)[eil]+$', '') || '%'
                          FROM unnest(to_tsvector('english', words)) WHERE lexeme ~ '^[a-z0-9]+$' ORDER BY length(lexeme) DESC);
    home integer := corpus_key(corpus);
    candidate bigint;
    relation findings;
BEGIN
    IF numnode(wanted) = 0 OR most < 1 THEN
        RETURN;
    END IF;
    FOR candidate IN SELECT id FROM paper WHERE corpus_id = home AND lower(text COLLATE "C") LIKE ALL (stems) ORDER BY year DESC, name DESC LOOP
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
