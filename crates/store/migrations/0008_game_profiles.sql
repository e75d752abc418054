-- The players of unpatched games. Their rows in `profiles` have no password that HTTP could accept.

-- The games prove a password in ways that need it whole, so it is encrypted and not hashed.
CREATE TABLE game_accounts (
    id BIGSERIAL PRIMARY KEY,
    partner BIGINT NOT NULL,
    email TEXT NOT NULL,
    sealed_password BYTEA NOT NULL,
    UNIQUE (email, partner)
);

CREATE TABLE game_profiles (
    profile_id BIGINT PRIMARY KEY REFERENCES profiles (id) ON DELETE CASCADE,
    account_id BIGINT NOT NULL REFERENCES game_accounts (id),
    nick TEXT NOT NULL,
    nick_key TEXT NOT NULL,
    UNIQUE (account_id, nick_key)
);
CREATE INDEX game_profiles_by_nick ON game_profiles (nick_key, profile_id);

CREATE TABLE unique_nicks (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    partner BIGINT NOT NULL,
    namespace BIGINT NOT NULL,
    nick TEXT NOT NULL,
    nick_key TEXT NOT NULL,
    PRIMARY KEY (profile_id, namespace),
    UNIQUE (nick_key, namespace, partner)
);

-- What a player has said about themselves, such as a first name. Only they read it.
CREATE TABLE profile_details (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (profile_id, name)
);

-- A message waits here until its recipient's game has been sent it.
CREATE TABLE homie_messages (
    id BIGSERIAL PRIMARY KEY,
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    sender_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    sent_at BIGINT NOT NULL
);
CREATE INDEX homie_messages_by_recipient ON homie_messages (profile_id);
CREATE INDEX homie_messages_by_sender ON homie_messages (sender_id);

ALTER TABLE homie_requests ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE homie_requests ADD COLUMN asked_at BIGINT NOT NULL DEFAULT 0;

-- What games keep for a player.
CREATE TABLE game_records (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    is_public BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    data BYTEA NOT NULL,
    changed_at BIGINT NOT NULL,
    PRIMARY KEY (profile_id, game, is_public, slot)
);
