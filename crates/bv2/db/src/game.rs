//! What the game must find in its database, and what it must not.

use crate::{Database, Error};

/// The game subtracts this from the stored port.
const PORT_OFFSET: u32 = 1000;

/// The application id that marks a file from which the shipped hosts have been removed.
const PREPARED: u32 = u32::from_be_bytes(*b"rjb2");

const STOCK_SETTINGS: [(&str, &str); 4] =
    [("Version", "2.11"), ("DBVersion", "8"), ("AccountURL", ""), ("DidSurvey", "1")];

/// The server that the Game Browser asks for its list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Master {
    /// A name or an IP address. The game keeps it in 16 bytes.
    pub host: String,
    /// The port on which the master listens, without the offset that the game expects.
    pub port: u16,
}

impl Database {
    /// Makes a database that is enough for the game to start, and names no master.
    pub fn stock() -> Self {
        let mut database = Self::default();
        database.prepare_for_game(None).expect("an empty database takes the stock settings");
        database
    }

    /// Replaces the master's row and blanks the shipped `AccountURL`, which name other people's
    /// hosts. Adds any setting that is missing, since the game crashes on an empty answer.
    ///
    /// With no master the row has an empty address and stands for port 0.
    pub fn prepare_for_game(&mut self, master: Option<&Master>) -> Result<(), Error> {
        let (host, port) = master.map_or(("", 0), |master| (&master.host, master.port));
        let (host, port) = (host.replace('\'', "''"), u32::from(port) + PORT_OFFSET);
        self.change(|db| {
            db.run("create table if not exists LauncherSettings (Name TEXT, Value TEXT)")?;
            if db.value("pragma application_id")? != PREPARED.to_string() {
                db.run("update LauncherSettings set Value = '' where Name = 'AccountURL'")?;
                db.run(format!("pragma application_id = {PREPARED}"))?;
            }
            for (name, stock) in STOCK_SETTINGS {
                db.run(format!(
                    "update LauncherSettings set Value = '{stock}'
                     where Name = '{name}' and Value is null"
                ))?;
                db.run(format!(
                    "insert into LauncherSettings (Name, Value) select '{name}', '{stock}'
                     where not exists (select 1 from LauncherSettings where Name = '{name}')"
                ))?;
            }
            // The game reads these columns by position, so the table is always made anew.
            db.run("drop table if exists MasterServers")?;
            db.run(
                "create table MasterServers \
                 (Score NUMERIC, ID INTEGER PRIMARY KEY, IP TEXT, Location TEXT, Port NUMERIC)",
            )?;
            db.run(format!("insert into MasterServers values (1, 1, '{host}', '', {port})"))?;
            Ok(())
        })
    }
}
