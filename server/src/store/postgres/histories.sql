-- The rooms in $1, in that order, with all their changes.
SELECT r.code, history.*, (SELECT max(clock_ms) FROM service) AS now_ms
FROM unnest($1::text[]) WITH ORDINALITY AS wanted(code, place)
JOIN rooms r ON r.code = wanted.code AND r.phase <> -1
CROSS JOIN LATERAL (
    SELECT array_agg(at_ms ORDER BY seq), array_agg(body ORDER BY seq) FROM events WHERE code = r.code
) AS history(times, bodies)
ORDER BY wanted.place
