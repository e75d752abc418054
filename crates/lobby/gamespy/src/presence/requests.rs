//! What a message to the presence port asks for. Each text is cut to what the SDK has room for.

use jiff::civil::Date;
use lobby_core::api::ProfileId;
use lobby_core::event::Signal;
use lobby_core::{Kind, Refusal};

use super::{kind, status};
use crate::wire::presence::{Fields, cut, encode, login_digest};

const MAX_STATUS_BYTES: usize = 255;
const MAX_REASON_BYTES: usize = 1024;
const MAX_MESSAGE_BYTES: usize = 3500;
const MAX_DETAIL_BYTES: usize = 255;
/// What players may say about themselves. Games keep data of their own in some of these.
const DETAILS: [&str; 22] = [
    "firstname",
    "lastname",
    "icquin",
    "homepage",
    "zipcode",
    "countrycode",
    "lon",
    "lat",
    "loc",
    "birthday",
    "sex",
    "pmask",
    "aim",
    "pic",
    "occ",
    "ind",
    "inc",
    "mar",
    "chc",
    "i1",
    "o1",
    "conn",
];

/// One message to the presence port.
#[derive(Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Request {
    /// Makes a profile, before the login.
    Register(Registration),
    /// Proves a profile.
    LogIn(Login),
    /// Says what the player is doing.
    Status { code: u8, text: String, location: String },
    /// Asks to have a profile as a buddy.
    AddBuddy { profile: ProfileId, reason: String },
    /// Grants that profile's request.
    Authorise(ProfileId),
    /// Takes a profile off the player's list.
    DeleteBuddy(ProfileId),
    /// Takes the player off that profile's list.
    Revoke(ProfileId),
    /// Blocks a profile.
    Block(ProfileId),
    /// Lifts a block.
    Unblock(ProfileId),
    /// Writes to a buddy, who need not be signed in.
    Message { to: ProfileId, text: String },
    /// Sends something to a buddy's game.
    Signal { to: ProfileId, signal: Signal },
    /// Asks about a profile.
    Profile(ProfileId),
    /// Changes the player's profile.
    Update {
        nick: Option<String>,
        unique_nick: Option<String>,
        details: Vec<(&'static str, String)>,
    },
    /// Changes the account's password. Its e-mail address stays, whatever is asked.
    UpdateAccount { password: Option<Vec<u8>>, email: Option<String> },
    /// Adds a profile to the account, or renames the one that it is `replacing`.
    NewProfile { nick: String, replacing: Option<String> },
    /// Deletes the player's profile.
    DeleteProfile,
    /// Takes a unique nick.
    UniqueNick(String),
    /// Registers a CD key, which is discarded.
    CdKey,
    /// Holds back the sorts of news whose bits are set.
    Quiet(i32),
    /// Ends the session.
    LogOut,
    /// Nothing is needed.
    Nothing,
}

/// Which game a message is from. Games from before late 2003 give only a product.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each field is the one of that name on the wire")]
pub struct Client {
    pub partner: i32,
    pub namespace: i32,
    pub product: i32,
    pub game: String,
}

/// A profile to be made.
#[derive(PartialEq, derive_more::Debug)]
#[debug("Registration({nick})")]
#[allow(missing_docs, reason = "each field is the one of that name on the wire")]
pub struct Registration {
    pub client: Client,
    pub email: String,
    pub nick: String,
    pub unique_nick: String,
    pub password: Vec<u8>,
}

/// A profile, with a proof of its password.
#[derive(Debug, PartialEq)]
pub struct Login {
    /// The game that logs in.
    pub client: Client,
    /// Whose password it proves.
    pub name: Name,
    /// The client's challenge to us.
    pub challenge: Vec<u8>,
    /// The client's digest.
    pub response: Vec<u8>,
    /// The bits that say which later messages the client knows.
    pub revision: i32,
    /// The same as in [`Request::Quiet`].
    pub quiet: i32,
}

/// How a login names its profile, exactly as it was sent.
#[derive(Debug, PartialEq)]
pub enum Name {
    /// By its nick, `@` and its e-mail address.
    User(String),
    /// By its unique nick.
    UniqueNick(String),
}

impl Client {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            partner: fields.number("partnerid"),
            namespace: fields.number("namespaceid"),
            product: fields.number("productid"),
            game: fields.text("gamename"),
        }
    }
}

impl Registration {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            client: Client::read(fields),
            email: fields.text("email"),
            nick: fields.text("nick"),
            unique_nick: fields.text("uniquenick"),
            password: fields.password().unwrap_or_default(),
        }
    }
}

impl Login {
    /// Returns the digest that the client must send, and then the one that we must.
    pub fn digests(&self, password: &[u8], our_challenge: &[u8]) -> [String; 2] {
        let (Name::User(who) | Name::UniqueNick(who)) = &self.name;
        let orders = [[&self.challenge, our_challenge], [our_challenge, &self.challenge]];
        orders
            .map(|challenges| login_digest(password, self.client.partner, &encode(who), challenges))
    }

