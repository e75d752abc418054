//! What a message to the search port asks for.

use lobby_core::api::ProfileId;

use super::requests::{Client, Registration};
use crate::wire::presence::Fields;

/// The most namespaces or profiles that one request may name.
const MAX_NAMESPACES: usize = 16;
const MAX_PROFILES: usize = 1000;
/// A search by any of these finds nothing, since it would give out personal data.
const PERSONAL: [&str; 4] = ["email", "firstname", "lastname", "icquin"];

/// One message to the search port.
#[derive(PartialEq, derive_more::Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Search {
    /// Whether an account has this e-mail address.
    IsRegistered { email: String },
    /// The nicks of an account's profiles. A client that knows no namespaces breaks on a unique nick.
    Nicks {
        email: String,
        #[debug(skip)]
        password: Vec<u8>,
        knows_namespaces: bool,
    },
    /// Whether this is a profile's password.
    Check {
        nick: String,
        email: String,
        #[debug(skip)]
        password: Vec<u8>,
    },
    /// Makes a profile.
    Register(Registration),
    /// The profiles that have both names, of which one may be empty, in any of the namespaces.
    Profiles { nick: String, unique_nick: String, namespaces: Vec<i32> },
    /// Who has the profile as a buddy, of all or `among` some.
    Followers { profile: ProfileId, session_key: u32, among: Option<Vec<ProfileId>> },
    /// Unique nicks that are free, and like this one.
    Suggestions(String),
    /// The players who would take an invitation, of whom we name none.
    Players,
}

impl Search {
    /// Reads a message, unless it is none that this port knows.
    pub fn read(fields: &Fields) -> Option<(Client, Self)> {
        let client = Client::read(fields);
        let (nick, email) = (fields.text("nick"), fields.text("email"));
        let (unique_nick, password) =
            (fields.text("uniquenick"), fields.password().unwrap_or_default());
        let followers = |among| Self::Followers {
            profile: fields.number("profileid"),
            session_key: fields.number("sesskey"),
            among,
        };
        let search = match fields.command() {
            b"valid" => Self::IsRegistered { email },
            b"nicks" => Self::Nicks {
                email,
                password,
                knows_namespaces: fields.get("namespaceid").is_some(),
            },
            b"check" => Self::Check { nick, email, password },
            b"newuser" => Self::Register(Registration::read(fields)),
            b"search" => {
                let is_personal =
                    PERSONAL.iter().any(|name| !matches!(&*fields.text(name), "" | "0"));
                let is_later_page = fields.number::<u32>("skip") > 0;
                let namespaces =
                    Vec::from_iter((!is_personal && !is_later_page).then_some(client.namespace));
                Self::Profiles { nick, unique_nick, namespaces }
            }
            b"searchunique" => {
                let namespaces = numbers(&fields.text("namespaces"), ',', MAX_NAMESPACES);
                Self::Profiles { nick: String::new(), unique_nick, namespaces }
            }
            b"others" => followers(None),
            b"otherslist" => followers(Some(numbers(&fields.text("opids"), '|', MAX_PROFILES))),
            b"uniquesearch" => Self::Suggestions(fields.text("preferrednick")),
            b"pmatch" => Self::Players,
            _ => return None,
        };
        Some((client, search))
    }
}

fn numbers<T: std::str::FromStr>(list: &str, separator: char, most: usize) -> Vec<T> {
    list.split(separator).filter_map(|number| number.parse().ok()).take(most).collect()
}
