-- One row for each clustering.
CREATE OR REPLACE VIEW runs AS
SELECT c.name AS corpus,
       r.id AS run_id,   -- The run's id, which grows across the store.
       r.representation, -- How instances became vectors.
       r.weight,         -- How counts were weighted, where the representation has counts.
       r.algorithm,      -- How the vectors were clustered.
       r.couples,        -- Which instances were clustered: related, all or given.
       r.k,              -- The greatest number of clusters, as asked for or as chosen from the data.
       r.seed,           -- The seed of the random numbers.
       r.details,        -- Further settings.
       r.papers,         -- The number of papers that the corpus had.
       r.published,      -- Whether the corpus's relation types come from this run.
       r.created_at
FROM run r
JOIN corpus c ON c.id = r.corpus_id;

-- One row for each instance in each run.
CREATE OR REPLACE VIEW memberships AS
SELECT c.name AS corpus,
       b.run_id,
       p.name AS paper,
       mention_name(l.given_id, l.number) AS left_mention,
       mention_name(r.given_id, r.number) AS right_mention,
       nullif(m.cluster, -1) AS cluster, -- The number of the cluster within its run, or null for none.
       m.reversed                        -- True where the right mention is the head.
FROM membership_block b
JOIN paper p ON p.id = b.paper_id
JOIN corpus c ON c.id = p.corpus_id
CROSS JOIN LATERAL unnest(b.left_mentions, b.right_mentions, b.clusters, b.reversed)
    m (left_mention, right_mention, cluster, reversed)
LEFT JOIN mention l ON (l.paper_id, l.number) = (b.paper_id, m.left_mention)
LEFT JOIN mention r ON (r.paper_id, r.number) = (b.paper_id, m.right_mention);

-- The patterns of each cluster of each run.
CREATE OR REPLACE VIEW cluster_patterns AS
SELECT c.name AS corpus,
       p.run_id,
       p.cluster,
       p.kind,     -- descriptive: most of its instances have it; discriminating: few others do; member: biclustered with it.
       p.rank,     -- From 1, within the cluster and the kind.
       p.pattern,  -- The words, joined by spaces.
       p.coverage, -- The share of the cluster's instances that have the pattern.
       p.precision -- The share of the instances with the pattern that are in the cluster.
FROM cluster_pattern p
JOIN run r ON r.id = p.run_id
JOIN corpus c ON c.id = r.corpus_id;
