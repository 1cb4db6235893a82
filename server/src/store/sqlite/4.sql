-- Each heartbeat changes it, so that it tells this file from any copy. It must stay the last column.
ALTER TABLE service ADD COLUMN seal BLOB;
UPDATE service SET seal = randomblob(16);
