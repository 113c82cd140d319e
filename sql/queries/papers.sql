-- name: known
-- Which of these digests the corpus already has.
SELECT r.digest FROM record r JOIN paper p ON p.id = r.paper_id WHERE r.digest = ANY (%b::bytea[]) AND p.corpus_id = %s;

-- name: neighbours
-- All records of each paper that has a record with one of these keys.
SELECT r.paper_id, {columns}
FROM record r
JOIN paper p ON p.id = r.paper_id
WHERE p.corpus_id = %(corpus)s
  AND r.paper_id IN (SELECT paper_id FROM record WHERE doi = ANY (%(doi)b::text[])
                     UNION SELECT paper_id FROM record WHERE title_key = ANY (%(title_key)b::text[])
                     UNION SELECT paper_id FROM record WHERE given_id = ANY (%(given_id)b::text[])
                     UNION SELECT paper_id FROM record WHERE digest = ANY (%(digest)b::bytea[]));

-- name: find
-- The papers that a user may mean: by name, by the id of any of their records, or by DOI.
SELECT id, name FROM paper WHERE corpus_id = %(corpus)s AND name = %(name)s
UNION
SELECT p.id, p.name
FROM record r
JOIN paper p ON p.id = r.paper_id
WHERE p.corpus_id = %(corpus)s AND (r.given_id = %(name)s OR r.doi = substring(lower(%(name)s) FROM '10\.\d+/.*'))
ORDER BY name;

-- name: new_ids
SELECT nextval((SELECT pg_get_serial_sequence('paper', 'id')::regclass)) FROM generate_series(1, %s);

-- name: revise
-- Take the description of papers whose text has not changed from the temporary table `revised`.
UPDATE paper p
SET (label, fingerprint, title, abstract, year, venue, doi, authors, keywords)
  = (r.label, r.fingerprint, r.title, r.abstract, r.year, r.venue, r.doi, r.authors, r.keywords)
FROM revised r
WHERE r.id = p.id;

-- name: name
-- A paper is called by its label. Where several share one, each gets a suffix, so that none depends on which came first.
UPDATE paper p
SET name = wanted.name
FROM (SELECT id, name AS present,
             label || CASE WHEN count(*) OVER (PARTITION BY label) > 1
                           THEN '~' || left(encode(fingerprint, 'hex'), 8) ELSE '' END AS name
      FROM paper
      WHERE corpus_id = %(corpus)s AND label = ANY (%(labels)b::text[])) wanted
WHERE p.id = wanted.id AND wanted.present <> wanted.name;
