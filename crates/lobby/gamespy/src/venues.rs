//! Where in the lobby service a game's players meet.

use std::sync::Arc;

use lobby_core::api::LobbyId;
use lobby_core::dialect::Dialect;
use lobby_core::title::Title;

use crate::games::{GameId, Games, Lobbies};

/// The id of the title that games share if they have none of their own.
pub const SHARED_TITLE: &str = "gamespy";

/// Returns the rules of the title that games share.
pub fn shared_title() -> Title {
    Title::parse(include_str!("venues.toml"), &[]).expect("the built-in title is valid")
}

/// A title, or one game's part of the shared title.
#[derive(Debug, Clone)]
pub struct Venue {
    /// The title's rules, as this node has read them.
    pub title: Arc<Title>,
    /// The conventions of the title's games.
    pub dialect: &'static dyn Dialect,
    /// The game's name in the shared title. It is empty in any other, and while the game is not known.
    pub scope: String,
}

impl Venue {
    /// Tells whether this is a part of the shared title.
    pub fn is_shared(&self) -> bool {
        self.title.id == SHARED_TITLE
    }
}

impl PartialEq for Venue {
    fn eq(&self, other: &Self) -> bool {
        (&self.title.id, &self.scope) == (&other.title.id, &other.scope)
    }
}

/// Finds a venue by whatever a client names.
#[derive(Debug)]
pub struct Venues {
    games: Arc<Games>,
    titles: Vec<Venue>,
}

impl Venues {
    /// The `titles` include the shared one, and each that a game has the lobbies of.
    pub fn new(
        games: Arc<Games>,
        titles: impl IntoIterator<Item = (Title, &'static dyn Dialect)>,
    ) -> Self {
        let venue =
            |(title, dialect)| Venue { title: Arc::new(title), dialect, scope: String::new() };
        Self { games, titles: titles.into_iter().map(venue).collect() }
    }

    /// Returns where those wait who have named no game, such as IRC clients.
    pub fn of_nobody(&self) -> Venue {
        self.of_title(SHARED_TITLE).expect("the shared title is served")
    }

    /// Returns the venue of a known game.
    pub fn of_game(&self, id: GameId) -> Venue {
        let game = &self.games[id];
        let own = match &game.lobbies {
            Lobbies::OfTitle(title) => self.of_title(title),
            Lobbies::Own(_) => None,
        };
        own.unwrap_or_else(|| Venue { scope: game.name.to_ascii_lowercase(), ..self.of_nobody() })
    }

    /// Finds a venue by a game's name, or by the id of a title that a game has the lobbies of.
    pub fn named(&self, name: &str) -> Option<Venue> {
        let game = self.games.named(name.as_bytes()).map(|game| self.of_game(game));
        game.or_else(|| self.played().find(|it| it.title.id.eq_ignore_ascii_case(name)).cloned())
    }

    /// Finds the first title that has this lobby.
    pub fn of_lobby(&self, id: LobbyId) -> Option<Venue> {
        self.played().find(|it| it.title.lobbies.iter().any(|lobby| lobby.id == id)).cloned()
    }

    /// Returns the venue of a login, which may name a product, a game or both. In the shared title,
    /// two are in one game if they have the same product.
    pub fn of_login(&self, product: i32, game: &str) -> Venue {
        let by_product = self.games.of_product(product);
        let by_name = self.games.named(game.as_bytes());
        let known = if product == 0 { by_name.or(by_product) } else { by_product.or(by_name) };
        let venue = known.map_or_else(|| self.of_nobody(), |game| self.of_game(game));
        match venue.is_shared() && product != 0 {
            true => Venue { scope: format!("product {product}"), ..venue },
            false => venue,
        }
    }

    fn of_title(&self, id: &str) -> Option<Venue> {
        self.titles.iter().find(|it| it.title.id == id).cloned()
    }

    /// A title that only ported games play stays closed to clients that need no port to get in.
    fn played(&self) -> impl Iterator<Item = &Venue> {
        let has_it =
            |lobbies: &Lobbies, title: &str| matches!(lobbies, Lobbies::OfTitle(id) if id == title);
        self.titles
            .iter()
            .filter(move |it| self.games.iter().any(|game| has_it(&game.lobbies, &it.title.id)))
    }
}
