-- name: lock
-- Jobs and steps are changed by one transaction at a time. The server ends one whose host freezes in the middle.
SET LOCAL idle_in_transaction_session_timeout = '45s';
SELECT pg_advisory_xact_lock(hashtext('relstore jobs'));

-- name: dispatch
-- Give its next step to each job that has none open, unless it must wait for an earlier job: any on its corpus, or,
-- for a prediction, any training. Then hand to procrastinate each open step that it does not have.
WITH ready AS (
    UPDATE job j
    SET state = 'running'
    WHERE finished_at IS NULL
      AND NOT EXISTS (SELECT FROM job_step WHERE job_id = j.id AND NOT done)
      AND NOT EXISTS (SELECT FROM job earlier
                      WHERE earlier.id < j.id AND earlier.finished_at IS NULL
                        AND (earlier.corpus_id = j.corpus_id OR (earlier.action, j.action) = ('train', 'predict')))
    RETURNING id, corpus_id)
INSERT INTO job_step (job_id, corpus_id, priority) SELECT id, corpus_id, 1 FROM ready ORDER BY id;

UPDATE job_step
SET delivery = defer_task('step', jsonb_build_object('step', id), priority), deliveries = deliveries + 1
WHERE NOT done AND delivery IS NULL;

-- name: claim
-- Of two deliveries of one step, the second waits here. The name lets a survivor end a dead worker's connection.
SELECT set_config('application_name', 'relstore delivery ' || %(delivery)s, false),
       pg_advisory_lock(hashtext('relstore step'), %(step)s);

-- name: open_step
SELECT s.*, c.name AS corpus, j.action, j.arguments
FROM job_step s
JOIN job j ON j.id = s.job_id
JOIN corpus c ON c.id = s.corpus_id
WHERE s.id = %s AND NOT s.done;

-- name: finish_step
-- It changes no row if the job was cancelled, or the step replaced, in the meantime.
WITH finished AS (UPDATE job_step SET done = true WHERE id = %s AND NOT done RETURNING job_id, papers)
UPDATE job j SET papers_done = papers_done + coalesce(cardinality(f.papers), 0) FROM finished f WHERE j.id = f.job_id;

-- name: add_batch
INSERT INTO job_step (job_id, corpus_id, stage, papers, priority) VALUES (%s, %s, %s, %s::bigint[], %s);

-- name: has_spread
SELECT EXISTS (SELECT FROM job_step WHERE job_id = %s AND corpus_id = %s AND stage = %s);

-- name: has_trained
-- Whether an earlier delivery of this step stored the model that it asks for.
SELECT EXISTS (SELECT FROM job_step s
               JOIN job j ON j.id = s.job_id
               JOIN model m ON m.name = j.arguments ->> 'name'
               WHERE s.id = %s AND s.deliveries > 1 AND m.created_at > s.created_at);

-- name: end_steps
-- Withdraw a job's waiting steps, and tell the workers to stop those that they have.
WITH ended AS (DELETE FROM job_step WHERE job_id = %s RETURNING delivery, done)
SELECT procrastinate_cancel_job_v1(delivery, true, true) FROM ended WHERE NOT done;

-- name: end_job
UPDATE job SET state = %(state)s, error = %(error)s, run_id = %(run)s, finished_at = now()
WHERE id = %(job)s AND finished_at IS NULL;

-- name: retry
UPDATE job SET (state, stage, papers, papers_done, error, finished_at) = ('queued', NULL, NULL, NULL, NULL, NULL)
WHERE id = %s AND state IN ('failed', 'cancelled');

-- name: forget_set_aside
DELETE FROM progress s
USING paper p, job j
WHERE j.id = %s AND p.corpus_id = j.corpus_id AND s.paper_id = p.id AND s.error IS NOT NULL;

-- name: hang_up
-- The server would keep the connection of a host that has lost power, and its locks, for hours.
SELECT pg_terminate_backend(pid)
FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND application_name = 'relstore delivery ' || %s;

-- name: record_death
UPDATE job_step SET delivery = NULL, deaths = deaths + 1, death = %(cause)s, priority = greatest(priority, 1)
WHERE delivery = %(delivery)s AND NOT done
RETURNING *;

-- name: count_killers
SELECT count(*) FROM job_step WHERE job_id = %s AND deaths >= %s;

-- name: drop_delivery
SELECT procrastinate_finish_job_v1(id, 'failed', true) FROM procrastinate_jobs WHERE id = %s AND status = 'doing'
FOR UPDATE;

-- name: undelivered
-- The open steps whose delivery has ended: their worker was told to stop, or lost its connection.
UPDATE job_step s SET delivery = NULL, priority = greatest(priority, 1)
WHERE NOT done AND NOT EXISTS (SELECT FROM procrastinate_jobs WHERE id = s.delivery AND status IN ('todo', 'doing'))
RETURNING job_id, deliveries;

-- name: list
-- The unfinished jobs and the latest others.
SELECT * FROM jobs
WHERE (%(corpus)s::text IS NULL OR corpus = %(corpus)s)
  AND (finished_at IS NULL OR job_id IN (SELECT job_id FROM jobs WHERE %(corpus)s::text IS NULL OR corpus = %(corpus)s
                                         ORDER BY job_id DESC LIMIT %(limit)s))
ORDER BY job_id;

-- name: count_workers
SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat > now() - interval '1 minute';

-- name: set_aside
SELECT * FROM set_aside WHERE corpus = ANY (%s) ORDER BY corpus, paper LIMIT 20;
