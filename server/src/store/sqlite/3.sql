-- A room's game as it stood after `seq` changes. It is only a cache of them, and may be deleted.
CREATE TABLE checkpoints (
    room INTEGER PRIMARY KEY,
    seq  INTEGER NOT NULL,
    body TEXT NOT NULL
);

CREATE TRIGGER forget_checkpoint AFTER DELETE ON rooms BEGIN
    DELETE FROM checkpoints WHERE room = old.id;
END;

-- The chains of expired rooms, which are erased a step at a time from their heads.
CREATE TABLE discarded (head INTEGER PRIMARY KEY);
