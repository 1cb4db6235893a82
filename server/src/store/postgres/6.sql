-- The nodes that are told of a room's changes. They are in its own row, so that an append which
-- has waited for that row's lock finds whoever began to listen meanwhile.
ALTER TABLE rooms ADD COLUMN listeners bigint[] NOT NULL DEFAULT '{}';
