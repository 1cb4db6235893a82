-- Erases up to 128 events of each of 16 discarded rooms, and names those rooms.
WITH taken AS MATERIALIZED (
    SELECT code, remaining, remaining - 128 AS kept FROM discarded LIMIT 16 FOR UPDATE SKIP LOCKED
), finished AS (
    -- Whatever else is left of a room goes with it.
    DELETE FROM rooms WHERE code = ANY(ARRAY(SELECT code FROM taken WHERE kept <= 0))
), shortened AS (
    DELETE FROM events WHERE ctid = ANY(ARRAY(
        SELECT newest.ctid FROM taken t, LATERAL (
            SELECT ctid FROM events WHERE code = t.code AND seq > t.kept AND seq <= t.remaining LIMIT 128
        ) AS newest
        WHERE t.kept > 0
    ))
), noted AS (
    UPDATE discarded d SET remaining = t.kept FROM taken t WHERE d.code = t.code AND t.kept > 0
)
SELECT code FROM taken
