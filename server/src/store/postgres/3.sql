-- A room's game as it stood after `seq` changes. It is only a cache of them, and may be deleted.
CREATE TABLE checkpoints (
    code text COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    seq  bigint NOT NULL,
    body text NOT NULL
);
