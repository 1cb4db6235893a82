-- When each seat's player left, or null if they are not known to be away.
ALTER TABLE rooms ADD COLUMN away0_ms bigint, ADD COLUMN away1_ms bigint;
