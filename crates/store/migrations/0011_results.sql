-- Public results and the ladder. Earlier matches do not say whether their game was private, so
-- they stay hidden, and the figures that they lack are NULL.

ALTER TABLE matches ADD COLUMN is_public BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN is_void BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN is_demo_kept BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN blue_name TEXT;
ALTER TABLE matches ADD COLUMN red_name TEXT;
CREATE INDEX public_matches ON matches (id) WHERE is_public = 1;

-- Here, in `rating_steps` and in `rating_resets`, `profile_id` outlives its profile as a bare
-- number, so that rating a match again gives its other players what it gave them before.
ALTER TABLE match_players ADD COLUMN profile_id BIGINT;
ALTER TABLE match_players ADD COLUMN is_late BIGINT NOT NULL DEFAULT 0;
ALTER TABLE match_players ADD COLUMN captures BIGINT;
ALTER TABLE match_players ADD COLUMN returns BIGINT;
ALTER TABLE match_players ADD COLUMN damage BIGINT;
ALTER TABLE match_players ADD COLUMN shots_fired BIGINT;
ALTER TABLE match_players ADD COLUMN shots_hit BIGINT;
CREATE INDEX match_players_by_profile ON match_players (profile_id, match_id)
    WHERE profile_id IS NOT NULL;

-- `player` is a position in `match_players`.
CREATE TABLE match_captures (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    second BIGINT NOT NULL,
    team TEXT NOT NULL,
    player BIGINT,
    PRIMARY KEY (match_id, position)
);

-- A player's part in a rated match, and their rating after it. The side with the higher `score`
-- won. `skill` and `uncertainty` are in millionths.
CREATE TABLE rating_steps (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    profile_id BIGINT NOT NULL,
    game_type TEXT NOT NULL,
    side BIGINT NOT NULL,
    score BIGINT NOT NULL,
    skill BIGINT NOT NULL,
    uncertainty BIGINT NOT NULL,
    points BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    gain BIGINT NOT NULL,
    PRIMARY KEY (match_id, profile_id)
);
CREATE INDEX rating_steps_in_order ON rating_steps (game_type, match_id, profile_id);
CREATE INDEX rating_steps_by_profile ON rating_steps (profile_id, game_type, match_id);

-- A player starts afresh with their first match after `match_id`.
CREATE TABLE rating_resets (
    profile_id BIGINT NOT NULL,
    match_id BIGINT NOT NULL,
    PRIMARY KEY (profile_id, match_id)
);

-- The matches from `match_id` on have yet to be rated again.
CREATE TABLE rating_replays (
    game_type TEXT PRIMARY KEY,
    match_id BIGINT NOT NULL
);

-- Each player's last step, which is all that a ladder's page reads.
CREATE TABLE ladders (
    profile_id BIGINT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    game_type TEXT NOT NULL,
    points BIGINT NOT NULL,
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (profile_id, game_type)
);
CREATE INDEX ladders_in_order ON ladders (game_type, points DESC, profile_id);

-- The sums of a player's lines in the matches that count.
CREATE TABLE player_totals (
    profile_id BIGINT PRIMARY KEY REFERENCES profiles (id) ON DELETE CASCADE,
    matches BIGINT NOT NULL,
    kills BIGINT NOT NULL,
    deaths BIGINT NOT NULL,
    captures BIGINT NOT NULL,
    returns BIGINT NOT NULL,
    damage BIGINT NOT NULL,
    shots_fired BIGINT NOT NULL,
    shots_hit BIGINT NOT NULL
);
