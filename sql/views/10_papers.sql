-- The comments in this folder become the catalogue's comments. A column without one takes the first comment that any
-- view gives to a column of that name.

-- One row for each paper.
CREATE OR REPLACE VIEW papers AS
SELECT c.name AS corpus,                    -- The name of the corpus.
       p.name AS paper,                     -- The paper's id: the one that its file gave, where it gave any.
       nullif(p.title, '') AS title,        -- The paper's title.
       nullif(p.abstract, '') AS abstract,  -- The paper's abstract.
       p.text,                              -- What was read, and what offsets count in.
       p.year,                              -- The year of publication.
       p.venue,                             -- The journal or conference.
       p.doi,                               -- The DOI, in lower case and without a prefix.
       p.authors,                           -- The authors, in order.
       p.keywords,                          -- The keywords of all the paper's records.
       p.english,                           -- False for a paper in another language, which yields no mentions.
       p.id AS paper_id                     -- The store's own key of the paper.
FROM paper p
JOIN corpus c ON c.id = p.corpus_id;

-- One row for each record that was imported. Several may make up one paper.
CREATE OR REPLACE VIEW records AS
SELECT c.name AS corpus,
       p.name AS paper,
       r.source,  -- The file in which the record was first met.
       r.format,  -- That file's format.
       r.given_id -- The id that the file gave it.
FROM record r
JOIN paper p ON p.id = r.paper_id
JOIN corpus c ON c.id = p.corpus_id;

-- One row for each corpus.
CREATE OR REPLACE VIEW corpora AS
SELECT c.name AS corpus,
       count(p.id) AS papers,     -- The number of papers.
       min(p.year) AS first_year, -- The year of the earliest paper.
       max(p.year) AS last_year,  -- The year of the latest paper.
       c.created_at               -- When it was made.
FROM corpus c
LEFT JOIN paper p ON p.corpus_id = c.id
GROUP BY c.id;

-- The papers on which a stage failed. They are tried again when the paper or the stage changes.
CREATE OR REPLACE VIEW set_aside AS
SELECT c.name AS corpus,
       p.name AS paper,
       s.stage, -- The stage that failed.
       s.error  -- The cause.
FROM progress s
JOIN paper p ON p.id = s.paper_id
JOIN corpus c ON c.id = p.corpus_id
WHERE s.error IS NOT NULL;
