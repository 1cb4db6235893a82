WITH batch AS (
    SELECT * FROM unnest($1::text[], $2::bigint[], $3::smallint[], $4::bigint[], $5::text[], $7::bigint[], $8::bigint[], $9::text[])
        WITH ORDINALITY AS b(code, expected, phase, at_ms, body, idle_ms, was_idle_ms, kind, place)
), locked AS MATERIALIZED (
    -- In one order, so that two nodes' batches cannot deadlock.
    SELECT code FROM rooms WHERE code = ANY($1) ORDER BY code FOR NO KEY UPDATE
), advanced AS (
    UPDATE rooms r SET seq = r.seq + 1, phase = b.phase, active_ms = b.idle_ms
    FROM batch b JOIN locked USING (code)
    -- The count alone is not enough: after a failover, other changes may have made it up.
    WHERE r.code = b.code AND r.seq = b.expected AND r.active_ms = coalesce(b.was_idle_ms, r.active_ms)
    RETURNING r.code, b.expected, r.listeners
), created AS (
    INSERT INTO rooms (code, seq, phase, active_ms) SELECT code, 1, phase, idle_ms FROM batch WHERE expected = 0
    ON CONFLICT DO NOTHING
    RETURNING code, 0::bigint, listeners
), won AS (
    SELECT batch.*, w.listeners FROM batch JOIN (TABLE advanced UNION ALL TABLE created) AS w USING (code, expected)
), logged AS (
    INSERT INTO events SELECT code, expected + 1, at_ms, body FROM won
)
SELECT place, CASE
    WHEN kind = 'tournament' THEN (SELECT count(*) FROM pg_notify('battleship', $6::bigint || ' ' || code))
    WHEN NOT listeners <@ ARRAY[$6] THEN (
        -- listen.rs reads this. Any user of the database can listen, so no other change goes whole.
        SELECT count(pg_notify('battleship ' || listener, $6 || ' ' || code || CASE
            WHEN kind = 'shot' THEN ' ' || concat_ws(' ', expected, was_idle_ms, at_ms, idle_ms, body)
            ELSE ''
        END))
        FROM unnest(listeners) AS listener WHERE listener <> $6
    )
END
FROM won
