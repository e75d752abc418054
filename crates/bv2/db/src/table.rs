//! A table: its columns, as its `CREATE TABLE` gives them, and its rows.

use std::collections::BTreeMap;

use crate::tokens::{Token, tokens};
use crate::value::Affinity;
use crate::{Error, Value};

const MAX_COLUMNS: usize = 64;

/// Words that open a constraint on the whole table.
const TABLE_RULES: [&str; 5] = ["constraint", "primary", "unique", "check", "foreign"];

/// Words that ask for something which changes made here would not honour.
const OTHER_RULES: [&str; 9] =
    ["unique", "check", "not", "default", "collate", "as", "autoincrement", "desc", "strict"];

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub affinity: Affinity,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    pub sql: Vec<u8>,
    pub columns: Vec<Column>,
    /// The `INTEGER PRIMARY KEY`, which shows the row id and is stored as NULL.
    pub id_column: Option<usize>,
    pub has_constraints: bool,
    /// By row id. Each has a value for every column.
    pub rows: BTreeMap<i64, Vec<Value>>,
}

impl Table {
    /// `None` for a definition that is not understood, or whose rows have no ids.
    pub fn define(name: &str, sql: &[u8]) -> Option<Self> {
        let tokens = tokens(sql).ok()?;
        let open = tokens.iter().position(|token| token.is("("))?;
        let close = tokens.iter().rposition(|token| token.is(")"))?;
        let has = |tokens: &[Token], words: &[&str]| {
            tokens.iter().any(|token| words.iter().any(|word| token.is(word)))
        };
        if has(&tokens[close..], &["without"]) {
            return None;
        }
        let mut depth = 0;
        let definitions = tokens.get(open + 1..close)?.split(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0 && token.is(",")
        });

        let (mut columns, mut id_column) = (Vec::new(), None);
        let mut has_constraints = has(&tokens[open..], &OTHER_RULES);
        for definition in definitions {
            let (name, rest) = definition.split_first()?;
            if has(&definition[..1], &TABLE_RULES) {
                has_constraints = true;
                continue;
            }
            let is_type =
                |token: &&Token| !TABLE_RULES.iter().chain(&OTHER_RULES).any(|rule| token.is(rule));
            let declared = Vec::from_iter(rest.iter().take_while(is_type).map(Token::spelling));
            let declared = declared.join(" ");
            if declared.eq_ignore_ascii_case("integer") && has(rest, &["primary"]) {
                id_column = Some(columns.len());
            }
            columns.push(Column { name: name.spelling(), affinity: Affinity::of(&declared) });
        }
        let (name, sql, rows) = (name.into(), sql.into(), BTreeMap::new());
        (columns.len() <= MAX_COLUMNS).then_some(Self {
            name,
            sql,
            columns,
            id_column,
            has_constraints,
            rows,
        })
    }

    pub fn column(&self, name: &str) -> Result<usize, Error> {
        let found = self.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::NoColumn(name.into()))
    }

    /// A row that is older than a column has no value for it.
    pub fn put(&mut self, id: i64, mut values: Vec<Value>) {
        values.resize(self.columns.len(), Value::Null);
        if let Some(column) = self.id_column {
            values[column] = Value::Integer(id);
        }
        let cells = self.columns.iter().zip(values);
        self.rows.insert(id, cells.map(|(column, value)| column.affinity.apply(value)).collect());
    }

    pub fn append(&mut self, values: Vec<Value>) -> Result<(), Error> {
        let last = self.rows.last_key_value().map_or(0, |(&id, _)| id);
        self.put(last.checked_add(1).ok_or(Error::TooBig("the row id"))?, values);
        Ok(())
    }

    /// The ids of the rows in which the column has the value.
    pub fn matching(&self, filter: Option<(String, Value)>) -> Result<Vec<i64>, Error> {
        let Some((name, value)) = filter else { return Ok(self.rows.keys().copied().collect()) };
        let column = self.column(&name)?;
        let value = self.columns[column].affinity.apply(value);
        let rows = self.rows.iter().filter(|(_, row)| value != Value::Null && row[column] == value);
        Ok(rows.map(|(&id, _)| id).collect())
    }
}
