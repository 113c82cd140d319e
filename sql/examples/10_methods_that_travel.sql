-- Which methods serve the most purposes? It goes by what types mean, so it holds whatever they are called.
SELECT means, count(DISTINCT purpose) AS purposes, min(first_year) AS since, string_agg(DISTINCT purpose, '; ') AS used_for
FROM facts
JOIN type_meanings m USING (corpus, type_id),
     LATERAL (SELECT CASE WHEN m.backwards THEN tail ELSE head END AS means, CASE WHEN m.backwards THEN head ELSE tail END AS purpose) ends
WHERE corpus = 'default' AND m.meaning = 'use'
GROUP BY means
ORDER BY purposes DESC, means
LIMIT 20;
