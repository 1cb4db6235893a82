-- The numbers of a tournament's players who are connected to a node.
CREATE TABLE tournament_presence (
    code    text COLLATE "C" NOT NULL,
    node    bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    players integer[] NOT NULL,
    PRIMARY KEY (code, node)
);
