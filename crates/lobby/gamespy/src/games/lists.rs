//! The public lists of games, as they are downloaded: gslist's `gslist.cfg` and 333networks'
//! `SupportedGames.json`.

use serde::Deserialize;

use super::{MAX_TITLE_BYTES, check_key, check_name};

/// The most that should be read of a list. The public ones have under half a megabyte.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// Where the name and the key begin in a line of `gslist.cfg`. The title comes first.
const COLUMNS: [usize; 2] = [54, 73];
const VERSION_LINE: &str = "GSLISTVER:";

/// One game of a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// The name on the wire.
    pub name: String,
    /// The name that people know.
    pub title: String,
    /// Its secret key, if the list has it.
    pub key: Option<String>,
}

/// What a list holds.
#[derive(Debug, Default)]
pub struct List {
    /// Its games.
    pub rows: Vec<Row>,
    /// Where it has something else, such as `line 7`. The public lists have a few garbled rows.
    pub skipped: Vec<String>,
}

/// Why a file is no list.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum BadList {
    #[error("it looks like 333networks' JSON, but {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is a web page; download the raw file")]
    WebPage,
    #[error("it holds no games")]
    Empty,
    #[error(
        "{0} is no game, nor are many others. It should be 333networks' SupportedGames.json, or a \
         gslist.cfg with the name from column 55 and the key from column 74"
    )]
    Garbled(String),
}

#[derive(Deserialize)]
struct JsonRow {
    gamename: String,
    #[serde(default)]
    label: String,
    cipher: String,
}

impl List {
    /// Reads either kind of list.
    pub fn parse(bytes: &[u8]) -> Result<Self, BadList> {
        let text = decode::text(bytes).0;
        let start: String = text.chars().filter(|it| !it.is_whitespace()).take(2).collect();
        let mut list = Self::default();
        if start == "[]" || start.contains('{') {
            let rows: Vec<JsonRow> = serde_json::from_str(&text)?;
            for (number, row) in (1..).zip(rows) {
                list.add(Row::new(&row.gamename, &row.label, &row.cipher), "entry", number);
            }
        } else if start.starts_with('<') {
            return Err(BadList::WebPage);
        } else {
            let is_row = |line: &str| !line.trim().is_empty() && !line.starts_with(VERSION_LINE);
            let text = text.replace("\r\n", "\n");
            for (number, line) in (1..).zip(text.split(['\n', '\r'])).filter(|(_, it)| is_row(it)) {
                list.add(Row::in_columns(line), "line", number);
            }
        }
        // Columns that have shifted must not pass for a few bad rows.
        match list.skipped.first() {
            Some(place)
                if list.skipped.len() * 20 > list.rows.len().max(20) || list.rows.is_empty() =>
            {
                Err(BadList::Garbled(place.clone()))
            }
            None if list.rows.is_empty() => Err(BadList::Empty),
            _ => Ok(list),
        }
    }

    fn add(&mut self, row: Option<Row>, unit: &str, number: usize) {
        match row {
            Some(row) => self.rows.push(row),
            None => self.skipped.push(format!("{unit} {number}")),
        }
    }
}

impl Row {
    fn new(name: &str, title: &str, key: &str) -> Option<Self> {
        let (name, key) = (name.trim(), Some(key.trim()).filter(|key| !key.is_empty()));
        check_name(name).and(key.map_or(Ok(()), check_key)).ok()?;
        let title =
            title.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let title = title[..title.floor_char_boundary(MAX_TITLE_BYTES)].to_owned();
        Some(Self { name: name.into(), title, key: key.map(String::from) })
    }

    fn in_columns(line: &str) -> Option<Self> {
        let [name, key] =
            COLUMNS.map(|column| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at));
        let is_boundary = |at: usize| at == line.len() || line[..at].ends_with(' ');
        (is_boundary(name) && is_boundary(key)).then_some(())?;
        Self::new(&line[name..key], &line[..name], &line[key..])
    }
}
