-- One row for each score of each run against the gold labels of its corpus, and for each test against another run.
CREATE OR REPLACE VIEW evaluations AS
SELECT c.name AS corpus,
       e.run_id,
       e.measure,     -- Such as f. Then random_f is the baseline's, and difference_f and p_f come from a paired test.
       e.value,       -- The score, as a fraction.
       e.other_run_id -- For a paired test, the run that this one was tested against.
FROM (SELECT run_id, measure, value, NULL::integer AS other_run_id FROM evaluation
      UNION ALL
      SELECT run_id, 'difference_' || measure, difference, other_run_id FROM comparison
      UNION ALL
      SELECT run_id, 'p_' || measure, p_value, other_run_id FROM comparison) e
JOIN run r ON r.id = e.run_id
JOIN corpus c ON c.id = r.corpus_id;
