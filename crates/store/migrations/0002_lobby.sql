-- The lobby service. A profile serves every title; its name, homies and scores are per title.

CREATE TABLE profiles (
    id BIGSERIAL PRIMARY KEY,
    login TEXT NOT NULL,
    login_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    muted_until BIGINT NOT NULL DEFAULT 0,
    banned_until BIGINT NOT NULL DEFAULT 0,
    ban_reason TEXT NOT NULL DEFAULT ''
);

CREATE TABLE profile_names (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (profile_id, title)
);

CREATE TABLE homies (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    homie_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    PRIMARY KEY (profile_id, title, homie_id)
);
CREATE INDEX homies_by_homie ON homies (homie_id);

-- `month` counts from January of the year 0, since the two databases share no date functions.
CREATE TABLE ranked_matches (
    id BIGSERIAL PRIMARY KEY,
    report TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    level TEXT NOT NULL,
    mode TEXT NOT NULL,
    standing TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    month BIGINT NOT NULL
);
CREATE INDEX ranked_matches_by_time ON ranked_matches (title, played_at);

CREATE TABLE ranked_scores (
    match_id BIGINT NOT NULL REFERENCES ranked_matches (id) ON DELETE CASCADE,
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    score BIGINT NOT NULL,
    combo BIGINT NOT NULL,
    PRIMARY KEY (match_id, profile_id)
);
CREATE INDEX ranked_scores_by_profile ON ranked_scores (profile_id);
