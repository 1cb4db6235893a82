-- Discards the room $1 as expire.sql would, and tells every node, since none of them is the sender.
WITH closed AS MATERIALIZED (
    SELECT code, seq FROM rooms WHERE code = $1 AND phase <> -1 FOR UPDATE
), marked AS (
    UPDATE rooms SET seq = -1, phase = -1 WHERE code = ANY(ARRAY(SELECT code FROM closed))
)
INSERT INTO discarded SELECT code, seq FROM closed
RETURNING code, pg_notify('battleship', 'operator ' || code)
