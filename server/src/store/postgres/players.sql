-- Notes that the players $3 of the tournament $1 are connected to the node $2, and tells the others.
WITH gone AS (
    DELETE FROM tournament_presence WHERE code = $1 AND node = $2 AND cardinality($3::integer[]) = 0
), here AS (
    INSERT INTO tournament_presence SELECT $1, $2, $3 WHERE cardinality($3) > 0
    ON CONFLICT (code, node) DO UPDATE SET players = $3
)
SELECT pg_notify('battleship', $2::bigint || ' ' || $1::text)
