-- Written for PostgreSQL; src/schema.rs translates the two types that SQLite spells differently.
-- Times are Unix seconds. Booleans are 0 or 1. A `_key` is its column in ASCII lower case,
-- which the two databases' own `lower` functions do not agree on.

CREATE TABLE sessions (
    position BIGSERIAL PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    setup TEXT NOT NULL,
    running BIGINT NOT NULL
);

CREATE TABLE bans (
    position BIGSERIAL PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    banned_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX bans_by_expiry ON bans (expires_at);

CREATE TABLE accounts (
    position BIGSERIAL PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    password_hash TEXT,
    email TEXT,
    email_key TEXT UNIQUE,
    created_at BIGINT NOT NULL
);

CREATE TABLE credentials (
    position BIGSERIAL PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    account_id TEXT REFERENCES accounts (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    role TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    last_used_at BIGINT
);
CREATE INDEX credentials_by_account ON credentials (account_id);
CREATE INDEX credentials_by_expiry ON credentials (expires_at);

CREATE TABLE audit_log (
    id BIGSERIAL PRIMARY KEY,
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    address TEXT
);
-- Partial, so that expiry never revisits what it has already erased.
CREATE INDEX audit_log_with_address ON audit_log (at) WHERE address IS NOT NULL;

CREATE TABLE matches (
    id BIGSERIAL PRIMARY KEY,
    session TEXT NOT NULL,
    map TEXT NOT NULL,
    game_type TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    seconds BIGINT NOT NULL,
    blue BIGINT NOT NULL,
    red BIGINT NOT NULL,
    demo TEXT
);

CREATE TABLE match_players (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    name TEXT NOT NULL,
    team TEXT NOT NULL,
    is_bot BIGINT NOT NULL,
    score BIGINT NOT NULL,
    kills BIGINT NOT NULL,
    deaths BIGINT NOT NULL,
    address TEXT,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (match_id, position)
);
CREATE INDEX match_players_with_address ON match_players (seen_at) WHERE address IS NOT NULL;

CREATE TABLE maps (
    name_key TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    bvm BYTEA NOT NULL
);

CREATE TABLE named_values (
    name TEXT NOT NULL PRIMARY KEY,
    value BYTEA NOT NULL
);
