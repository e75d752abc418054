//! What the player asks for, by a button or a line of the console.

use bv2_game::command::SYNTAX;
use bv2_wire::{Secret, Text};

use crate::letters::in_game_letters;
use crate::settings::NAME_LENGTH;

#[derive(Debug, PartialEq)]
pub enum PlayerCommand {
    Help,
    Clear,
    Options,
    Connect {
        address: String,
        password: String,
    },
    /// Tries the same game again with this password.
    Password(String),
    Reconnect,
    Disconnect,
    /// Leaves the game, and the client too.
    Exit,
    Name(Text),
    Game(GameCommand),
}

/// A command that needs a connection.
#[derive(Debug, PartialEq)]
pub enum GameCommand {
    Say {
        words: Text,
        to_team: bool,
    },
    Vote(Text),
    /// Logs in as an admin with these digests, or logs out if they are empty.
    LogIn {
        user: Secret,
        password: Secret,
    },
    ListMaps {
        all: bool,
    },
    /// A command of the server's, from its host or an admin.
    Command(Text),
}

const HELP: [(&str, &str); 12] = [
    ("help", "Lists the commands"),
    ("clear", "Empties the console"),
    ("connect <address> [port] [password]", "Joins another game"),
    ("reconnect", "Joins this game again, or restarts the one that you host"),
    ("disconnect", "Leaves the game"),
    ("name <name>", "Changes your name; ^1 to ^9 are colours"),
    ("say <text>", "Speaks to everybody"),
    ("sayteam <text>", "Speaks to your team"),
    ("vote <command>", "Calls a vote, as in: vote changemap"),
    ("maplist", "Lists the rotation; maplistall lists every map"),
    ("admin [<user> <password>]", "Logs in as the server's admin, or out"),
    ("- <command>", "Runs a server's command as its admin; try: - help"),
];

/// The server's words that mean something else here, or need a dedicated server.
const NOT_FOR_HOSTS: [&str; 9] =
    ["help", "?", "execute", "disconnect", "restart", "quit", "record", "maplist", "maplistall"];

pub fn help(is_host: bool) -> impl Iterator<Item = String> {
    let hosts = SYNTAX.iter().filter(move |it| is_host && !NOT_FOR_HOSTS.contains(&it.word));
    let hosts = hosts.map(|it| (format!("{} {}", it.word, it.arguments), it.help));
    // The player's own come last, where they stay in view.
    let all = hosts.chain(HELP.map(|(usage, help)| (usage.to_owned(), help)));
    all.map(|(usage, help)| format!("\x09{}\t\x07{help}", usage.trim_end()))
}

/// Returns whether a line may hold a password. Such a line is neither shown again nor kept in the
/// history.
pub fn has_secret(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    match line.trim_start_matches(['-', ' ']).split_whitespace().collect::<Vec<_>>()[..] {
        ["admin", _, ..] | ["set", "sv_password" | "zsv_adminuser" | "zsv_adminpass", ..] => true,
        ["connect", _, port] => port.parse::<u16>().is_err(),
        ["connect", _, _, ..] => true,
        _ => false,
    }
}

fn digest(word: &str) -> Secret {
    bv2_game::login_digest(&Text::from_markup(word)).as_str().into()
}

impl PlayerCommand {
    /// Reads a console line. The error says how to put it right.
    pub fn parse(line: &str) -> Result<Self, String> {
        use GameCommand::*;

        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let (word, text) = (word.to_ascii_lowercase(), Text::from_markup(rest.trim()));
        let words = Text::from_markup(&in_game_letters(rest.trim()));
        Ok(match (word.as_str(), &rest.split_whitespace().collect::<Vec<_>>()[..]) {
            ("help" | "?", _) => Self::Help,
            ("clear", _) => Self::Clear,
            ("disconnect" | "quit", _) => Self::Disconnect,
            ("reconnect" | "restart", _) => Self::Reconnect,
            ("connect", [host, port, password @ ..]) if port.parse::<u16>().is_ok() => {
                Self::Connect { address: format!("{host}:{port}"), password: password.join(" ") }
            }
            ("connect", [address, password @ ..]) => {
                Self::Connect { address: (*address).to_owned(), password: password.join(" ") }
            }
            ("name", [_, ..]) => Self::Name(words.cut(NAME_LENGTH)),
            ("say" | "sayteam", [_, ..]) => Self::Game(Say { words, to_team: word != "say" }),
            ("vote", [_, ..]) => Self::Game(Vote(text)),
            ("admin", []) => Self::Game(LogIn { user: "".into(), password: "".into() }),
            ("admin", [user, password]) => {
                Self::Game(LogIn { user: digest(user), password: digest(password) })
            }
            ("maplist" | "maplistall", _) => Self::Game(ListMaps { all: word != "maplist" }),
            ("-", [_, ..]) => Self::Game(Command(text)),
            _ => match HELP.iter().find(|(usage, _)| usage.split(' ').next() == Some(&word)) {
                Some((usage, _)) => return Err(format!("use: {usage}")),
                None => Self::Game(Command(Text::from_markup(line.trim()))),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connect_takes_the_originals_form_and_an_address_with_its_port() {
        let expected =
            PlayerCommand::Connect { address: "localhost:3334".into(), password: "open".into() };
        assert_eq!(PlayerCommand::parse("connect localhost 3334 open").as_ref(), Ok(&expected));
        assert_eq!(PlayerCommand::parse(" CONNECT localhost:3334 open"), Ok(expected));
        assert_eq!(
            PlayerCommand::parse("connect"),
            Err("use: connect <address> [port] [password]".into())
        );
    }

    #[test]
    fn lines_with_passwords_are_known() {
        let secret = ["admin ada x", "connect here x", "connect here 1 2", "- SET sv_password x"];
        assert!(secret.into_iter().all(has_secret));
        assert!(!["admin", "connect here 3333", "say admin x"].into_iter().any(has_secret));
    }
}
