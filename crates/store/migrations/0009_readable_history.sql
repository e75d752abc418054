-- The place on the admin page that an entry is about.
ALTER TABLE audit_log ADD COLUMN link TEXT;
-- `detail` without its addresses, if it has any. It takes that one's place when they expire.
ALTER TABLE audit_log ADD COLUMN lasting_detail TEXT;
CREATE INDEX audit_log_with_lasting_detail ON audit_log (at) WHERE lasting_detail IS NOT NULL;

ALTER TABLE matches ADD COLUMN session_name TEXT NOT NULL DEFAULT '';

CREATE INDEX muted_profiles ON profiles (id) WHERE muted_until > 0;
