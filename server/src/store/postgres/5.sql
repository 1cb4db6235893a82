-- The key that signs notifications. It is made when it is first needed.
CREATE TABLE push_key (id integer PRIMARY KEY CHECK (id = 1), pkcs8 bytea NOT NULL);

-- Where to notify a seat's player, and the latest of the room's changes that they were notified of.
CREATE TABLE subscriptions (
    code text COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seat smallint NOT NULL,
    told bigint NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (code, seat)
);
