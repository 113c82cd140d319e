-- What is the field taking up, and what is it leaving behind?
SELECT entity, direction,
       periods -> 0 ->> 'first_year' AS first_year, (periods -> 0 -> 'share')::real AS share_then,
       periods -> -1 ->> 'last_year' AS last_year, (periods -> -1 -> 'share')::real AS share_now
FROM rising_and_fading();
