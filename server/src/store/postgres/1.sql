CREATE TABLE service (clock_ms bigint NOT NULL, beat_at timestamptz NOT NULL);
INSERT INTO service VALUES (0, clock_timestamp());

-- The spare room in each page lets a move rewrite its row without touching the index.
CREATE TABLE rooms (
    code      text COLLATE "C" PRIMARY KEY,
    seq       bigint NOT NULL,
    phase     smallint NOT NULL,
    active_ms bigint NOT NULL
) WITH (fillfactor = 70);

CREATE TABLE events (
    code  text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seq   bigint NOT NULL,
    at_ms bigint NOT NULL,
    body  text NOT NULL,
    PRIMARY KEY (code, seq)
);

-- Leases. Each heartbeat renews one row, and deletes those of dead nodes.
CREATE TABLE nodes (id bigint PRIMARY KEY, seen_ms bigint NOT NULL);

CREATE TABLE presence (
    code       text COLLATE "C" NOT NULL,
    node       bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    seat0_ms   bigint,
    seat1_ms   bigint,
    spectators bigint NOT NULL,
    PRIMARY KEY (code, node)
);
