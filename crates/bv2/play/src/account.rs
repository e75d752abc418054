//! The player's profile on a rejoin server, with which they own their name in its games.
//!
//! A browser is signed in by a cookie of the page's own server. The desktop client keeps a token in
//! `account.toml`, and never the password.

use std::rc::Rc;

use port_files::Files;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::web::{Answer, Exchange, Request, Site, Web};

const FILE: &str = "account.toml";
const MOST_ANSWER_BYTES: usize = 1 << 16;
const UNAUTHORIZED: u16 = 401;

/// The file's contents, and also the part of a server's answer that says who the player is.
#[derive(derive_more::Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Identity {
    site: String,
    name: Option<String>,
    #[debug(skip)]
    token: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    AskWho,
    SignIn,
    SignOut,
}

/// What a player types to sign in.
#[derive(derive_more::Debug, Default)]
pub struct Credentials {
    pub site: String,
    pub login: String,
    #[debug(skip)]
    pub password: String,
    /// The name that a profile claims if it owns none yet.
    pub name: String,
}

/// Who is signed in, and the request that may change that.
#[derive(derive_more::Debug)]
pub struct Account {
    web: Rc<dyn Web>,
    site: Option<Site>,
    /// Whether the site is the one that the game came from, whose cookie the browser keeps.
    is_page: bool,
    name: Option<String>,
    #[debug(skip)]
    token: Option<String>,
    pending: Option<(Purpose, Box<dyn Exchange>)>,
    /// Why the last thing that the player asked for failed.
    pub problem: Option<String>,
}

impl Account {
    /// Starts as the last run ended, or on a `page` by asking its server who is there.
    pub fn open(web: Rc<dyn Web>, page: Option<Site>, files: &mut Files) -> Self {
        let is_page = page.is_some();
        let file = files.read(FILE).ok().filter(|_| !is_page);
        let kept: Identity = file.and_then(|it| toml::from_slice(&it).ok()).unwrap_or_default();
        let site = page.or_else(|| Site::parse(&kept.site).ok());
        let (name, token) = (kept.name.filter(|_| site.is_some()), kept.token);
        let mut account = Self { web, site, is_page, name, token, pending: None, problem: None };
        if is_page {
            account.refresh();
        }
        account
    }

    /// Returns the name that the player owns, while they are signed in.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn site(&self) -> Option<&Site> {
        self.site.as_ref()
    }

    /// Returns whether the player says which server to sign in to.
    pub fn needs_address(&self) -> bool {
        !self.is_page
    }

    /// Returns whether something that the player asked for is under way.
    pub fn is_busy(&self) -> bool {
        self.pending.as_ref().is_some_and(|(purpose, _)| *purpose != Purpose::AskWho)
    }

    /// Returns whether the player is signed in to the server of this game.
    pub fn holds_at(&self, game: &str) -> bool {
        self.name.is_some() && self.site.as_ref().is_some_and(|site| site.hosts(game))
    }

    /// Asks who is signed in, which another tab or the passing of time may have changed.
    pub fn refresh(&mut self) {
        if self.pending.is_none() && (self.is_page || self.name.is_some()) {
            self.begin(Purpose::AskWho, "me", None);
        }
    }

    /// Signs in, to a profile that `is_new` or to one that exists.
    pub fn sign_in(&mut self, credentials: &Credentials, is_new: bool) {
        let Credentials { site, login, password, name } = credentials;
        self.problem = if self.is_page { None } else { self.turn_to(site).err() };
        if self.problem.is_some() {
            return;
        }
        let mut body = json!({ "login": login.trim(), "password": password });
        if !name.trim().is_empty() {
            body["name"] = name.trim().into();
        }
        self.begin(Purpose::SignIn, if is_new { "profiles" } else { "sign-in" }, Some(body));
    }

    fn turn_to(&mut self, typed: &str) -> Result<(), String> {
        let site = Site::parse(typed)?;
        if !site.is_safe_for_passwords() {
            return Err("a password goes over http:// only to a private IP address; \
                use the server's https:// address"
                .into());
        }
        (self.site, self.name, self.token) = (Some(site), None, None);
        Ok(())
    }

    pub fn sign_out(&mut self, files: &mut Files) {
        self.problem = None;
        self.begin(Purpose::SignOut, "sign-out", Some(json!({})));
        // A token can be forgotten without the server, but only the server can clear its cookie.
        if !self.is_page {
            self.keep(Identity::default(), files);
        }
    }

    /// Asks for a one-time code, whose answer is for [`Self::read_code`].
    pub fn ask_for_code(&self) -> Option<Box<dyn Exchange>> {
        self.send("code", Some(json!({})))
    }

    pub fn read_code(&mut self, answer: Answer, files: &mut Files) -> Result<String, String> {
        #[derive(Deserialize)]
        struct Issued {
            code: String,
        }

        if answer.status == UNAUTHORIZED {
            self.keep(Identity::default(), files);
            return Err("your sign-in has ended; sign in again under Profile".into());
        }
        answer.json().map(|Issued { code }| code)
    }

    /// Takes the server's answer, if it has come.
    pub fn poll(&mut self, files: &mut Files) {
        let Some((purpose, exchange)) = &mut self.pending else { return };
        let (purpose, Some(answer)) = (*purpose, exchange.poll()) else { return };
        self.pending = None;
        let identity = answer.and_then(|answer| match purpose {
            Purpose::AskWho => {
                answer.json().map(|who| Identity { token: self.token.clone(), ..who })
            }
            Purpose::SignIn => answer.json(),
            Purpose::SignOut => answer.accepted().map(|_| Identity::default()),
        });
        match identity {
            Ok(identity) => self.keep(identity, files),
            Err(_) if purpose == Purpose::AskWho => {}
            Err(why) => self.problem = Some(why),
        }
    }

    fn keep(&mut self, Identity { name, token, .. }: Identity, files: &mut Files) {
        let token = token.filter(|_| name.is_some() && !self.is_page);
        (self.name, self.token) = (name.clone(), token.clone());
        if let Some(site) = self.site.as_ref().filter(|_| !self.is_page) {
            let file = toml::to_string(&Identity { site: site.to_string(), name, token });
            if let Err(why) = files.write(FILE, file.expect("it is all text").as_bytes()) {
                self.problem = Some(format!("{FILE} could not be saved: {why}"));
            }
        }
    }

    fn begin(&mut self, purpose: Purpose, route: &str, body: Option<Value>) {
        self.pending = self.send(route, body).map(|exchange| (purpose, exchange));
    }

    fn send(&self, route: &str, body: Option<Value>) -> Option<Box<dyn Exchange>> {
        Some(self.web.send(Request {
            url: format!("{}api/{route}", self.site.as_ref()?),
            json: body.map(|body| body.to_string()),
            token: self.token.clone(),
            most_bytes: MOST_ANSWER_BYTES,
        }))
    }
}
