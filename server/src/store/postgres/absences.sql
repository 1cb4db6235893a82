WITH batch AS (
    -- A room waits for each write before its next, so it is in a batch only once.
    SELECT * FROM unnest($1::text[], $2::smallint[], $3::bigint[]) AS b(code, seat, since_ms)
), locked AS MATERIALIZED (
    -- In the order that appends use, so that neither can deadlock the other.
    SELECT code FROM rooms WHERE code = ANY($1) ORDER BY code FOR NO KEY UPDATE
)
UPDATE rooms r SET
    away0_ms = CASE b.seat WHEN 0 THEN b.since_ms ELSE r.away0_ms END,
    away1_ms = CASE b.seat WHEN 1 THEN b.since_ms ELSE r.away1_ms END
FROM batch b JOIN locked USING (code)
WHERE r.code = b.code
