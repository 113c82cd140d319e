-- Which negative results are there, and does any paper affirm the same relation?
SELECT n.head, denial_of(n.type) AS denial, n.tail, n.paper, n.sentence, coalesce(f.papers, 0) AS papers_that_affirm_it
FROM negated_relations n
LEFT JOIN facts f USING (corpus, head, type_id, tail)
WHERE n.corpus = 'default'
ORDER BY papers_that_affirm_it DESC, n.confidence DESC
LIMIT 20;
