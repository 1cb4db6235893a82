-- Discards up to $2 rooms. One that is discarded already has no phase in $1, and is passed over.
WITH expired AS MATERIALIZED (
    SELECT code, seq FROM rooms WHERE active_ms < ($1::bigint[])[phase + 1] LIMIT $2 FOR UPDATE SKIP LOCKED
), marked AS (
    UPDATE rooms SET seq = -1, phase = -1 WHERE code = ANY(ARRAY(SELECT code FROM expired))
)
INSERT INTO discarded SELECT code, seq FROM expired
RETURNING code, pg_notify('battleship', $3::bigint || ' ' || code)
