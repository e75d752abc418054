//! One receiver: where it is, and what it wants to hear.

use std::collections::BTreeSet;

use jiff::Timestamp;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::signature::Secret;
use crate::{Error, Event, EventKind, Result};

pub(crate) const MAX_URL_BYTES: usize = 2000;
const DISCORD_DOMAINS: [&str; 2] = ["discord.com", "discordapp.com"];

/// How events are written for a receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, ToSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = WebhookFormat)]
pub enum Format {
    /// It is for programs, and signed.
    Json,
    /// It is a message for a Discord channel.
    Discord,
}

/// What an owner chooses for a webhook.
#[derive(Clone, derive_more::Debug, Serialize, Deserialize)]
pub struct Subscription {
    /// Where events are posted. It is a secret, since whoever knows Discord's can post there.
    #[debug(skip)]
    pub url: String,
    /// How they are written.
    pub format: Format,
    /// Which are sent.
    pub events: BTreeSet<EventKind>,
    /// Whether private games' events are sent too.
    pub private_games: bool,
    /// Whether the starts and results of everyday play are left out.
    pub set_up_only: bool,
    /// The server's address, with which links to its pages start.
    pub site: String,
}

/// A stored webhook.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Webhook {
    /// What the API and the log call it.
    pub id: String,
    /// What its owner chose.
    pub subscription: Subscription,
    /// The scheme, host and port of its URL, which are safe to show.
    pub origin: String,
    /// When it was made.
    pub created_at: i64,
    /// The latest try, by any node.
    pub last_delivery: Option<Delivery>,
    pub(crate) secret: Secret,
}

/// How one try to deliver an event went.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Delivery {
    /// When it ended.
    pub at: i64,
    /// What was sent.
    pub event: EventKind,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

impl Webhook {
    pub(crate) fn new(mut subscription: Subscription) -> Result<Self> {
        let url = web_url("URL", &subscription.url)?;
        let is_discord = url.domain().is_some_and(|host| {
            let is_under = |domain| format!(".{host}").ends_with(&format!(".{domain}"));
            DISCORD_DOMAINS.into_iter().any(is_under)
        });
        if is_discord && (subscription.format, url.scheme()) != (Format::Discord, "https") {
            return Err(Error::NotForDiscord);
        }
        let site = web_url("address for links", &subscription.site)?;
        if site.as_str() != site.origin().ascii_serialization() + site.path() {
            return Err(Error::NotASite);
        }
        if subscription.events.is_empty() {
            return Err(Error::NoEvents);
        }
        if subscription.events.contains(&EventKind::Test) {
            return Err(Error::TestChosen);
        }
        subscription.url = url.to_string();
        subscription.site = site.as_str().trim_end_matches('/').to_owned();
        Ok(Self {
            id: store::secrets::new_id(),
            subscription,
            origin: url.origin().ascii_serialization(),
            created_at: Timestamp::now().as_second(),
            last_delivery: None,
            secret: Secret::generate(),
        })
    }

    /// The key with which the receiver checks signatures. Discord checks none.
    pub fn secret(&self) -> Option<String> {
        (self.subscription.format == Format::Json).then(|| self.secret.reveal())
    }

    pub(crate) fn wants(&self, event: &Event) -> bool {
        let Subscription { events, private_games, set_up_only, .. } = &self.subscription;
        events.contains(&event.kind)
            && (*private_games || !event.is_private)
            && !(*set_up_only && event.is_everyday)
    }
}

fn web_url(what: &'static str, typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https");
    // The parser would quietly drop a line break, and encode a space.
    let url = Url::parse(typed).ok().filter(|_| !typed.contains(char::is_whitespace));
    match url.filter(is_web).ok_or(Error::NotAUrl(what))? {
        url if url.as_str().len() > MAX_URL_BYTES => Err(Error::LongUrl(what)),
        url => Ok(url),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discords_url_is_refused_with_a_format_or_a_scheme_that_it_would_not_take() {
        let check = |url: &str, format| {
            let (events, site) = ([EventKind::Trouble].into(), "http://localhost".into());
            Webhook::new(Subscription {
                url: url.into(),
                format,
                events,
                private_games: false,
                set_up_only: false,
                site,
            })
        };
        for (url, format) in [
            ("https://Discord.com/api/webhooks/1/a", Format::Json),
            ("http://ptb.discord.com/api/webhooks/1/a", Format::Discord),
        ] {
            assert!(matches!(check(url, format), Err(Error::NotForDiscord)), "{url}");
        }
        let pasted = check(" https://discord.com/api/webhooks/1/a\r\n", Format::Discord).unwrap();
        assert_eq!(pasted.origin, "https://discord.com");
    }
}
