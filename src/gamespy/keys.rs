//! Finds the key of the game passwords before any player needs it.

use std::path::Path;

use anyhow::{Context, ensure};
use store::{KEY_FILE, Keyring, Store};

/// Reads the operator's `own` file, or else the data folder's, which need not exist yet.
pub fn read(own: Option<&Path>, data: &Path) -> anyhow::Result<Keyring> {
    let usual = data.join(KEY_FILE);
    let keys = Keyring::open(own.unwrap_or(&usual));
    let keys = keys.context("cannot read the key of the game passwords")?;
    ensure!(
        own.is_none() || !keys.lines().is_empty(),
        "{} is missing or empty; make a key with: openssl rand -hex 32 > FILE",
        keys.path().display()
    );
    ensure!(
        !usual.exists() || usual.canonicalize()? == keys.path().canonicalize()?,
        "{} would still go into backups. Add its lines to the end of {}, and then delete it",
        usual.display(),
        keys.path().display()
    );
    Ok(keys)
}

/// Makes a lone server's first key. A node of a cluster waits, since another may have one.
pub async fn check(keys: &Keyring, store: &Store) -> anyhow::Result<()> {
    if store.is_sqlite() && keys.lines().is_empty() {
        ensure!(
            !store.has_game_accounts().await?,
            "the database has game passwords, and their key, {}, is missing. Put that file back, \
             or name it with --gamespy-key-file. If it is lost, make a new one with `openssl rand \
             -hex 32`, and give each player a new game password in the admin page.",
            keys.path().display()
        );
        keys.make_first().context("cannot make a key for the game passwords")?;
    }
    Ok(())
}
