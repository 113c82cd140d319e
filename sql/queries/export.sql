-- name: relations
SELECT paper, year, head, type, tail, type_id, confidence, hedged, wording, standard_type, head_mention, tail_mention,
       sentence, head_start, head_end, tail_start, tail_end
FROM findings
WHERE corpus = %(corpus)s AND NOT negated AND confidence >= %(min_confidence)s::real
ORDER BY paper, left_number, right_number;

-- name: facts
SELECT head, type, tail, type_id, papers, first_year, last_year, confidence
FROM facts
WHERE corpus = %(corpus)s AND confidence >= %(min_confidence)s::real
ORDER BY papers DESC, head COLLATE "C", type COLLATE "C", tail COLLATE "C";
