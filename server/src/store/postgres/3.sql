-- A room's game as it stood after `seq` changes. It is only a cache of them, and may be deleted.
CREATE TABLE checkpoints (
    code text COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    seq  bigint NOT NULL,
    body text NOT NULL
);

-- Expired rooms, and how many of their events are still to be erased. Until none is, such a room
-- keeps its row, with a seq and a phase of -1, so that its code is not given out again.
CREATE TABLE discarded (
    code      text COLLATE "C" PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    remaining bigint NOT NULL
);
