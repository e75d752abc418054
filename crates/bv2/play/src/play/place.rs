//! The game that a player is bound for: what to call it, and how to pass it on.

use bv2_babonet::Address;

use super::Link;
use crate::Destination;
use crate::settings::GAME_PORT;

/// A destination, with what its server has said about it.
#[derive(Debug)]
pub struct Place {
    pub(super) destination: Destination,
    name: String,
}

/// Splits the address of a game on a rejoin server's HTTP port: `ROOT/bv2/ID` or `ROOT/bv2/port/N`.
fn root_and_game(address: &str) -> Option<(&str, &str)> {
    address.rsplit_once("/bv2/").filter(|(root, _)| root.starts_with("ws"))
}

/// Returns what to call a game until its server has named it.
fn provisional_name(address: &str) -> String {
    match (Address::parse(address, GAME_PORT), root_and_game(address)) {
        (Ok(url), Some((_, id))) if !id.contains('/') => format!("{id} at {}", url.host()),
        (Ok(url), _) if url.is_url() => url.host().to_owned(),
        _ => address.to_owned(),
    }
}

impl Place {
    pub(super) fn new(destination: Destination, name: Option<String>) -> Self {
        let name = name.unwrap_or_else(|| match &destination {
            Destination::Server { address, .. } => provisional_name(address),
            Destination::Hosted { setup, .. } => setup.variables.game_name.to_string(),
        });
        Self { destination, name }
    }

    /// Returns the game's name, or the best stand-in until its server has given that.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the address of the page that leads into the game, if there is one.
    pub fn link(&self) -> Option<String> {
        let (root, id) = root_and_game(self.address()?).filter(|(_, id)| !id.contains('/'))?;
        let usual_port = if root.starts_with("wss") { ":443/" } else { ":80/" };
        let page = format!("http{}/play", root.strip_prefix("ws")?).replacen(usual_port, "/", 1);
        Some(format!("{page}?game={id}"))
    }

    pub(super) fn address(&self) -> Option<&str> {
        match &self.destination {
            Destination::Server { address, .. } => Some(address),
            Destination::Hosted { .. } => None,
        }
    }

    /// Returns the same game as a WebSocket's URL, unless it was given as one.
    pub(super) fn over_websocket(&self) -> Option<Destination> {
        let Destination::Server { address, password } = &self.destination else { return None };
        let address = Address::parse(address, GAME_PORT).ok().filter(|it| !it.is_url())?.url();
        Some(Destination::Server { address, password: password.clone() })
    }

    pub(super) fn give_password(&mut self, typed: String) {
        if let Destination::Server { password, .. } = &mut self.destination {
            *password = typed;
        }
    }

    /// Takes what the server has said since the last call.
    pub(super) fn learn(&mut self, link: &mut Link) {
        if let Some(name) = link.game_name.take().filter(|name| !name.trim().is_empty()) {
            self.name = name;
        }
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        // An ID leads to the game whatever port it restarts on.
        if let Some(id) =
            link.game_id.take().filter(|id| !id.is_empty() && id.chars().all(is_plain))
            && let Destination::Server { address, .. } = &mut self.destination
            && let Some((root, _)) = root_and_game(address)
        {
            *address = format!("{root}/bv2/{id}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_a_name_and_perhaps_a_link() {
        for (address, name, link) in [
            (
                "wss://example.org:443/bv2/ctf",
                "ctf at example.org",
                Some("https://example.org/play?game=ctf"),
            ),
            (
                "ws://[::1]:8080/babo/bv2/ctf",
                "ctf at ::1",
                Some("http://[::1]:8080/babo/play?game=ctf"),
            ),
            ("wss://example.org/bv2/port/3334", "example.org", None),
            ("example.org:3334", "example.org:3334", None),
        ] {
            let server = Destination::Server { address: address.into(), password: String::new() };
            let place = Place::new(server, None);
            assert_eq!((place.name(), place.link().as_deref()), (name, link));
        }
    }
}
