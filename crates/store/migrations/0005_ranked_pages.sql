-- A page of a title's matches is read from an index, newest first, instead of sorting them all.
CREATE INDEX ranked_matches_by_title ON ranked_matches (title, id);
CREATE INDEX ranked_matches_by_standing ON ranked_matches (title, standing, id);
DROP INDEX ranked_matches_by_time;
