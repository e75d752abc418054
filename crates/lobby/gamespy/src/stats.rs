//! What the stats service makes of stored pairs, and of a match's snapshot.

use std::collections::{BTreeMap, HashMap};

use hashlink::LinkedHashMap;
use lobby_core::api::{ProfileId, StartMatch};
use serde_json::Value;

use crate::keys::Pair;
use crate::listing::parse;
use crate::venues::Venue;
use crate::wire::pairs;
use crate::wire::stats::MAX_MESSAGE_BYTES;

const MAX_PLAYERS: usize = 256;

/// A match, by its host's word.
#[derive(Debug)]
pub struct Snapshot {
    /// Its level and its mode.
    pub start: StartMatch,
    /// Whether cheats were on.
    pub cheats: bool,
    /// Those who had a profile, a proof and a result. Two may claim one profile, and only
    /// their proofs tell whose it is.
    pub players: Vec<Claim>,
}

/// One player's part in a [`Snapshot`].
#[derive(Debug)]
pub struct Claim {
    /// Who the host says that it was.
    pub profile: ProfileId,
    /// Their answer to the challenge of the host's connection.
    pub response: Vec<u8>,
    /// Their name.
    pub name: String,
    /// A number for each of the title's measures.
    pub points: BTreeMap<String, Value>,
}

impl Snapshot {
    /// Reads pairs that have byte 1 for each backslash.
    pub fn read(bytes: &[u8], venue: &Venue) -> Self {
        let (title, mut fields) = (&venue.title, HashMap::new());
        let mut parts = bytes.split(|&byte| byte == 1).skip(1);
        while let (Some(name), Some(value)) = (parts.next(), parts.next()) {
            fields.entry(name.to_ascii_lowercase()).or_insert(value);
        }
        let field = |name: &str| fields.get(name.as_bytes()).copied().unwrap_or_default();
        let text = |name: &str| title.text.decode(field(name)).into_owned();
        let (level, cheats) = venue.dialect.level_and_cheats(title, &text);

        let mut players = Vec::<Claim>::new();
        for row in 0..MAX_PLAYERS {
            let own = |name: &str| format!("{name}_{row}");
            let profile = parse(field(&own("pid"))).unwrap_or(0);
            let measures = &title.ranking.measures;
            let points = Vec::from_iter(measures.iter().map(|it| parse::<f64>(field(&own(it)))));
            let response = field(&own("auth"));
            // One who left before the end has no result.
            if profile != 0 && !response.is_empty() && points.iter().any(Option::is_some) {
                let points = points.into_iter().map(|it| Value::from(it.unwrap_or(0.0) as i64));
                let points = measures.iter().cloned().zip(points).collect();
                players.push(Claim {
                    profile,
                    response: response.into(),
                    name: text(&own("player")),
                    points,
                });
            }
        }
        Self { start: StartMatch { level, mode: text("gametype") }, cheats, players }
    }
}

/// Returns a `record` of pairs, with the `new` ones in place of those that have their names.
pub fn merge(record: &[u8], new: &[u8]) -> Vec<u8> {
    let mut all = LinkedHashMap::new();
    for (name, value) in
        pairs::split(record).chain(pairs::split(new.strip_suffix(b"\0").unwrap_or(new)))
    {
        all.replace(name, value);
    }
    join(all.into_iter().filter(|(name, _)| !name.is_empty()))
}

/// Returns the pairs of a `record` that have these `keys`, in their order, or with no keys all of it.
/// A key that is not set has the value `unset`.
pub fn select(record: Vec<u8>, keys: &[&[u8]], unset: &[u8]) -> Vec<u8> {
    if keys.is_empty() {
        return record;
    }
    let values: HashMap<_, _> = pairs::split(&record).collect();
    join(keys.iter().map(|&key| (key, values.get(key).copied().unwrap_or(unset))))
}

/// Writes numbers as a record of pairs.
pub fn record_of(numbers: &[(&str, u32)]) -> Vec<u8> {
    numbers.iter().flat_map(|(name, number)| format!(r"\{name}\{number}").into_bytes()).collect()
}

/// It stops once no message could hold the result, since one long value may be asked for many times.
fn join<'a>(pairs: impl Iterator<Item = Pair<'a>>) -> Vec<u8> {
    let mut text = Vec::new();
    for (name, value) in pairs {
        if text.len() <= MAX_MESSAGE_BYTES {
            text.extend([br"\", name, br"\", value].concat());
        }
    }
    text
}
