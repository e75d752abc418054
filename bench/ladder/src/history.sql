-- MATCHES public matches of three against three, among PLAYERS who each play equally often. The
-- steps hold no ratings yet: the server works those out when the first match is voided.
BEGIN;
CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE counting (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counting WHERE n < MATCHES)
SELECT n FROM counting;

INSERT INTO profiles (id, login, login_key, password_hash, created_at)
SELECT n, 'p' || n, 'p' || n, '', 0 FROM numbers WHERE n <= PLAYERS;
INSERT INTO player_names (profile_id, name, outline) SELECT id, 'Babo ' || id, login FROM profiles;

INSERT INTO matches (id, session, map, game_type, ended_at, seconds, blue, red, is_public)
SELECT n, 'friday', 'CTF-Sluice', 'ctf', 1800000000 + 60 * n, 600, n % 7, n % 11 % 7, 1 FROM numbers;
INSERT INTO match_players (match_id, position, name, profile_id, team, is_bot, score, kills, deaths,
                           captures, returns, damage, shots_fired, shots_hit, seen_at)
SELECT id, n, '', (id + n * (1 + id / PLAYERS * 7)) % PLAYERS + 1,
       CASE WHEN n <= 3 THEN 'blue' ELSE 'red' END, 0, 1, 12, 12, 1, 2, 1400, 300, 70, ended_at
FROM matches, (SELECT n FROM numbers WHERE n <= 6) AS places;

INSERT INTO rating_steps
SELECT id, profile_id, game_type, (position - 1) / 3, CASE team WHEN 'blue' THEN blue ELSE red END,
       0, 0, 0, 0, 0, 0
FROM matches JOIN match_players ON match_id = id;
INSERT INTO player_totals
SELECT profile_id, COUNT(*), SUM(kills), SUM(deaths), SUM(captures), SUM(returns), SUM(damage),
       SUM(shots_fired), SUM(shots_hit)
FROM match_players GROUP BY profile_id;
COMMIT;
