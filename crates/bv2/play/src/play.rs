//! Playing: from connecting until the player leaves.
//!
//! A [`Link`] is a client on a connection, to a far server or to a [`HostedGame`]. A `Visit` adds
//! the player's hands and eyes to it. [`Play`] outlasts visits, so that it can say why one ended
//! and begin another. `Watch` shows a demo with the same stage and HUD.

mod camera;
mod chat;
mod comeback;
mod command;
mod console;
mod dialogs;
mod failure;
mod hosted;
mod hud;
mod input;
mod link;
mod menu;
mod names;
mod naming;
mod news;
mod place;
mod proof;
mod respawn;
mod scoreboard;
mod thumbs;
mod visit;
mod vote;
mod watch;

use self::comeback::Comeback;
use self::command::PlayerCommand;
use self::console::Console;
use self::dialogs::FailureDialog;
pub use self::failure::Failure;
pub use self::hosted::HostedGame;
pub use self::link::Link;
use self::naming::NameForm;
pub use self::place::Place;
use self::visit::Visit;
pub(crate) use self::watch::Watch;
pub use self::watch::{MOST_DEMO_BYTES, ViewerState, Viewing};
use crate::Destination;
use crate::screen::{Context, Next, Screen};
use crate::ui::Ui;

/// The screen of a game, or of what stands between the player and it.
#[derive(Debug)]
pub struct Play {
    place: Place,
    naming: Option<NameForm>,
    visit: Option<Box<Visit>>,
    /// Why the last visit ended. It stays up while a comeback tries the next.
    failure: Option<FailureDialog>,
    comeback: Option<Comeback>,
    /// Whether the next visit goes straight onto a team, without the menu.
    joins_at_once: bool,
    /// Whether the visit only asks why the last was turned away.
    asks_why: bool,
    console: Console,
}

impl Play {
    /// Begins to connect or to host. A failure is shown on this screen, not returned.
    pub fn start(context: &mut Context, destination: Destination) -> Self {
        Self::start_named(context, destination, None)
    }

    /// The same, for a game whose name a list has given.
    pub fn start_named(
        context: &mut Context,
        destination: Destination,
        name: Option<String>,
    ) -> Self {
        let asks = context.launch.asks_for_name
            && context.settings.name_is_made_up
            && matches!(destination, Destination::Server { .. });
        let mut play = Self {
            place: Place::new(destination, name),
            naming: asks.then(NameForm::default),
            visit: None,
            failure: None,
            comeback: None,
            joins_at_once: asks,
            asks_why: false,
            console: Console::default(),
        };
        if !asks {
            play.begin(context);
        }
        play
    }

    fn begin(&mut self, context: &mut Context) {
        self.asks_why = false;
        self.visit(context, &self.place.destination.clone());
    }

    fn visit(&mut self, context: &mut Context, destination: &Destination) {
        // A hosted game must give up its port before the next can have it.
        self.close(context);
        match Visit::begin(context, destination, self.joins_at_once) {
            Ok(visit) => self.visit = Some(Box::new(visit)),
            Err(failure) => self.fail(context, failure),
        }
    }

    fn start_over(&mut self, context: &mut Context) {
        (self.failure, self.comeback, self.console.is_open) = (None, None, false);
        self.begin(context);
    }

    fn fail(&mut self, context: &mut Context, mut failure: Failure) {
        // A rejoin server gives its reason for a refusal only over a WebSocket.
        if std::mem::take(&mut self.asks_why) {
            if matches!(failure, Failure::Unreachable(_)) {
                failure = Failure::TurnedAway;
            }
        } else if let (Failure::TurnedAway, Some(other_way)) =
            (&failure, self.place.over_websocket())
        {
            self.asks_why = true;
            return self.visit(context, &other_way);
        }
        let visit = self.visit.as_ref();
        let is_passing = visit.is_some_and(|visit| failure.is_passing(visit.link.is_rejoins));
        self.joins_at_once |= is_passing && visit.is_some_and(|visit| visit.wants_to_play);
        self.close(context);
        if let Some(comeback) = &mut self.comeback
            && failure.is_absence()
            && comeback.postpone(&mut context.dice)
        {
            return;
        }
        let comes_back = is_passing && self.comeback.is_none();
        self.comeback = comes_back.then(|| Comeback::new(&mut context.dice));
        self.console.print(failure.to_string());
        self.console.is_open = false;
        self.failure = Some(FailureDialog::new(failure, &self.place.destination));
    }

