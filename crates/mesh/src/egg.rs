//! The egg: a mission, and the pods that play it.

use std::net::IpAddr;
use std::time::Duration;

use crate::net::is_one_host;
use crate::wire::HostId;

const MAX_SECONDS: f64 = 86_400.0;

/// An INI file with `seconds` under `[mission]`, and a `pod` for each under `[pods]`. The rest is the
/// game's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Egg {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    pods: Vec<IpAddr>,
    length: Duration,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Entry {
    line: usize,
    section: String,
    key: String,
    value: String,
}

/// What is wrong with an egg, for its author.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum EggError {
    #[error("the egg has more than {} bytes, which is the limit", Egg::MAX_BYTES)]
    TooLarge,
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("the egg has no {0}")]
    Missing(&'static str),
}

impl Egg {
    /// The greatest size of the file as it is written, in any encoding.
    pub const MAX_BYTES: usize = 128 * 1024;
    /// The most pods in an egg. The console is not one of them.
    pub const MAX_PODS: usize = 64;

    /// Reads an egg in UTF-8, in UTF-16 with a byte order mark, or in Windows-1252.
    pub fn parse(bytes: &[u8]) -> Result<Self, EggError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(EggError::TooLarge);
        }
        let entries = entries(&decode::lines(bytes))?;
        Ok(Self {
            bytes: bytes.to_vec(),
            pods: pods(&entries)?,
            length: length(&entries)?,
            entries,
        })
    }

    /// Returns the egg exactly as it was written, for a game with a reader of its own.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the pods in the egg's order, so host 1 is first. There is at least one.
    pub fn pods(&self) -> &[IpAddr] {
        &self.pods
    }

    /// Returns the id of the pod at an address, if the egg lists it.
    pub fn host_at(&self, address: IpAddr) -> Option<HostId> {
        self.pods.iter().position(|&pod| pod == address).map(|index| index as HostId + 1)
    }

    /// Returns how long the mission runs.
    pub fn length(&self) -> Duration {
        self.length
    }

    /// Returns a key's values. A key may repeat. Names match in any letter case.
    pub fn values<'a>(&'a self, section: &str, key: &str) -> impl Iterator<Item = &'a str> {
        self.entries.iter().filter(move |it| it.is(section, key)).map(|it| it.value.as_str())
    }
}

impl Entry {
    fn is(&self, section: &str, key: &str) -> bool {
        self.section.eq_ignore_ascii_case(section) && self.key.eq_ignore_ascii_case(key)
    }

    fn fault(&self, what: String) -> EggError {
        EggError::Line(self.line, what)
    }
}

fn entries(text: &str) -> Result<Vec<Entry>, EggError> {
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n");
    let (mut entries, mut section) = (Vec::new(), "");
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let text = text.trim();
        let content = without_comment(text);
        let heading = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        if let Some((name, _)) = heading {
            section = name.trim();
        } else if let Some((key, value)) = content.split_once('=') {
            let [section, key, value] = [section, key, value].map(|it| it.trim().to_owned());
            entries.push(Entry { line, section, key, value });
        } else if !content.is_empty() && section.eq_ignore_ascii_case("pods") {
            // Elsewhere it may be the game's own syntax. Here it would leave a pod out.
            return Err(EggError::Line(line, format!("{content:?} should be `pod = ADDRESS`")));
        }
    }
    Ok(entries)
}

/// Removes a line's comment. A comment starts with `#` or `;`, at the start of the line or after a
/// space that follows a value.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let before = &line[..at];
        before.is_empty() || before.ends_with([' ', '\t']) && !before.trim_end().ends_with('=')
    };
    let end = line.match_indices(['#', ';']).find(starts_comment);
    line[..end.map_or(line.len(), |(at, _)| at)].trim_end()
}

/// Removes the comment from a value. Our own values hold neither `#` nor `;`, so a comment after
/// one needs no space.
fn bare(value: &str) -> &str {
    value.split(['#', ';']).next().unwrap_or(value).trim()
}

fn pods(entries: &[Entry]) -> Result<Vec<IpAddr>, EggError> {
    let is_mistyped = |entry: &&Entry| {
        entry.section.eq_ignore_ascii_case("pods")
            && entry.key.to_ascii_lowercase().strip_prefix("pod").is_some_and(|it| !it.is_empty())
            && bare(&entry.value).parse::<IpAddr>().is_ok()
    };
    if let Some(entry) = entries.iter().find(is_mistyped) {
        return Err(entry.fault(format!("the key {:?} should be `pod`", entry.key)));
    }
    let mut pods: Vec<(IpAddr, usize)> = Vec::new();
    for entry in entries.iter().filter(|entry| entry.is("pods", "pod")) {
        let address = match bare(&entry.value) {
            "" => Err("the pod has no address".to_owned()),
            text => match text.parse::<IpAddr>().map(|address| address.to_canonical()) {
                Ok(address) if is_one_host(address) => Ok(address),
                _ => Err(format!("{text:?} is not the IP address of one machine")),
            },
        };
        let address = address.map_err(|what| entry.fault(what))?;
        if let Some((_, line)) = pods.iter().find(|&&(earlier, _)| earlier == address) {
            return Err(entry.fault(format!("{address} is a duplicate of line {line}")));
        }
        if pods.first().is_some_and(|(first, _)| first.is_ipv4() != address.is_ipv4()) {
            return Err(entry.fault(format!("{address} mixes IPv4 and IPv6 in one mesh")));
        }
        if pods.len() == Egg::MAX_PODS {
            return Err(entry.fault(format!("an egg has at most {} pods", Egg::MAX_PODS)));
        }
        pods.push((address, entry.line));
    }
    if pods.is_empty() {
        return Err(EggError::Missing("`pod = ADDRESS` under [pods]"));
    }
    Ok(pods.into_iter().map(|(address, _)| address).collect())
}

fn length(entries: &[Entry]) -> Result<Duration, EggError> {
    let mut given = entries.iter().filter(|entry| entry.is("mission", "seconds"));
    let entry = given.next().ok_or(EggError::Missing("`seconds = NUMBER` under [mission]"))?;
    if let Some(again) = given.next() {
        return Err(again.fault(format!("seconds is a duplicate of line {}", entry.line)));
    }
    let text = bare(&entry.value);
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        entry.fault(format!("seconds must be a number from 0 to {MAX_SECONDS}, not {text:?}"))
    })
}
