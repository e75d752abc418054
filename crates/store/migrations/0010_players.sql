-- The name that a profile owns. `outline` is the form in which look-alikes are equal. Each claim is a
-- new row, so that other nodes can tell by the ids that something has changed.
CREATE TABLE player_names (
    id BIGSERIAL PRIMARY KEY,
    profile_id BIGINT NOT NULL UNIQUE REFERENCES profiles (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    outline TEXT NOT NULL UNIQUE
);

-- The digests of the secrets that stand for a player: a browser's `login`, or a `code` for a game.
CREATE TABLE player_secrets (
    id BIGSERIAL PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX player_secrets_by_profile ON player_secrets (profile_id, kind);
CREATE INDEX player_secrets_by_expiry ON player_secrets (expires_at);

-- The profile that has an operator's role in the games.
CREATE TABLE account_profiles (
    account_id TEXT NOT NULL PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    profile_id BIGINT NOT NULL UNIQUE REFERENCES profiles (id) ON DELETE CASCADE
);

-- Who has been in a game under which name. A row goes when its address expires, and no sooner, or
-- somebody could escape a report by deleting their profile.
CREATE TABLE visits (
    id BIGSERIAL PRIMARY KEY,
    at BIGINT NOT NULL,
    session TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    profile_id BIGINT REFERENCES profiles (id) ON DELETE SET NULL,
    address TEXT NOT NULL
);
CREATE INDEX visits_by_time ON visits (at);
CREATE INDEX visits_by_profile ON visits (profile_id);

-- What players have told the moderators. `chat` is JSON.
CREATE TABLE reports (
    id BIGSERIAL PRIMARY KEY,
    receipt TEXT NOT NULL UNIQUE,
    at BIGINT NOT NULL,
    session TEXT NOT NULL,
    session_name TEXT NOT NULL,
    reporter TEXT NOT NULL,
    text TEXT NOT NULL,
    chat TEXT NOT NULL,
    closed_by TEXT
);
CREATE INDEX reports_by_time ON reports (at);
CREATE INDEX open_reports ON reports (id) WHERE closed_by IS NULL;
