-- Changes in the one order in which every node applies them. All three stay empty on SQLite.

-- Each journal's newest entry. `stamp` is when it was written, in microseconds.
CREATE TABLE journals (
    name TEXT PRIMARY KEY,
    position BIGINT NOT NULL,
    at_millis BIGINT NOT NULL,
    stamp BIGINT NOT NULL
);

CREATE TABLE journal_entries (
    name TEXT NOT NULL,
    position BIGINT NOT NULL,
    at_millis BIGINT NOT NULL,
    stamp BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (name, position)
);

-- The state after the entry at `position`, deflated.
CREATE TABLE journal_snapshots (
    name TEXT PRIMARY KEY,
    position BIGINT NOT NULL,
    at_millis BIGINT NOT NULL,
    stamp BIGINT NOT NULL,
    state BYTEA NOT NULL
);
