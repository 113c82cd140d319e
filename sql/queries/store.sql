-- name: counters
-- The sequences behind our tables' ids, and the last id that each gave.
SELECT sequencename, last_value
FROM pg_sequences
WHERE schemaname = 'relstore' AND NOT starts_with(sequencename, 'procrastinate_');

-- name: holds_anything
-- Everything else belongs to a corpus or a model.
SELECT EXISTS (SELECT FROM corpus) OR EXISTS (SELECT FROM model WHERE weights IS NOT NULL);

-- name: old_runs
-- A corpus's runs, less the published one and the latest others.
SELECT id FROM run WHERE corpus_id = %(corpus)s AND NOT published ORDER BY id DESC OFFSET %(keep)s;

-- name: role_can_write
-- Whether a role, or one that it can become, is a superuser or can change a table of the store. Null for no such role.
SELECT EXISTS (SELECT FROM pg_roles other, pg_class c
               WHERE pg_has_role(r.oid, other.oid, 'MEMBER')
                 AND c.relnamespace = 'relstore'::regnamespace AND c.relkind = 'r'
                 AND has_table_privilege(other.oid, c.oid, 'INSERT, UPDATE, DELETE, TRUNCATE'))
FROM pg_roles r
WHERE r.rolname = %s;
