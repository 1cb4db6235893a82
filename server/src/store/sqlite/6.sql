-- The key that signs notifications. It is made when it is first needed.
CREATE TABLE push_key (id INTEGER PRIMARY KEY CHECK (id = 1), pkcs8 BLOB NOT NULL);

-- Where to notify a seat's player, and the latest of the room's changes that they were notified of.
CREATE TABLE subscriptions (
    room INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    told INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (room, seat)
);

CREATE TRIGGER forget_subscriptions AFTER DELETE ON rooms BEGIN
    DELETE FROM subscriptions WHERE room = old.id;
END;
