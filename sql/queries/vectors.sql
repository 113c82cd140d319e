-- name: delete
DELETE FROM vector_block WHERE paper_id = ANY (%s::bigint[]) AND representation = %s AND couples = %s;

-- name: load
SELECT v.data
FROM unnest(%s::bigint[]) WITH ORDINALITY wanted (paper_id, place)
JOIN vector_block v USING (paper_id)
WHERE v.representation = %s AND v.couples = %s
ORDER BY wanted.place;