    fn read(fields: &Fields) -> Result<Self, Refusal> {
        let name =
            fields.get("uniquenick").map(Name::UniqueNick).or(fields.get("user").map(Name::User));
        let Some(name) = name else {
            return Kind::Invalid.refuse("partner_token", "this server takes no partner's token");
        };
        let [challenge, response] = ["challenge", "response"].map(|it| encode(&fields.text(it)));
        let (revision, quiet) = (fields.number("sdkrevision"), fields.number("quiet"));
        Ok(Self { client: Client::read(fields), name, challenge, response, revision, quiet })
    }
}

/// Splits `nick@name@domain` into the nick and the e-mail address. A nick may hold `@` too.
pub fn split_login(login: &str) -> (&str, &str) {
    let cut = login.rmatch_indices('@').nth(1);
    cut.map_or(("", login), |(at, _)| (&login[..at], &login[at + 1..]))
}

impl Request {
    /// Reads a message, or says why it cannot be carried out.
    pub fn read(fields: &Fields) -> Result<Self, Refusal> {
        let part = |name: &str, max_bytes| cut(&fields.text(name), max_bytes);
        let status = |[code, text]: [&str; 2]| Self::Status {
            code: Some(fields.number(code))
                .filter(|&code| code <= status::AWAY)
                .unwrap_or(status::ONLINE),
            text: part(text, MAX_STATUS_BYTES),
            location: part("locstring", MAX_STATUS_BYTES),
        };
        let profile = fields.number("profileid");
        Ok(match fields.command() {
            b"newuser" => Self::Register(Registration::read(fields)),
            b"login" => Self::LogIn(Login::read(fields)?),
            b"status" => status(["status", "statstring"]),
            b"statusinfo" => status(["state", "richStatus"]),
            b"addbuddy" => Self::AddBuddy {
                profile: fields.number("newprofileid"),
                reason: part("reason", MAX_REASON_BYTES),
            },
            b"authadd" => Self::Authorise(fields.number("fromprofileid")),
            b"delbuddy" => Self::DeleteBuddy(fields.number("delprofileid")),
            b"revoke" => Self::Revoke(profile),
            b"addblock" => Self::Block(profile),
            b"removeblock" => Self::Unblock(profile),
            b"bm" => {
                let (to, text) = (fields.number("t"), cut(&fields.rest("msg"), MAX_MESSAGE_BYTES));
                match fields.number("bm") {
                    kind::MESSAGE => Self::Message { to, text },
                    kind @ (kind::UTM | kind::PING | kind::PONG) => {
                        Self::Signal { to, signal: Signal { kind, text } }
                    }
                    _ => {
                        return Kind::Forbidden
                            .refuse("bad_type", "only the server sends that type of message");
                    }
                }
            }
            b"pinvite" => {
                let (product, location) =
                    (fields.number::<i32>("productid"), part("location", MAX_STATUS_BYTES));
                let text = format!("|p|{product}|l|{}", location.replace('|', "/"));
                Self::Signal { to: profile, signal: Signal { kind: kind::INVITATION, text } }
            }
            b"getprofile" => Self::Profile(profile),
            b"updatepro" => Self::Update {
                nick: fields.get("nick"),
                unique_nick: fields.get("uniquenick"),
                details: details(fields)?,
            },
            b"updateui" => {
                Self::UpdateAccount { password: fields.password(), email: fields.get("email") }
            }
            b"newprofile" => {
                let replacing =
                    (fields.number::<i32>("replace") != 0).then(|| fields.text("oldnick"));
                Self::NewProfile { nick: fields.text("nick"), replacing }
            }
            b"delprofile" => Self::DeleteProfile,
            b"registernick" => Self::UniqueNick(fields.text("uniquenick")),
            b"registercdkey" => Self::CdKey,
            b"quiet" => Self::Quiet(fields.number("quiet")),
            b"logout" => Self::LogOut,
            // A game waits for ever on a request that has an id.
            _ if fields.get("id").is_some() => {
                return Kind::Invalid
                    .refuse("unreadable", "this server does not know that request");
            }
            _ => Self::Nothing,
        })
    }
}

fn details(fields: &Fields) -> Result<Vec<(&'static str, String)>, Refusal> {
    // The SDK could never read a profile with such a date again.
    let [day, month, high, low] = fields.number::<u32>("birthday").to_be_bytes();
    let date = Date::new(i16::from_be_bytes([high, low]), month.max(1) as i8, day.max(1) as i8);
    let is_date =
        date.is_ok_and(|date| (1900..2079).contains(&date.year())) && (day == 0 || month != 0);
    if fields.get("birthday").is_some_and(|it| it != "0") && !is_date {
        return Kind::Invalid.refuse("bad_body", "the birthday is no date");
    }
    let given = |name| fields.get(if name == "pmask" { "publicmask" } else { name });
    Ok(DETAILS
        .into_iter()
        .filter_map(|name| Some((name, cut(&given(name)?, MAX_DETAIL_BYTES))))
        .collect())
}
