//! Playing: from connecting until the player leaves.
//!
//! A [`Link`] is a client on a connection, to a far server or to a [`HostedGame`]. A `Visit` adds
//! the player's hands and eyes to it. [`Play`] outlasts visits, so that it can say why one ended
//! and begin another.

mod camera;
mod chat;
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
mod news;
mod respawn;
mod scoreboard;
mod visit;
mod vote;

use self::command::PlayerCommand;
use self::console::Console;
use self::dialogs::FailureDialog;
pub use self::failure::Failure;
pub use self::hosted::HostedGame;
pub use self::link::Link;
use self::visit::Visit;
use crate::Destination;
use crate::screen::{Context, Next, Screen};
use crate::ui::Ui;

/// The screen of a game, or of the reason why it ended.
#[derive(Debug)]
pub struct Play {
    destination: Destination,
    state: State,
    console: Console,
}

#[derive(Debug)]
enum State {
    Visiting(Box<Visit>),
    Failed(FailureDialog),
}

impl State {
    fn begin(context: &mut Context, destination: &Destination) -> Self {
        match Visit::begin(context, destination) {
            Ok(visit) => Self::Visiting(Box::new(visit)),
            Err(failure) => Self::Failed(FailureDialog::new(failure, destination)),
        }
    }
}

impl Play {
    /// Begins to connect or to host. A failure is shown on this screen, not returned.
    pub fn start(context: &mut Context, destination: Destination) -> Self {
        let state = State::begin(context, &destination);
        Self { destination, state, console: Console::default() }
    }

    fn fail(&mut self, context: &mut Context, failure: Failure) {
        self.console.print(failure.to_string());
        self.console.is_open = false;
        self.close(context);
        self.state = State::Failed(FailureDialog::new(failure, &self.destination));
    }

    fn start_over(&mut self, context: &mut Context) {
        // A hosted game must give up its port before the next can have it.
        self.close(context);
        self.state = State::Failed(FailureDialog::new(Failure::Dropped, &self.destination));
        self.state = State::begin(context, &self.destination);
        self.console.is_open = false;
    }

    fn obey(&mut self, context: &mut Context, command: PlayerCommand) -> Next {
        match (command, &mut self.state) {
            (PlayerCommand::Disconnect, _) => return Next::Back,
            (PlayerCommand::Options, _) => return Next::open(crate::menus::Options::over_game()),
            (PlayerCommand::Reconnect, _) => self.start_over(context),
            (PlayerCommand::Connect { address, password }, _) => {
                self.destination = Destination::Server { address, password };
                self.start_over(context);
            }
            (PlayerCommand::Clear, _) => self.console.clear(),
            (PlayerCommand::Name(name), _) => context.settings.rename(&name.to_markup()),
            (PlayerCommand::Help, state) => {
                let is_host = matches!(state, State::Visiting(visit) if visit.is_host());
                command::help(is_host).for_each(|line| self.console.print(line));
            }
            (PlayerCommand::Game(command), State::Visiting(visit)) => {
                if let Err(why) = visit.obey(command) {
                    self.console.complain(&why);
                }
            }
            (PlayerCommand::Game(_), State::Failed(_)) => {
                self.console.complain("you are not in a game")
            }
        }
        Next::Stay
    }
}

impl Screen for Play {
    fn tick(&mut self, context: &mut Context) {
        if let State::Visiting(visit) = &mut self.state
            && let Err(failure) = visit.tick(context, &mut self.console)
        {
            self.fail(context, failure);
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let is_typing = match &self.state {
            State::Visiting(visit) => visit.is_typing(),
            State::Failed(setback) => setback.asks_for_password(),
        };
        if !is_typing {
            self.console.toggle(ui, &context.settings.bindings);
        }
        let is_covered = self.console.is_open;
        let command = match &mut self.state {
            State::Visiting(visit) => visit.frame(context, ui, is_covered),
            State::Failed(setback) => {
                dialogs::backdrop(ui);
                if is_covered { None } else { setback.frame(ui, &self.destination) }
            }
        };
        command.or_else(|| self.console.frame(ui)).map_or(Next::Stay, |it| self.obey(context, it))
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn close(&mut self, context: &mut Context) {
        if let State::Visiting(visit) = &mut self.state {
            visit.close(context);
        }
    }
}
