CREATE TABLE service (clock_ms INTEGER NOT NULL);
INSERT INTO service VALUES (0);

CREATE TABLE rooms (
    id        INTEGER PRIMARY KEY,
    code      TEXT NOT NULL UNIQUE,
    seq       INTEGER NOT NULL,
    head      INTEGER NOT NULL,
    phase     INTEGER NOT NULL,
    active_ms INTEGER NOT NULL
);

-- A room's events are a chain back from rooms.head. With no index to keep, a commit
-- touches only the end of this table, however many rooms it holds.
CREATE TABLE events (
    id    INTEGER PRIMARY KEY,
    prev  INTEGER,
    at_ms INTEGER,
    body  TEXT
);
