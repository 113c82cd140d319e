-- For each fact that several papers state, which was the first?
SELECT *
FROM (SELECT DISTINCT ON (f.head, f.type, f.tail) f.head, f.type, f.tail, f.papers, r.year, r.paper, r.sentence
      FROM facts f
      JOIN relations r USING (corpus, head, type_id, tail)
      WHERE f.corpus = 'default' AND f.papers > 1
      ORDER BY f.head, f.type, f.tail, r.year, r.paper) firsts
ORDER BY papers DESC, year
LIMIT 20;
