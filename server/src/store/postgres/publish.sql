-- Notes who is in the room $1 on the node $2, and whether that listens ($7). It tells the other listeners.
WITH room AS (
    UPDATE rooms SET listeners = ARRAY(
        SELECT id FROM nodes WHERE CASE WHEN id = $2 THEN $7 ELSE id = ANY(listeners) END
    )
    WHERE code = $1
    RETURNING listeners
), gone AS (
    DELETE FROM presence WHERE code = $1 AND node = $2 AND $6
), here AS (
    INSERT INTO presence SELECT $1, $2, $3, $4, $5 WHERE NOT $6
    ON CONFLICT (code, node) DO UPDATE SET seat0_ms = $3, seat1_ms = $4, spectators = $5
)
SELECT pg_notify('battleship ' || listener, $2::bigint || ' ' || $1::text)
FROM room, unnest(listeners) AS listener WHERE listener <> $2