    fn obey(&mut self, context: &mut Context, command: PlayerCommand) -> Next {
        match (command, &mut self.visit) {
            (PlayerCommand::Disconnect, _) => return Next::Back,
            (PlayerCommand::Exit, _) => return Next::Quit,
            (PlayerCommand::Options, _) => return Next::open(crate::menus::Options::over_game()),
            (PlayerCommand::Reconnect, _) => self.start_over(context),
            (PlayerCommand::Password(password), _) => {
                self.place.give_password(password);
                self.start_over(context);
            }
            (PlayerCommand::Connect { address, password }, _) => {
                self.place = Place::new(Destination::Server { address, password }, None);
                self.start_over(context);
            }
            (PlayerCommand::Clear, _) => self.console.clear(),
            (PlayerCommand::Name(name), _) => context.settings.rename(&name.to_markup()),
            (PlayerCommand::Help, visit) => {
                let is_host = visit.as_ref().is_some_and(|visit| visit.is_host());
                command::help(is_host).for_each(|line| self.console.print(line));
            }
            (PlayerCommand::Game(command), Some(visit)) => {
                if let Err(why) = visit.obey(command) {
                    self.console.complain(&why);
                }
            }
            (PlayerCommand::Game(_), None) => self.console.complain("you are not in a game"),
        }
        Next::Stay
    }

    fn ask_for_name(&mut self, context: &mut Context, ui: &mut Ui, mut form: NameForm) -> Next {
        dialogs::backdrop(ui);
        match form.frame(ui, &mut context.settings, "What is your name?", "Play") {
            Some(true) => self.begin(context),
            Some(false) => return Next::Back,
            None => self.naming = Some(form),
        }
        Next::Stay
    }
}

impl Screen for Play {
    fn tick(&mut self, context: &mut Context) {
        // The server may say who is signed in only after the question for a name has come up.
        let owns_a_name = self.place.address().and_then(|it| context.owned_name_at(it)).is_some();
        if self.naming.take_if(|_| owns_a_name).is_some()
            || self.comeback.as_mut().is_some_and(Comeback::tick)
        {
            self.begin(context);
        }
        let Some(visit) = &mut self.visit else { return };
        let outcome = visit.tick(context, &self.place, &mut self.console);
        self.place.learn(&mut visit.link);
        match outcome {
            Err(failure) => self.fail(context, failure),
            Ok(()) if visit.link.client.is_in_game() => {
                (self.failure, self.comeback, self.joins_at_once) = (None, None, false);
            }
            Ok(()) => {}
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        if let Some(form) = self.naming.take() {
            return self.ask_for_name(context, ui, form);
        }
        let is_typing = self.visit.as_ref().is_some_and(|visit| visit.is_typing())
            || self.failure.as_ref().is_some_and(FailureDialog::asks_for_password);
        if !is_typing {
            self.console.toggle(ui, &context.settings.bindings);
        }
        let is_covered = self.console.is_open;
        let command = match (&mut self.failure, &mut self.visit) {
            (None, Some(visit)) => visit.frame(context, ui, &self.place, is_covered),
            (failure, _) => {
                dialogs::backdrop(ui);
                let (exit, comes_back) = (context.launch.exit, self.comeback.is_some());
                let failure = failure.as_mut().filter(|_| !is_covered);
                failure.and_then(|dialog| dialog.frame(ui, &self.place, exit, comes_back))
            }
        };
        command.or_else(|| self.console.frame(ui)).map_or(Next::Stay, |it| self.obey(context, it))
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn place(&self) -> Option<&Place> {
        Some(&self.place)
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(mut visit) = self.visit.take() {
            visit.close(context);
        }
    }
}
