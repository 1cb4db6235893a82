-- Notes who is in the room $1 on the node $2, and whether that listens ($7). It tells the other listeners.
WITH dead AS MATERIALIZED (
    SELECT id, rooms.xmin AS version FROM rooms, unnest(listeners) AS id
    WHERE code = $1 AND id NOT IN (SELECT id FROM nodes)
), room AS (
    UPDATE rooms SET listeners = ARRAY(
        SELECT id FROM unnest(listeners) AS id
        -- If the row changed while this waited for it, a node may have come back. It is left for the next time.
        WHERE id <> $2 AND id NOT IN (SELECT id FROM dead WHERE version = rooms.xmin)
        UNION ALL SELECT $2 WHERE $7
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
