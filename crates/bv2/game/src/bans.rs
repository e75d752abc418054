//! Who is kept out. Time is an argument, in seconds since 1970.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use bv2_wire::Text;
use ipnet::{IpNet, Ipv4Net};
use serde::{Deserialize, Serialize};

/// A network card's address, as the client reports it. A modified client can report any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, derive_more::Display)]
#[display("{}", _0.map(|byte| format!("{byte:02x}")).join("-"))]
pub struct Mac(pub [u8; 6]);

impl FromStr for Mac {
    type Err = BadSubject;

    /// Reads a MAC. All zeros is what clients without a card send, so it names nobody.
    fn from_str(text: &str) -> Result<Self, BadSubject> {
        let pair = |pair: &str| u8::from_str_radix(pair, 16).ok().filter(|_| pair.len() == 2);
        let bytes: Option<Vec<u8>> = text.split(['-', ':']).map(pair).collect();
        let bytes = bytes.and_then(|bytes| bytes.try_into().ok()).filter(|bytes| *bytes != [0; 6]);
        bytes.map(Self).ok_or_else(|| BadSubject(text.into()))
    }
}

/// What a ban matches. The narrowest range is a [`household`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// Whoever connects from inside it.
    Range(IpNet),
    /// Whoever reports this card, from any address.
    Mac(Mac),
}

/// A text that names no [`Subject`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an address (203.0.113.7), a range (203.0.113.0/24) or a MAC (02-00-5e-10-00-01)"
)]
pub struct BadSubject(String);

impl Subject {
    /// Returns whether a player falls under this subject. An IPv4 address matches in its IPv6 forms
    /// too. `mac` is `None` if none is known.
    pub fn matches(&self, address: IpAddr, mac: Option<Mac>) -> bool {
        match self {
            Self::Range(range) => range.contains(&canonical(address)),
            Self::Mac(banned) => mac == Some(*banned),
        }
    }

    /// Returns whether it is wider than an IPv4 /16 or an IPv6 /32, which is more likely a slip
    /// than meant.
    pub fn is_huge(&self) -> bool {
        match self {
            Self::Range(IpNet::V4(range)) => range.prefix_len() < 16,
            Self::Range(IpNet::V6(range)) => range.prefix_len() < 32,
            Self::Mac(_) => false,
        }
    }
}

/// Returns the addresses that count as one player's: an IPv4 address, or the IPv6 /64 that one
/// subscriber has.
pub fn household(address: IpAddr) -> IpNet {
    match canonical(address) {
        v6 @ IpAddr::V6(_) if !v6.is_loopback() => IpNet::new_assert(v6, 64).trunc(),
        single => single.into(),
    }
}

/// Returns an IPv4 address as itself, also if it is mapped into IPv6 or has come through NAT64.
fn canonical(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(v6.to_bits() as u32).into()
        }
        other => other.to_canonical(),
    }
}

impl From<IpAddr> for Subject {
    fn from(address: IpAddr) -> Self {
        Self::Range(household(address))
    }
}

impl From<IpNet> for Subject {
    /// Normalises a range. Each range has one spelling, so that two bans on it are seen to be on
    /// the same.
    fn from(range: IpNet) -> Self {
        match (range, canonical(range.network())) {
            (IpNet::V6(mapped), IpAddr::V4(first)) if mapped.prefix_len() >= 96 => {
                Self::Range(Ipv4Net::new_assert(first, mapped.prefix_len() - 96).into())
            }
            (IpNet::V6(narrow), first @ IpAddr::V6(_)) if narrow.prefix_len() > 64 => first.into(),
            _ => Self::Range(range.trunc()),
        }
    }
}

impl FromStr for Subject {
    type Err = BadSubject;

    fn from_str(text: &str) -> Result<Self, BadSubject> {
        let address = text.trim_matches(['[', ']']).parse::<IpAddr>().map(Self::from);
        address.or(text.parse::<IpNet>().map(Self::from)).or_else(|_| text.parse().map(Self::Mac))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(range) if range.prefix_len() == range.max_prefix_len() => {
                range.addr().fmt(f)
            }
            Self::Range(range) => range.fmt(f),
            Self::Mac(mac) => mac.fmt(f),
        }
    }
}

/// How long a ban lasts, and why.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// How long the ban lasts. `None` is for ever.
    pub seconds: Option<u32>,
    /// What the players that the ban drops are told. It may be empty.
    pub reason: String,
    /// Whether the operator has said that a huge range is meant.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed: bool,
}

/// One entry of the ban list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    /// Who is kept out.
    pub subject: Subject,
    /// The player's name at the time, if there was one. It is only displayed.
    pub name: String,
    /// What the players that the ban drops are told. It may be empty.
    pub reason: String,
    /// When the ban ends, in seconds since 1970. `None` is never.
    pub expires_at: Option<u64>,
}

impl Ban {
    /// Makes a ban whose time runs from `now`.
    pub fn new(subject: Subject, name: String, terms: Terms, now: u64) -> Self {
        let expires_at = terms.seconds.map(|seconds| now + u64::from(seconds));
        Self { subject, name, reason: terms.reason, expires_at }
    }

    /// Returns whether this ban would still hold when `other` has ended.
    pub fn outlasts(&self, other: &Self) -> bool {
        other.expires_at.is_some_and(|end| self.holds_at(end))
    }

    /// Returns whether the ban holds at `now`. It does not from the second of its expiry on.
    pub fn holds_at(&self, now: u64) -> bool {
        self.expires_at.is_none_or(|end| now < end)
    }
}

/// Reads `30m`, `12h`, `7d` and the like as seconds.
pub fn parse_duration(word: &str) -> Option<u32> {
    let (count, unit) = word.split_at_checked(word.len().checked_sub(1)?)?;
    let units = [("s", 1), ("m", 60), ("h", 3600), ("d", 86_400), ("w", 604_800)];
    let (_, seconds) = units.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    count.parse::<u32>().ok().filter(|&count| count > 0)?.checked_mul(seconds)
}

/// Reads the original's `main/banlist`: a ban, or the reason there is none, for each record.
pub fn read_original(file: &[u8]) -> impl Iterator<Item = Result<Ban, BadSubject>> {
    const NAME_BYTES: usize = 32;
    const RECORD_BYTES: usize = 48;

    file.chunks_exact(RECORD_BYTES).map(|record| {
        let (name, address) = record.split_at(NAME_BYTES);
        let name = Text::from_bytes(name).to_string();
        Ok(Ban {
            subject: Text::from_bytes(address).to_string().trim().parse()?,
            name: if name == "MANUAL-IP-BAN" { String::new() } else { name },
            reason: "imported from main/banlist".into(),
            expires_at: None,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_range_is_the_same_subject() {
        for (typed, subject) in [
            ("2001:DB8:1::5", "2001:db8:1::/64"),
            ("[2001:db8:1:0:0:0:0:5]", "2001:db8:1::/64"),
            ("2001:db8:1::5/128", "2001:db8:1::/64"),
            ("2001:db8:1::5/48", "2001:db8:1::/48"),
            ("::1", "::1"),
            ("64:ff9b::203.0.113.9", "203.0.113.9"),
            ("::ffff:203.0.113.7", "203.0.113.7"),
            ("::ffff:cb00:7107/128", "203.0.113.7"),
            ("::ffff:203.0.113.7/120", "203.0.113.0/24"),
            ("02:00:5E:10:00:01", "02-00-5e-10-00-01"),
        ] {
            assert_eq!(typed.parse::<Subject>().unwrap().to_string(), subject, "{typed}");
        }
    }
}
