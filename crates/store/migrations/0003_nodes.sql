-- The nodes of a cluster, and the sessions that each holds. Both stay empty on SQLite.

-- `renewed_at` is in milliseconds by the database's clock, so that the nodes' clocks do not matter.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    report TEXT NOT NULL,
    renewed_at BIGINT NOT NULL,
    draining BIGINT NOT NULL DEFAULT 0
);

-- Not every session is in `sessions`: a launch script's is not.
CREATE TABLE session_holders (
    session_id TEXT PRIMARY KEY,
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
);
