//! One stay in one game: the connection, with the player's hands and eyes.

mod frame;

use bv2_game::{Command, Countdown, Variables};
use bv2_player::{Client, Loadout, Profile};
use bv2_wire::{ClientMessage, Look, Primary, Secondary, ServerMessage, TeamChoice, Text};

use super::camera::Camera;
use super::chat::Chat;
use super::command::GameCommand;
use super::console::Console;
use super::hud::Instruments;
use super::input::Input;
use super::menu::Menu;
use super::news::News;
use super::proof::Proof;
use super::respawn::Respawn;
use super::thumbs::Thumbs;
use super::vote::{ANSWER_SECONDS, Voting};
use super::{Failure, HostedGame, Link, Place};
use crate::Destination;
use crate::screen::Context;
use crate::settings::{GAME_PORT, Settings};
use crate::stage::Stage;
use crate::ui::SCREEN;

#[derive(Debug)]
pub struct Visit {
    pub link: Link,
    hosted: Option<HostedGame>,
    /// Whether to ask for a team as soon as the map has come.
    joins_at_once: bool,
    /// Whether the player last asked for a team. A server benches one who lags before it drops them.
    pub wants_to_play: bool,
    proof: Proof,
    stage: Stage,
    input: Input,
    thumbs: Thumbs,
    camera: Camera,
    respawn: Respawn,
    news: News,
    instruments: Instruments,
    voting: Voting,
    chat: Chat,
    menu: Option<Menu>,
    /// Until then an offline game runs on, so that its bots arrive.
    has_left_the_menu: bool,
    /// The name and look that the server has been told.
    appearance: (Text, Look),
    is_admin: bool,
    /// The wait for an answer to a change of team, which a server refuses by saying nothing.
    team_wait: Option<Countdown>,
    login_wait: Option<Countdown>,
    /// Whether the player asked for the list of maps. The menu asks too, and its answer does not
    /// belong on the console.
    prints_maps: bool,
}

pub fn loadout(settings: &Settings, variables: &Variables) -> Loadout {
    let primary = Primary::from_code(settings.primary as i8).unwrap_or_default();
    let secondary = Secondary::from_code(settings.secondary as i8).unwrap_or_default();
    Loadout {
        primary: variables.usable_primary(primary),
        secondary: variables.usable_secondary(secondary),
    }
}

impl Visit {
    pub fn begin(
        context: &mut Context,
        destination: &Destination,
        joins_at_once: bool,
    ) -> Result<Self, Failure> {
        let Context { settings, network, dice, .. } = context;
        let (hosted, wire, password) = match destination {
            Destination::Server { address, password } => {
                let password = Text::from_markup(password);
                (None, network.connect(address, GAME_PORT), password)
            }
            Destination::Hosted { setup, maps, port } => {
                let (game, wire) =
                    HostedGame::start(network, setup, maps.clone(), *port, dice.seed())?;
                let password = game.session().variables().password.clone();
                (Some(game), wire, password)
            }
        };
        let (name, look) = (settings.player_name(), settings.look());
        let profile = Profile { name: name.clone(), look, password: password.into() };
        Ok(Self {
            link: Link::new(wire, profile, dice.seed()),
            hosted,
            joins_at_once,
            wants_to_play: false,
            proof: Proof::default(),
            stage: Stage::new(dice.seed()),
            input: Input::default(),
            thumbs: Thumbs::default(),
            camera: Camera::default(),
            respawn: Respawn::default(),
            news: News::default(),
            instruments: Instruments::default(),
            voting: Voting::default(),
            chat: Chat::default(),
            menu: (!joins_at_once).then(Menu::default),
            has_left_the_menu: false,
            appearance: (name, look),
            is_admin: false,
            team_wait: None,
            login_wait: None,
            prints_maps: false,
        })
    }

    pub fn is_host(&self) -> bool {
        self.hosted.is_some()
    }

    pub fn is_typing(&self) -> bool {
        self.chat.is_open() || self.menu.as_ref().is_some_and(Menu::is_typing)
    }

    /// Returns whether time stands still, which it does in a game of the player's own while they
    /// are in a menu or the window is hidden.
    fn is_paused(&self) -> bool {
        self.hosted.as_ref().is_some_and(HostedGame::is_private)
            && self.link.client.is_in_game()
            && (self.menu.is_some() && self.has_left_the_menu || self.input.is_stale())
    }

    fn join(&mut self, team: TeamChoice) {
        self.link.client.choose_team(team);
        self.wants_to_play = team != TeamChoice::Spectator;
        self.respawn.is_wanted = self.wants_to_play;
        self.team_wait = self.respawn.is_wanted.then_some(Countdown(ANSWER_SECONDS));
    }

    pub fn close(&mut self, context: &mut Context) {
        self.stage.close(&mut context.gl);
        context.sounds.leave_game();
    }

