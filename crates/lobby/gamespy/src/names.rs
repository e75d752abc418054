//! The DNS names that games look up, and the lines of a hosts file that point them at us.

use std::fmt::Write;
use std::net::Ipv4Addr;

use crate::addresses::is_local;
use crate::games::{Game, Games};
use crate::wire::name_hash;

const DOMAIN: &str = ".gamespy.com";
/// Windows ignores the tenth name of a line. This many also keep a line readable.
const NAMES_PER_LINE: usize = 3;

/// Where a player finds this server.
#[derive(Debug, Clone, Copy)]
pub struct Addresses {
    /// The address for every name but `natneg2`.
    first: Ipv4Addr,
    /// The address for `natneg2`, if there is another. A symmetric NAT shows another port to it.
    second: Option<Ipv4Addr>,
}

impl Addresses {
    /// Those who reach us on our own network have no NAT to recognise, and need no `second` address.
    pub fn new(first: Ipv4Addr, second: Option<Ipv4Addr>) -> Self {
        Self { first, second: second.filter(|&second| is_local(second) == is_local(first)) }
    }

    /// Returns the address for a name, or `None` if it is neither GameSpy's nor one that a game needs.
    pub fn of(self, games: &Games, name: &str) -> Option<Ipv4Addr> {
        let name = name.strip_suffix('.').unwrap_or(name).to_ascii_lowercase();
        let is_ours =
            name.ends_with(DOMAIN) || games.iter().any(|game| game.other_names.contains(&name));
        is_ours.then(|| self.of_known(&name))
    }

    fn of_known(self, name: &str) -> Ipv4Addr {
        let service = name.strip_suffix(DOMAIN).and_then(|rest| rest.rsplit('.').next());
        self.second.filter(|_| service == Some("natneg2")).unwrap_or(self.first)
    }

    /// Writes the lines of a hosts file for a game, and for its automatch if it has one.
    pub fn hosts_file(self, games: &Games, game: &Game) -> String {
        let automatch = games.named(format!("{}am", game.name).as_bytes()).map(|id| &games[id]);
        let mut services = Vec::new();
        for name in [game].into_iter().chain(automatch).map(|game| game.name.to_ascii_lowercase()) {
            let list = format!("ms{}", list_server_number(&name));
            let own = ["available", "master", &list, "natneg1", "natneg2", "natneg3"];
            services.extend(own.map(|service| format!("{name}.{service}")));
        }
        services.extend(["natneg1", "natneg2", "natneg3", "master", "master0"].map(String::from));
        services.push(format!("{}.gamestats", game.name.to_ascii_lowercase()));
        services.extend(["gamestats", "gpcm", "gpsp", "peerchat", "key", "motd"].map(String::from));
        let names = services.into_iter().map(|service| service + DOMAIN);
        let mut names: Vec<_> = names.chain(game.other_names.iter().cloned()).collect();
        names.sort_by_key(|name| self.of_known(name) != self.first);

        let mut text = format!("# {}\n", game.title);
        let groups = names.chunk_by(|one, other| self.of_known(one) == self.of_known(other));
        for line in groups.flat_map(|group| group.chunks(NAMES_PER_LINE)) {
            let _ = writeln!(text, "{}  {}", self.of_known(&line[0]), line.join(" "));
        }
        text
    }
}

/// Returns the `N` of `<game>.ms<N>.gamespy.com`, where a game's list is.
pub fn list_server_number(game: &str) -> u32 {
    name_hash(game.to_ascii_lowercase().as_bytes()) % 20
}
