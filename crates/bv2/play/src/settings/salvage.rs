//! Reading as much as possible of a file that was edited by hand, or damaged.

use toml::{Table, Value};

use super::Settings;

/// The rest of a longer file is not read.
const MOST_BYTES: usize = 64 << 10;
/// In a damaged file, one setting may take up this many lines.
const MOST_LINES: usize = 24;

/// Returns the settings in `bytes` over those of `usual`, and what saving them again would lose.
pub(super) fn read(bytes: &[u8], usual: Settings) -> (Settings, Vec<String>) {
    let mut losses = Vec::new();
    if bytes.len() > MOST_BYTES {
        losses.push("all but the first 64 KiB".to_owned());
    }
    let text = decode(&bytes[..bytes.len().min(MOST_BYTES)]);
    let given = match text.parse() {
        Ok(table) => leaves(table),
        Err(_) => read_by_lines(&text, &mut losses),
    };

    let (mut accepted, mut settings) = (table_of(&usual), usual);
    let mut marks = 0;
    for (path, value) in given {
        marks += value.to_string().matches('#').count();
        match accept(&accepted, &path, &value) {
            Some((table, read, is_exact)) => {
                (accepted, settings) = (table, read);
                losses.extend((!is_exact).then(|| path.join(".")));
            }
            None => losses.push(path.join(".")),
        }
    }
    let before = leaves(table_of(&settings));
    settings.clamp();
    let after = leaves(table_of(&settings));
    for (path, _) in before.iter().filter(|leaf| !after.contains(leaf)) {
        let name = path.join(".");
        losses.extend((!losses.contains(&name)).then_some(name));
    }
    if text.matches('#').count() > marks {
        losses.push("comments".to_owned());
    }
    (settings, losses)
}

/// Decodes the file as any editor may have saved it, and gives every line the same ending.
pub(super) fn decode(bytes: &[u8]) -> String {
    decode::lines(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

type Leaf = (Vec<String>, Value);

/// Lists a table's settings. Settings are at the top, or one table down.
fn leaves(table: Table) -> Vec<Leaf> {
    let below = |(key, value): (String, Value)| match value {
        Value::Table(inner) => {
            inner.into_iter().map(|(name, it)| (vec![key.clone(), name], it)).collect()
        }
        value => vec![(vec![key], value)],
    };
    table.into_iter().flat_map(below).collect()
}

fn read_by_lines(text: &str, losses: &mut Vec<String>) -> Vec<Leaf> {
    // Text that was copied from a web page has these, which TOML does not take for spaces.
    let text = text.replace('\u{a0}', " ");
    let lines: Vec<&str> = text.lines().collect();
    let (mut found, mut header, mut at) = (Vec::<Leaf>::new(), "", 0);
    while let Some(&line) = lines.get(at) {
        let most = if line.contains('=') { MOST_LINES.min(lines.len() - at) } else { 1 };
        let parse = |count: usize| {
            let statement = format!("{header}\n{}", lines[at..at + count].join("\n"));
            Some((count, leaves(statement.parse().ok()?)))
        };
        if line.trim_start().starts_with('[') && line.len() < 80 && line.parse::<Table>().is_ok() {
            header = line;
        } else if let Some((count, leaves)) = (1..=most).find_map(parse) {
            for (path, value) in leaves {
                if found.iter().any(|(earlier, _)| *earlier == path) {
                    losses.push(format!("the earlier {}", path.join(".")));
                }
                found.push((path, value));
            }
            at += count - 1;
        } else {
            losses.push(format!("line {}", at + 1));
        }
        at += 1;
    }
    found
}

pub(super) fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).unwrap_or_default()
}

/// Returns `accepted` with one more setting, as a table and as settings, and whether it went in as
/// it was.
fn accept(accepted: &Table, path: &[String], value: &Value) -> Option<(Table, Settings, bool)> {
    let (unbound, blank) = (Value::Array(Vec::new()), Value::from(""));
    let usual = match path {
        [key] => accepted.get(key)?,
        [table, _] if table == "bindings" => &unbound,
        [table, key] if table == "hosting" && key == "password" => &blank,
        [table, key] => accepted.get(table)?.get(key)?,
        _ => return None,
    };
    let attempts = [value.clone(), reshape(value, usual, u16::MAX), reshape(value, usual, 255)];
    attempts.into_iter().enumerate().find_map(|(attempt, value)| {
        let mut table = accepted.clone();
        let (key, parents) = path.split_last()?;
        let parent =
            parents.iter().try_fold(&mut table, |it, key| it.get_mut(key)?.as_table_mut())?;
        parent.insert(key.clone(), value);
        let settings = table.clone().try_into().ok()?;
        Some((table, settings, attempt == 0))
    })
}

/// Returns the nearest to `value` that has the form of `usual`.
fn reshape(value: &Value, usual: &Value, most: u16) -> Value {
    match (value, usual) {
        (Value::Integer(number), Value::Integer(_)) => (*number).clamp(0, most.into()).into(),
        (Value::Integer(number), Value::String(_)) => number.to_string().into(),
        (Value::String(_), Value::Array(list)) if list.is_empty() => vec![value.clone()].into(),
        (Value::Array(given), Value::Array(list)) if !list.is_empty() => {
            let item = |(at, usual): (usize, &Value)| {
                let reshaped = given.get(at).map(|it| reshape(it, usual, most));
                reshaped.filter(|it| it.same_type(usual)).unwrap_or_else(|| usual.clone())
            };
            Value::Array(list.iter().enumerate().map(item).collect())
        }
        _ => value.clone(),
    }
}