    pub fn tick(
        &mut self,
        context: &mut Context,
        place: &Place,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let is_paused = self.is_paused();
        if let Some(hosted) = &mut self.hosted {
            if is_paused {
                hosted.stand_by()
            } else {
                hosted.tick()
            }
            std::iter::from_fn(|| hosted.poll_log()).for_each(|line| console.print(line));
        }
        self.follow_settings(&context.settings);
        if let Some((account, address)) = context.account.as_mut().zip(place.address())
            && let Err(why) =
                self.proof.advance(account, &mut context.files, &mut self.link, address)
        {
            self.news.tell(format!("\x06You play as a guest: {why}"), console);
        }
        // A place on a team may be kept for the player's own name.
        let may_join = self.link.client.is_in_game() && !self.proof.is_under_way();
        if may_join && std::mem::take(&mut self.joins_at_once) {
            self.join(TeamChoice::Automatic);
        }
        let is_rejoins = self.link.is_rejoins;
        let observe = |message: &ServerMessage, client: &Client| {
            self.stage.observe(message, client);
            context.sounds.observe(message, client);
            self.news.observe(message, client, console);
            self.voting.observe(message, client);
            match message {
                ServerMessage::AdminAccepted => {
                    (self.is_admin, self.login_wait) = (true, None);
                    console.print("\x02You are logged in as admin".into());
                }
                ServerMessage::MapListed { name } if self.prints_maps => {
                    console.print(name.to_string());
                }
                ServerMessage::VoteResult { passed: true } => {
                    self.news.tell("\x02The vote passed".into(), console);
                }
                // A rejoin server says so itself, and why.
                ServerMessage::VoteResult { .. } if !is_rejoins => {
                    self.news.tell("\x06The vote failed".into(), console);
                }
                _ => {}
            }
        };
        if is_paused {
            return self.link.stand_by(observe);
        }
        let mut controls = self.input.take_controls(self.link.client.babo());
        self.respawn.steer(&mut controls, &self.link.client);
        self.link.tick(&controls, observe)?;
        self.news.tick();

        let client = &self.link.client;
        for message in &self.link.sent {
            self.stage.observe_own(message, client);
            context.sounds.observe_sent(message, client);
        }
        self.stage.tick(client);
        self.camera.tick(client, controls.movement);
        self.instruments.tick(client);
        context.sounds.tick(client, &self.camera.view(1.0, &context.settings, SCREEN));
        self.notice_refusals(console);
        Ok(())
    }

    fn follow_settings(&mut self, settings: &Settings) {
        let (client, (name, look)) = (&mut self.link.client, &mut self.appearance);
        client.choose_weapons(loadout(settings, &client.world().variables));
        if !client.is_in_game() {
            return;
        }
        if *name != settings.player_name() && !settings.name.is_empty() {
            *name = settings.player_name();
            client.rename(name.clone());
        }
        if *look != settings.look() {
            *look = settings.look();
            client.change_look(*look);
        }
    }

    fn notice_refusals(&mut self, console: &mut Console) {
        let client = &mut self.link.client;
        if self.voting.tick(client) && !self.link.is_rejoins {
            self.news.tell("\x06The server does not allow that vote now".into(), console);
        }
        self.team_wait.take_if(|_| client.me().is_some_and(|me| me.team.plays()));
        if self.team_wait.take_if(Countdown::tick).is_some() {
            self.news.tell("\x06The teams are full or closed".into(), console);
        }
        if self.login_wait.take_if(Countdown::tick).is_some() {
            console.complain("the server did not accept that login");
        }
    }

    /// Carries out a command. The error is for the console.
    pub fn obey(&mut self, command: GameCommand) -> Result<(), String> {
        let client = &mut self.link.client;
        let slot =
            client.slot().filter(|_| client.is_in_game()).ok_or("wait for the map to load")?;
        match (command, &mut self.hosted) {
            (GameCommand::Say { words, to_team }, _) => client.say(&words, to_team),
            (GameCommand::Vote(command), _) => self.voting.call(client, command),
            (GameCommand::ListMaps { all }, _) => {
                self.prints_maps = true;
                self.link.send(&ClientMessage::ListMaps { slot, all });
            }
            (GameCommand::LogIn { user, password }, _) => {
                self.is_admin = false;
                self.login_wait = (!user.is_empty()).then_some(Countdown(ANSWER_SECONDS));
                self.link.send(&ClientMessage::AdminLogin { user, password });
            }
            (GameCommand::Command(line), Some(hosted)) => {
                hosted.execute(Command::parse(&line).map_err(|error| error.to_string())?);
            }
            (GameCommand::Command(line), None) if self.is_admin => {
                self.link.send(&ClientMessage::Console { line });
            }
            (GameCommand::Command(_), None) => {
                return Err("help lists your commands; a server's own need an admin login".into());
            }
        }
        Ok(())
    }
}
