-- The changes after the first $2, or with a null $2 the latest checkpoint and those after it: $4 at most.
SELECT e.*, p.*, r.away0_ms, r.away1_ms, c.seq AS checkpoint_seq, c.body AS checkpoint_body, r.seq, r.active_ms,
    (SELECT at_ms FROM events WHERE code = $1 AND seq = coalesce($2, c.seq, 0)) AS known_at_ms,
    (SELECT at_ms FROM events WHERE code = $1 AND seq = r.seq) AS tip_at_ms
FROM rooms r
LEFT JOIN checkpoints c ON $2::bigint IS NULL AND c.code = r.code AND c.seq <= r.seq
CROSS JOIN LATERAL (
    SELECT coalesce(array_agg(at_ms ORDER BY seq), '{}'), coalesce(array_agg(body ORDER BY seq), '{}')
    FROM events WHERE code = $1 AND seq > coalesce($2, c.seq, 0) AND seq <= coalesce($2, c.seq, 0) + $4
) AS e(times, bodies)
CROSS JOIN (
    SELECT max(seat0_ms), max(seat1_ms), coalesce(sum(spectators), 0)::bigint
    FROM presence WHERE code = $1 AND node <> $3
) AS p(seat0, seat1, spectators)
WHERE r.code = $1 AND r.seq > 0
