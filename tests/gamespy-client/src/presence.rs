//! The clients of presence and search.

use std::io::Write;
use std::net::TcpStream;

use anyhow::{Context, Result, bail, ensure};
use lobby_gamespy::wire::presence::{decode, encode, hide_password, login_digest};

use crate::{Way, cut_at, read_some, value};

const CHALLENGE: &str = "p8NXYDEyS0iHAbhfrQGpdsP5DcEjJ5Yy";

/// What a game knows of its player's profile.
#[derive(Debug, Clone)]
pub struct Account {
    /// The profile's nick.
    pub nick: String,
    /// The account's address.
    pub email: String,
    /// The account's password.
    pub password: String,
    /// The pairs by which the game names itself. With none but a product, it is one from before 2004.
    pub game: String,
}

impl Account {
    /// Makes up a player of `gmtest`, with the SDK of 2008.
    pub fn of(name: &str) -> Self {
        let game = r"\productid\0\gamename\gmtest\namespaceid\1\sdkrevision\11".into();
        Self {
            nick: name.into(),
            email: format!("{name}@example.org"),
            password: format!("{name}-900"),
            game,
        }
    }

    /// Makes up a player of Tony Hawk's Underground.
    pub fn skater(name: &str) -> Self {
        Self { nick: "proskater".into(), game: r"\productid\10160".into(), ..Self::of(name) }
    }

    /// Writes the pairs that name the profile and give its password.
    pub fn credentials(&self) -> String {
        let Self { nick, email, password, game } = self;
        let password = match game.contains("gamename") {
            true => format!(r"\passenc\{}", hide_password(&encode(password))),
            false => format!(r"\password\{password}"),
        };
        format!(r"\email\{email}\nick\{nick}{password}{game}")
    }
}

/// A connection to presence on port 29900.
#[derive(Debug)]
pub struct Presence {
    /// The profile's id, once it has logged in.
    pub profile: u32,
    /// The session's key, likewise.
    pub session_key: u32,
    /// The connection itself.
    pub stream: TcpStream,
    unread: Vec<u8>,
    challenge: String,
}

impl Presence {
    /// Connects, and reads the server's challenge.
    pub fn connect(way: impl Into<Way>) -> Result<Self> {
        let stream = way.into().connect(29900)?;
        let mut this = Self {
            profile: 0,
            session_key: 0,
            stream,
            unread: Vec::new(),
            challenge: String::new(),
        };
        this.challenge = value(&this.message()?, '\\', "challenge").context("no challenge")?.into();
        Ok(this)
    }

    /// Makes a profile, and logs in to it. A refusal's error is the server's message.
    pub fn register(way: impl Into<Way>, account: &Account) -> Result<Self> {
        let mut this = Self::connect(way)?;
        this.send(&format!(r"\newuser\{}\id\1", account.credentials()))?;
        let answer = this.message()?;
        ensure!(answer.starts_with(r"\nur\"), "{answer}");
        this.prove(account, "user", &format!("{}@{}", account.nick, account.email))
    }

    /// Logs in to a profile that exists.
    pub fn log_in(way: impl Into<Way>, account: &Account) -> Result<Self> {
        Self::connect(way)?.prove(account, "user", &format!("{}@{}", account.nick, account.email))
    }

    /// Logs in, naming the profile as `who` in this `field`, and checks the server's proof.
    pub fn prove(mut self, account: &Account, field: &str, who: &str) -> Result<Self> {
        let partner = value(&account.game, '\\', "partnerid").map_or(Ok(0), str::parse)?;
        let (ours, theirs) = (CHALLENGE.as_bytes(), self.challenge.as_bytes());
        let [response, proof] = [[ours, theirs], [theirs, ours]].map(|challenges| {
            login_digest(&encode(&account.password), partner, &encode(who), challenges)
        });
        self.send(&format!(
            r"\login\\challenge\{CHALLENGE}\{field}\{who}\response\{response}{}\id\1",
            account.game
        ))?;
        let answer = self.message()?;
        let field = |name| value(&answer, '\\', name).with_context(|| answer.clone());
        ensure!(field("id")? == "1" && field("proof")? == proof, "{answer}");
        (self.profile, self.session_key) =
            (field("profileid")?.parse()?, field("sesskey")?.parse()?);
        Ok(self)
    }

    /// Sends a message, and ends it.
    pub fn send(&mut self, message: &str) -> Result<()> {
        Ok(self.stream.write_all(&encode(&format!(r"{message}\final\")))?)
    }

    /// Returns the next message that is no keep-alive.
    pub fn message(&mut self) -> Result<String> {
        loop {
            match cut_at(&mut self.unread, br"\final\").map(|it| decode(&it)) {
                Some(message) if message == r"\ka\" => {}
                Some(message) => return check(&message).map(|()| message),
                None => self.unread.extend(read_some(&self.stream)?),
            }
        }
    }

    /// Skips to the first message that holds the `text`.
    pub fn until(&mut self, text: &str) -> Result<String> {
        let mut skipped = Vec::new();
        loop {
            match self.message().with_context(|| format!("no {text} came, only {skipped:?}"))? {
                message if message.contains(text) => return Ok(message),
                message => skipped.push(message),
            }
        }
    }

    /// Sends a request, and returns all that the server has sent until it was through with that.
    pub fn exchange(&mut self, request: &str) -> Result<Vec<String>> {
        const LAST: &str = r"\rc\1\id\9999";
        self.send(request)?;
        self.send(r"\registercdkey\\id\9999")?;
        let is_last = |message: &Result<String>| message.as_ref().is_ok_and(|it| it == LAST);
        std::iter::repeat_with(|| self.message()).take_while(|it| !is_last(it)).collect()
    }
}

/// Puts one question to search on port 29901, and returns the answer.
pub fn search(way: impl Into<Way>, request: &str) -> Result<String> {
    let (mut stream, mut unread) = (way.into().connect(29901)?, Vec::new());
    stream.write_all(&encode(&format!(r"{request}\final\")))?;
    loop {
        match cut_at(&mut unread, br"\final\") {
            Some(answer) => return Ok(decode(&answer)),
            None => unread.extend(read_some(&stream)?),
        }
    }
}

/// Fails on a message that would disconnect the SDK, or that it would take for another.
pub fn check(message: &str) -> Result<()> {
    ensure!(
        message.starts_with('\\') && !message.contains(|it: char| it.is_ascii_control()),
        "garbled: {message:?}"
    );
    let Some(kind) = message.strip_prefix(r"\bm\").and_then(|rest| rest.split('\\').next()) else {
        return Ok(());
    };
    let Some(text) = value(message, '\\', "msg").filter(|_| !message.contains(r"\id\")) else {
        bail!("not a message to the SDK: {message}");
    };
    let is_sound = match kind {
        "2" => text.split_once("|signed|").is_some_and(|(_, signature)| signature.len() == 32),
        "100" => {
            let (parts, location) = (Vec::from_iter(text.split('|')), value(text, '|', "ls"));
            parts.len() == 11 && location == Some(parts[6]) && text.ends_with("|ip|0|p|0")
        }
        "101" => text.split('|').count() == 5,
        other => ["1", "4", "5", "6", "102", "103"].contains(&other),
    };
    ensure!(is_sound, "this would mislead the SDK: {message}");
    Ok(())
}
