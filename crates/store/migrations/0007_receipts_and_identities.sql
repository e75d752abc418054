-- A receipt lets a write be tried again after its answer was lost, without storing it twice.
ALTER TABLE matches ADD COLUMN receipt TEXT;
CREATE UNIQUE INDEX matches_by_receipt ON matches (receipt);
ALTER TABLE audit_log ADD COLUMN receipt TEXT;
CREATE UNIQUE INDEX audit_log_by_receipt ON audit_log (receipt);

ALTER TABLE matches ADD COLUMN interrupted BIGINT NOT NULL DEFAULT 0;

-- Who an account's holder is at a single sign-on provider.
CREATE TABLE identities (
    account_id TEXT NOT NULL PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    UNIQUE (issuer, subject)
);
