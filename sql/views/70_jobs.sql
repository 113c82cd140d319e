-- One row for each command that was queued.
CREATE OR REPLACE VIEW jobs AS
SELECT c.name AS corpus,
       j.id AS job_id, -- The job's id, which grows across the store.
       j.action,       -- The command.
       j.arguments,    -- Its options.
       j.state,        -- queued, running, done, failed or cancelled.
       j.stage,        -- The latest stage that was cut into batches of papers.
       j.papers_done,  -- How many papers that stage has finished.
       j.papers,       -- How many papers that stage has to process.
       j.run_id,       -- The run that a discovery made.
       j.error,        -- Why it failed.
       j.created_at,
       j.finished_at   -- When it was done, failed or was cancelled.
FROM job j
JOIN corpus c ON c.id = j.corpus_id;

-- Hand a task to procrastinate, and return the id of its job there.
CREATE OR REPLACE FUNCTION defer_task(task text, arguments jsonb, priority integer) RETURNS bigint
LANGUAGE sql SET search_path = relstore AS $$
    SELECT (procrastinate_defer_jobs_v2(
        ARRAY[ROW('relstore', task, priority, NULL, NULL, arguments, NULL, 'ordered')::procrastinate_job_to_defer_v2]))[1]
$$;

-- Queue a command, as --queue does, and return the job's id. The workers see it once the transaction commits.
CREATE OR REPLACE FUNCTION queue_job(corpus text, action text, arguments jsonb DEFAULT '{}') RETURNS integer
LANGUAGE plpgsql SET search_path = relstore AS $$
DECLARE
    queued integer;
BEGIN
    INSERT INTO job (corpus_id, action, arguments)
    SELECT c.id, queue_job.action, queue_job.arguments FROM corpus c WHERE c.name = queue_job.corpus
    RETURNING id INTO queued;
    IF queued IS NULL THEN
        RAISE 'There is no corpus called %. The view corpora lists them.', quote_nullable(queue_job.corpus);
    END IF;
    PERFORM defer_task('dispatch', '{}', 2147483647);
    RETURN queued;
END
$$;

-- Queue `relstore discover`, and return the job's id. What is left null, the representation or the data decides.
CREATE OR REPLACE FUNCTION queue_discovery(
    corpus text DEFAULT 'default', k integer DEFAULT NULL, representation text DEFAULT NULL, weight text DEFAULT NULL,
    algorithm text DEFAULT NULL, couples text DEFAULT NULL, seed integer DEFAULT NULL) RETURNS integer
LANGUAGE plpgsql SET search_path = relstore AS $$
BEGIN
    IF couples NOT IN ('related', 'all', 'given') THEN
        RAISE 'couples must be related, all or given, not %.', quote_literal(couples);
    END IF;
    RETURN queue_job(corpus, 'discover', jsonb_strip_nulls(jsonb_build_object(
        'k', k, 'representation', representation, 'weight', weight, 'algorithm', algorithm, 'couples', couples,
        'seed', seed)));
END
$$;
