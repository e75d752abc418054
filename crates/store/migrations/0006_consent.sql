-- Consent between the lobby's players. A row of `homies` says that `profile_id` follows `homie_id`.

-- 1 once `homie_id` has been told of this follower.
ALTER TABLE homies ADD COLUMN announced BIGINT NOT NULL DEFAULT 0;

-- `profile_id` would like to follow `homie_id`, who has not answered.
CREATE TABLE homie_requests (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    homie_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    PRIMARY KEY (profile_id, title, homie_id)
);
CREATE INDEX homie_requests_by_homie ON homie_requests (homie_id);

-- A block holds in every title.
CREATE TABLE profile_blocks (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    blocked_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    PRIMARY KEY (profile_id, blocked_id)
);
CREATE INDEX profile_blocks_by_blocked ON profile_blocks (blocked_id);

-- A page of the banned profiles is read without going through the others.
CREATE INDEX banned_profiles ON profiles (id) WHERE banned_until > 0;
