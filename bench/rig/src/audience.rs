//! A lobby title that is made for a number of players.

/// The most players in one of its lobbies.
pub const LOBBY_SIZE: usize = 80;

/// Players fill one lobby after another. Both count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Audience {
    /// In all lobbies together.
    pub players: usize,
    /// Up to [`LOBBY_SIZE`].
    pub lobby_size: usize,
}

impl Audience {
    /// In full lobbies.
    pub fn of(players: usize) -> Self {
        Self { players, lobby_size: LOBBY_SIZE }
    }

    /// How many lobbies they take.
    pub fn lobbies(self) -> usize {
        self.players.div_ceil(self.lobby_size)
    }

    /// How many are in one of them.
    pub fn players_in(self, lobby: usize) -> usize {
        self.lobby_size.min(self.players - lobby * self.lobby_size)
    }

    /// A poll for each player, and a speaker for each lobby.
    pub fn connections(self) -> usize {
        self.players + self.lobbies()
    }

    /// The title `bench`, whose limits refuse no chat.
    pub fn title(self) -> String {
        let mut title = "id = 'bench'\nname = 'Benchmark'\n".to_owned();
        title += "[chat]\nburst = 100_000\nper_minute = 6_000_000\n";
        for id in 1..=self.lobbies() {
            title += &format!("[[lobbies]]\nid = {id}\nname = 'Lobby {id}'\n");
            title += &format!("max_players = {LOBBY_SIZE}\nmax_games = 20\n");
        }
        title
    }
}
