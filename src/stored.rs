//! The commands that work on stored data, whether a server is running on it or not.

use std::path::PathBuf;

use anyhow::{Context, bail};
use store::{AuditEntry, Store};

use crate::options::Options;
use crate::settings::Settings;

/// The options of `serve` that say where its data is.
#[derive(Debug, clap::Args)]
pub struct Place {
    /// Configuration file [default: rejoin.toml, if there is one]
    #[arg(long, env = "REJOIN_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The server's data folder [default: rejoin-data]
    #[arg(long, env = "REJOIN_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The server's PostgreSQL URL, if it has one
    #[arg(long, env = "REJOIN_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
}

impl Place {
    pub fn settings(self) -> anyhow::Result<Settings> {
        let Self { config, data, database } = self;
        Settings::load(Options { config, data, database, ..Options::default() })
    }
}

/// Prints a one-time link, so that no password passes through a shell's history.
pub async fn reset_password(name: &str, settings: Settings) -> anyhow::Result<()> {
    let file = settings.data.join("rejoin.db");
    if settings.database.is_none() && file.try_exists().is_ok_and(|exists| !exists) {
        bail!(
            "there is no data in {}; name the server's folder with --data",
            settings.data.display()
        );
    }
    let store = Store::open(&settings.data, settings.database.as_deref()).await?;
    let accounts = store.accounts().await?;
    let operators = identity::Operators::new(store.clone(), None);
    let account = operators.account_named(name).await?.with_context(|| {
        match accounts.iter().map(|account| &*account.name).collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => {
                "there is no account yet; `rejoin serve` prints a link that creates one".into()
            }
            names => format!("there is no account {name:?}; there are: {names}"),
        }
    })?;
    let path = web_admin::password_link(&operators, &account).await?;
    let entry = AuditEntry {
        at: bv2_control::now(),
        actor: "the command line".into(),
        action: "made a password link".into(),
        detail: account.name.clone(),
        ..AuditEntry::default()
    };
    store.audit(&entry).await?;
    store.close().await?;

    println!("Open this within a day to choose a new password for {}:", account.name);
    println!("  {}{path}", crate::banner::web_address(&settings, settings.http_port));
    println!("If the server has another address or port, keep the part from /admin on.");
    Ok(())
}
