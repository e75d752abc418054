//! A lobby title that is made for a number of players.

/// The most players in one of its lobbies.
pub const LOBBY_SIZE: usize = 80;

/// Players fill one lobby after another. Both count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Audience {
    /// How many players there are in all lobbies together.
    pub players: usize,
    /// How many players share a lobby, up to [`LOBBY_SIZE`].
    pub lobby_size: usize,
}

impl Audience {
    /// Makes an audience that sits in full lobbies.
    pub fn of(players: usize) -> Self {
        Self { players, lobby_size: LOBBY_SIZE }
    }

    /// Counts the lobbies that the players take.
    pub fn lobbies(self) -> usize {
        self.players.div_ceil(self.lobby_size)
    }

    /// Counts the players in one lobby.
    pub fn players_in(self, lobby: usize) -> usize {
        self.lobby_size.min(self.players - lobby * self.lobby_size)
    }

    /// Counts the connections: a poll for each player, and a speaker for each lobby.
    pub fn connections(self) -> usize {
        self.players + self.lobbies()
    }

    /// Writes the title `bench`, whose limits refuse no chat.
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
