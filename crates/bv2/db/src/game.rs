//! What the game must find in its database, and what it must not.

use crate::table::Table;
use crate::{Database, Value};

/// The game subtracts this from the stored port.
const PORT_OFFSET: i64 = 1000;

/// Marks a file from which the shipped hosts have been removed.
const PREPARED: u32 = u32::from_be_bytes(*b"rjb2");

const SETTINGS: (&str, &str) = ("LauncherSettings", "Name TEXT, Value TEXT");
const MASTERS: (&str, &str) = (
    "MasterServers",
    "Score NUMERIC, ID INTEGER PRIMARY KEY, IP TEXT, Location TEXT, Port NUMERIC",
);
const STOCK_SETTINGS: [(&str, &str); 4] =
    [("Version", "2.11"), ("DBVersion", "8"), ("AccountURL", ""), ("DidSurvey", "1")];

/// Where the Game Browser asks for its list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Master {
    /// A name or an IP address. The game keeps it in 16 bytes.
    pub host: String,
    /// The real one.
    pub port: u16,
}

impl Database {
    /// Enough for the game to start, with no master.
    pub fn stock() -> Self {
        let mut database = Self::default();
        database.prepare_for_game(None);
        database
    }

    /// Replaces the master's row and blanks the shipped `AccountURL`, which name other people's
    /// hosts. Adds any setting that is missing, since the game crashes on an empty answer.
    ///
    /// With no master the row has an empty address and stands for port 0.
    pub fn prepare_for_game(&mut self, master: Option<&Master>) {
        let (host, port) = master.map_or(("", 0), |master| (&master.host, master.port));
        let (one, port) = (Value::Integer(1), Value::Integer(i64::from(port) + PORT_OFFSET));
        let mut masters = stock_table(MASTERS);
        masters.put(1, vec![one, Value::Null, host.into(), "".into(), port]);
        self.install(masters);

        let mut pairs = self.settings();
        if self.application_id != PREPARED {
            let urls = pairs.iter_mut().filter(|(name, _)| *name == "AccountURL".into());
            urls.for_each(|(_, value)| *value = "".into());
        }
        for (name, stock) in STOCK_SETTINGS {
            match pairs.iter_mut().find(|(found, _)| *found == name.into()) {
                Some((_, value @ Value::Null)) => *value = stock.into(),
                Some(_) => {}
                None => pairs.push((name.into(), stock.into())),
            }
        }
        let mut settings = stock_table(SETTINGS);
        (1..).zip(pairs).for_each(|(id, (name, value))| settings.put(id, vec![name, value]));
        self.install(settings);
        self.application_id = PREPARED;
    }

    /// Names are taken as text, which is what the stock table will make of them.
    fn settings(&self) -> Vec<(Value, Value)> {
        let Ok(index) = self.position(SETTINGS.0) else { return Vec::new() };
        let table = &self.tables[index];
        let (Ok(name), Ok(value)) = (table.column("Name"), table.column("Value")) else {
            return Vec::new();
        };
        let pair = |row: &Vec<Value>| Some((Value::Text(row[name].to_text()?), row[value].clone()));
        table.rows.values().filter_map(pair).collect()
    }

    fn install(&mut self, table: Table) {
        self.tables.retain(|other| !other.name.eq_ignore_ascii_case(&table.name));
        self.tables.push(table);
    }
}

fn stock_table((name, columns): (&str, &str)) -> Table {
    let sql = format!("CREATE TABLE {name} ({columns})");
    Table::define(name, sql.as_bytes()).expect("the stock definitions are sound")
}
