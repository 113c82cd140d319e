-- What a predicate of general English means, and whether its object comes first in that meaning.
-- In each meaning the first entity: is the means to the second (use), is tried on or by it (evaluation), is a kind or a
-- part of it, beats it (win), equals it (tie), is set beside it (comparison), makes it better or worse (help, harm),
-- makes more or less of it (rise, fall), or stands to it in a way that reads the same in both directions (mutual).
CREATE OR REPLACE FUNCTION meaning_of(predicate text) RETURNS TABLE (meaning text, backwards boolean)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT meaning, backwards
    FROM (VALUES
        ('use', false, '{is used for, is used in, is applied to, is useful for, is effective in, is suitable for, addresses, treats}'::text[]),
        ('use', true, '{uses, is based on, relies on, incorporates, is trained with}'),
        ('evaluation', false, '{is evaluated on, is evaluated with}'),
        ('evaluation', true, '{measures}'),
        ('kind', false, '{is a kind of}'),
        ('part', false, '{is part of}'),
        ('part', true, '{contains, consists of}'),
        ('win', false, '{outperforms, is better than, is more effective than}'),
        ('tie', false, '{is comparable to, is as effective as}'),
        ('comparison', false, '{is compared with}'),
        ('mutual', false, '{is associated with, is combined with, is similar to, differs from, interacts with}'),
        ('help', false, '{improves}'),
        ('harm', false, '{harms}'),
        ('rise', false, '{increases, promotes, stimulates, causes, increases the risk of}'),
        ('fall', false, '{reduces, inhibits, prevents, eliminates, reduces the risk of}')
    ) known (meaning, backwards, predicates)
    WHERE predicate = ANY (predicates)
$$;

-- What each relation type means to a summary. It follows from the predicates that discovery gave the type, so a new
-- name does not change it. A type that has no predicates takes the meaning of its standard type.
CREATE OR REPLACE VIEW type_meanings AS
SELECT c.name AS corpus,
       t.id AS type_id,
       t.name AS type,
       m.meaning, -- use, evaluation, kind, part, win, tie, comparison, mutual, help, harm, rise or fall. Null for any other.
       coalesce(m.backwards, false) AS backwards -- The meaning reads from the tail to the head, as with "uses".
FROM relation_type t
JOIN corpus c ON c.id = t.corpus_id
LEFT JOIN LATERAL (
    SELECT * FROM meaning_of(t.found_name)
    UNION ALL
    SELECT meaning, backwards <> (how -> 0)::boolean FROM jsonb_each(t.wordings) w (predicate, how), meaning_of(predicate)
    WHERE how -> 1 = '1'
    UNION ALL
    SELECT meaning, t.standard_reversed
    FROM (VALUES ('USAGE', 'use'), ('PART_WHOLE', 'part'), ('COMPARE', 'comparison')) standard (label, meaning)
    WHERE label = t.standard_type AND t.wordings = '{}'
    LIMIT 1) m ON true
WHERE NOT t.hidden AND (SELECT true FROM relation WHERE type_id = t.id ORDER BY confidence LIMIT 1);

-- The predicate denied: "is not used for", "does not reduce".
CREATE OR REPLACE FUNCTION denial_of(predicate text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN predicate ~ '^is ' THEN 'is not' || substr(predicate, 3)
            WHEN predicate ~ '^has an? ' THEN regexp_replace(predicate, '^has an?', 'has no')
            WHEN predicate ~ '^has\M' THEN 'does not have' || substr(predicate, 4)
            WHEN predicate ~ '^[a-z-]+[^aeiou]ies\M' THEN 'does not ' || regexp_replace(predicate, 'ies\M', 'y')
            WHEN predicate ~ '^[a-z-]*(ss|sh|ch|x|o|focus)es\M' THEN 'does not ' || regexp_replace(predicate, 'es\M', '')
            WHEN predicate ~ '^[a-z-]{2,}[^s ]s\M' THEN 'does not ' || regexp_replace(predicate, 's\M', '')
            ELSE 'not ' || predicate END;
