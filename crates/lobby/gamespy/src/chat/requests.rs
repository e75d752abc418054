//! What a client's line asks for.

use lobby_core::api::ProfileId;
use lobby_core::room::{Act, Audience, Change, Manner, Owner, Place};

use super::channels::{charter, place};
use crate::venues::{Venue, Venues};
use crate::wire::chat::{claimed_profile, split};

/// The most rooms, listeners or modes that one line may name.
const MAX_PER_LINE: usize = 16;
const MAX_WORD_BYTES: usize = 128;
/// The settings that are a letter and nothing more.
const FLAGS: &str = "ipsmnte";

/// One line of a client.
#[derive(Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Request<'a> {
    /// The client names its game, and wants the cipher.
    Encrypt { game: &'a str },
    /// An IRC client names its game in place of a password.
    Choose { game: &'a str },
    /// The client proves a profile, by the MD5 of its password.
    LogIn { namespace: i32, login: Option<Login<'a>>, digest: &'a str },
    /// The client gives its user name. In the Peer SDK's form, that claims a profile or 0.
    Introduce { claimed: Option<ProfileId> },
    /// The client wants this nick, or with `*` its profile's.
    Nick(&'a str),
    /// The client wants to know its own address.
    OwnAddress,
    /// The client wants no news of its rooms for now, or wants them again.
    Quiet(bool),
    /// The client wants into these channels, each with its password.
    Join(Vec<(&'a str, &'a str)>),
    /// The client does these things.
    Act(Vec<Act>),
    /// The client wants to be told something.
    Ask(Query<'a>),
    /// The answer is always the same: this number or command, with this after the client's nick.
    Courtesy(&'static str, String),
    /// The client wants to hear that we are there.
    Ping(&'a str),
    /// Nothing is needed.
    Nothing,
}

/// How a client names its profile.
#[derive(Debug, PartialEq)]
pub enum Login<'a> {
    /// By its unique nick.
    UniqueNick(&'a str),
    /// By its nick, `@` and its e-mail address.
    Nick(&'a str),
}

/// What a client wants to be told. The `cookie` is its own label, and `keys` is `\name\name`.
#[derive(Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Query<'a> {
    /// A channel's members.
    Names(&'a str),
    /// A channel's topic.
    Topic(&'a str),
    /// A channel's settings.
    Modes(&'a str),
    /// A channel's bans.
    Bans(&'a str),
    /// A nick, or each of a channel's members.
    Who(&'a str),
    /// A nick, with its rooms.
    WhoIs(&'a str),
    /// The channels that match a pattern.
    List(&'a str),
    /// The own keys of a nick, or of each of a channel's members.
    Keys { of: &'a str, cookie: &'a str, keys: &'a str },
    /// The keys that a nick, or with `*` each member, has in a channel.
    MemberKeys { channel: &'a str, of: &'a str, cookie: &'a str, keys: &'a str },
    /// A channel's own keys.
    RoomKeys { channel: &'a str, cookie: &'a str, keys: &'a str },
}

impl<'a> Request<'a> {
    /// Reads a line of a client in this venue.
    pub fn read(line: &'a str, venue: &Venue) -> Self {
        let (command, parameters) = split(line);
        let command = command.to_ascii_uppercase();
        let room = |channel| place(channel, venue);
        let act = |act| Self::Act(vec![act]);
        let rest = |rest: &[&str]| rest.join(" ");
        let say = |to: &str, manner, text: &[&str]| Self::Act(say(to, manner, &rest(text), venue));
        let set =
            |owner, pairs: &[&str]| act(Act::SetKeys { owner, pairs: read_pairs(&rest(pairs)) });
        match (&*command, &parameters[..]) {
            ("CRYPT", &[_, _, game, ..]) => Self::Encrypt { game },
            ("PASS", &[game, ..]) => Self::Choose { game },
            ("LOGIN", &[namespace, unique_nick, digest, ref nick @ ..]) => {
                let login =
                    nick.first().map_or(Login::UniqueNick(unique_nick), |it| Login::Nick(it));
                Self::LogIn {
                    namespace: namespace.parse().unwrap_or(0),
                    login: Some(login),
                    digest,
                }
            }
            ("LOGIN" | "LOGINPREAUTH", _) => Self::LogIn { namespace: 0, login: None, digest: "" },
            ("USER", &[user, ..]) => Self::Introduce { claimed: claimed_profile(user) },
            ("NICK", nick) => Self::Nick(nick.first().copied().unwrap_or_default()),
            ("USRIP", _) => Self::OwnAddress,

            ("JOIN", &[channels, ref passwords @ ..]) if !channels.is_empty() => {
                let password = passwords.first().copied().unwrap_or_default();
                match channels.contains(',') {
                    true => Self::Join(
                        list(channels).zip(password.split(',').chain([""; MAX_PER_LINE])).collect(),
                    ),
                    false => Self::Join(vec![(channels, password)]),
                }
            }
            ("PART", &[channels, ref why @ ..]) => Self::Act(
                list(channels).map(|it| Act::Leave { place: room(it), why: rest(why) }).collect(),
            ),
            ("QUIT", why) => act(Act::Quit { why: rest(why) }),
            ("PRIVMSG", &[to, ref text @ ..]) => say(to, Manner::Speech, text),
            ("NOTICE", &[to, ref text @ ..]) => say(to, Manner::Notice, text),
            ("UTM", &[to, ref text @ ..]) => say(to, Manner::Signal, text),
            ("ATM", &[to, ref text @ ..]) => say(to, Manner::CheckedSignal, text),
            ("KICK", &[channel, nick, ref why @ ..]) => {
                act(Act::Kick { place: room(channel), nick: nick.into(), why: rest(why) })
            }
            ("INVITE", &[nick, channel, ..]) => {
                act(Act::Invite { place: room(channel), nick: nick.into() })
            }
            ("TOPIC", &[channel]) => Self::Ask(Query::Topic(channel)),
            ("TOPIC", &[channel, ref text @ ..]) => {
                act(Act::SetTopic { place: room(channel), text: rest(text) })
            }

            ("MODE", &[nick, modes, ..]) if !nick.starts_with('#') && modes.contains('q') => {
                Self::Quiet(!modes.starts_with('-'))
            }
            ("MODE", &[nick, ..]) if !nick.starts_with('#') => Self::Nothing,
            ("MODE", &[channel]) => Self::Ask(Query::Modes(channel)),
            ("MODE", &[channel, "+b" | "b"]) => Self::Ask(Query::Bans(channel)),
            ("MODE", &[channel, modes, ref arguments @ ..]) => {
                Self::Act(read_modes(modes, arguments, &room(channel)))
            }

            ("SETKEY", pairs) => set(Owner::Me, pairs),
            ("SETCHANKEY", &[channel, ref pairs @ ..]) => set(Owner::Room(room(channel)), pairs),
            ("SETCKEY", &[channel, nick, ref pairs @ ..]) => {
                set(Owner::Member(room(channel), nick.into()), pairs)
            }
            ("GETKEY", &[of, cookie, _, keys]) => Self::Ask(Query::Keys { of, cookie, keys }),
            ("GETCHANKEY", &[channel, cookie, _, keys]) => {
                Self::Ask(Query::RoomKeys { channel, cookie, keys })
            }
            ("GETCKEY", &[channel, of, cookie, _, keys]) => {
                Self::Ask(Query::MemberKeys { channel, of, cookie, keys })
            }

            ("NAMES", &[channel, ..]) => Self::Ask(Query::Names(channel)),
            ("WHO", &[of, ..]) => Self::Ask(Query::Who(of)),
            ("WHOIS", &[.., nick]) => Self::Ask(Query::WhoIs(nick)),
            ("LIST", pattern) => {
                Self::Ask(Query::List(pattern.first().filter(|it| !it.is_empty()).unwrap_or(&"*")))
            }

            ("CDKEY", _) => Self::Courtesy("706", "1 :Authenticated".into()),
            ("CAP", &[list @ ("LS" | "LIST"), ..]) => Self::Courtesy("CAP", format!("{list} :")),
            ("CAP", &["REQ", wanted]) => Self::Courtesy("CAP", format!("NAK :{wanted}")),
            ("PING", &[token, ..]) => Self::Ping(token),
            ("" | "PING" | "PONG" | "CAP" | "JOIN" | "AWAY" | "SETGROUP" | "GETUDPRELAY", _) => {
                Self::Nothing
            }
            _ => Self::Courtesy("421", format!("{command} :unknown command, or wrong parameters")),
        }
    }

    /// Returns the act of entering a channel, or why nobody of this venue may.
    pub fn entry(
        channel: &str,
        password: &str,
        venue: &Venue,
        venues: &Venues,
    ) -> Result<Act, &'static str> {
        let charter = charter(channel, venue, venues)?;
        Ok(Act::Enter { place: place(channel, venue), password: password.into(), charter })
    }
}

fn list(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').filter(|name| !name.is_empty()).take(MAX_PER_LINE)
}

fn say(targets: &str, manner: Manner, text: &str, venue: &Venue) -> Vec<Act> {
    let is_old_signal =
        text.strip_prefix("@@@").is_some_and(|rest| rest.starts_with(|it| it != ' '));
    let (manner, text) = match (manner, text.strip_prefix("\x01ACTION ")) {
        (Manner::Speech, Some(action)) => (Manner::Action, action.trim_end_matches('\x01')),
        (Manner::Speech, None) if is_old_signal => (Manner::OldSignal, text),
        // IRC clients ask each other for versions and files so, which would give away their addresses.
        _ if manner.is_spoken() && text.starts_with('\x01') => return Vec::new(),
        _ => (manner, text),
    };
    let audience = |to: &str| match to.starts_with('#') {
        true => Audience::Room(place(to, venue)),
        false => Audience::Player(to.into()),
    };
    list(targets).map(|to| Act::Say { to: audience(to), manner, text: text.into() }).collect()
}

fn read_modes(modes: &str, arguments: &[&str], place: &Place) -> Vec<Act> {
    let is_word = |it: &&&str| {
        (1..=MAX_WORD_BYTES).contains(&it.len()) && !it.contains(' ') && !it.starts_with(':')
    };
    let (mut arguments, mut is_on) = (arguments.iter(), true);
    let changes = modes.chars().filter_map(|letter| {
        let mut word = || arguments.next().filter(is_word).map(|it| it.to_string());
        Some(match letter {
            '+' | '-' => {
                is_on = letter == '+';
                return None;
            }
            'l' if is_on => Change::Limit(word()?.parse().ok().filter(|&limit| limit > 0)),
            'l' => Change::Limit(None),
            'k' if is_on => Change::Password(Some(word()?)),
            'k' => Change::Password(word().and(None)),
            'o' => Change::Operator(word()?, is_on),
            'v' => Change::Voice(word()?, is_on),
            'b' => Change::Ban(word()?, is_on),
            _ => Change::Flag(FLAGS.contains(letter).then_some(letter)?, is_on),
        })
    });
    changes.take(MAX_PER_LINE).map(|change| Act::Change { place: place.clone(), change }).collect()
}

/// The server answers for `username` itself, so nobody can set it.
fn read_pairs(text: &str) -> Vec<(String, String)> {
    let mut parts = text.split('\\').skip(1);
    let pairs = std::iter::from_fn(|| Some((parts.next()?, parts.next().unwrap_or_default())));
    let pairs =
        pairs.filter(|(name, _)| !name.is_empty() && !name.eq_ignore_ascii_case("username"));
    pairs.map(|(name, value)| (name.into(), value.into())).collect()
}
