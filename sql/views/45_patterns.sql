-- A digest of those of these papers that are extracted, and of the extraction that they have passed.
CREATE OR REPLACE FUNCTION papers_state(ids bigint[]) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE COST 10000
RETURN (SELECT encode(sha256(coalesce(string_agg(
                   sha256(convert_to(concat_ws(' ', p.id, done.version, p.english, p.annotation, p.text), 'UTF8')),
                   '' ORDER BY p.id), '')), 'hex')
        FROM paper p
        JOIN progress done ON done.paper_id = p.id AND done.stage = 'extract' AND done.error IS NULL
        WHERE p.id IN (SELECT unnest(ids)));

-- One row for each closed frequent run of words. A corpus has none from when its sequences change until it is mined again.
CREATE OR REPLACE VIEW patterns AS
SELECT c.name AS corpus,
       p.text AS pattern, -- The words in lower case, joined by spaces.
       p.support          -- The number of distinct sequences that hold the pattern.
FROM mining m
JOIN corpus c ON c.id = m.corpus_id
-- OFFSET 0 keeps the patterns on the inside of the join, so that the digest is taken once for each corpus.
CROSS JOIN LATERAL (SELECT * FROM pattern WHERE mining_id = m.id OFFSET 0) p
WHERE NOT m.experiment AND m.state = papers_state(ARRAY(SELECT id FROM paper WHERE corpus_id = m.corpus_id));
