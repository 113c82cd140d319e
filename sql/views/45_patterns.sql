-- One row for each closed frequent run of words that the corpus's latest mining found.
CREATE OR REPLACE VIEW patterns AS
SELECT c.name AS corpus,
       p.text AS pattern, -- The words in lower case, joined by spaces.
       p.support          -- The number of distinct sequences that hold the pattern.
FROM pattern p
JOIN mining m ON m.id = p.mining_id AND NOT m.experiment
JOIN corpus c ON c.id = m.corpus_id;
