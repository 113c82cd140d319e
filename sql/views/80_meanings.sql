-- What a predicate of general English means, and whether its object comes first in that meaning.
-- In each meaning the first entity: is the means to the second (use), is tried on or by it (evaluation), is a kind or a
-- part of it, beats it (win), equals it (tie), is set beside it (comparison), or makes more or less of it (rise, fall).
CREATE OR REPLACE FUNCTION meaning_of(predicate text) RETURNS TABLE (meaning text, backwards boolean)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT meaning, backwards
    FROM (VALUES
        ('use', false, 'is (used|applied|useful|effective|suitable|adapted) (for|in|to|on)|addresses|solves|treats'),
        ('use', true, 'uses|is based on|relies on|incorporates|is (treated|trained|augmented|equipped) with'),
        ('evaluation', false, 'is (evaluated|measured|assessed) (on|with|by|against|in)'),
        ('evaluation', true, 'evaluates|measures|assesses'),
        ('kind', false, 'is a kind of|belongs to'),
        ('part', false, 'is part of'),
        ('part', true, 'consists of|contains|includes'),
        ('win', false, 'outperforms|is (better|more (effective|accurate|efficient|robust|potent)) than'),
        ('win', true, 'underperforms|(is|performs) worse than|is inferior to|is less (effective|accurate|efficient|robust|potent) than'),
        ('tie', false, 'is (comparable|equivalent) to|is competitive with|is as (good|effective|accurate|efficient) as'),
        ('comparison', false, 'is compared with'),
        ('rise', false, 'increases( the risk of)?|raises|improves|enhances|promotes|stimulates|induces|activates|upregulates|causes'),
        ('fall', false, 'reduces( the risk of)?|inhibits|suppresses|prevents|blocks|attenuates|impairs|degrades|hurts|harms|worsens|downregulates')
    ) known (meaning, backwards, pattern)
    WHERE predicate ~ ('^(' || pattern || ')$')
$$;

-- What each relation type means to a summary. It follows from the predicate that discovery named the type by, so a new
-- name does not change it. A type that no predicate names takes the meaning of its standard type.
CREATE OR REPLACE VIEW type_meanings AS
SELECT c.name AS corpus,
       t.id AS type_id,
       t.name AS type,
       m.meaning, -- use, evaluation, kind, part, win, tie, comparison, rise or fall. Null for any other.
       coalesce(m.backwards, false) AS backwards -- The meaning reads from the tail to the head, as with "uses".
FROM relation_type t
JOIN corpus c ON c.id = t.corpus_id
LEFT JOIN LATERAL (
    SELECT * FROM meaning_of(t.found_name)
    UNION ALL
    SELECT meaning, t.standard_reversed
    FROM (VALUES ('USAGE', 'use'), ('PART_WHOLE', 'part'), ('COMPARE', 'comparison')) standard (label, meaning)
    WHERE label = t.standard_type AND t.wordings = '{}'
    LIMIT 1) m ON true
WHERE NOT t.hidden AND t.merged_into IS NULL;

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
