//! A visit's frame: who gets the keys, and what is drawn over the stage.

use bv2_wire::ClientMessage;
use port_host::{Button, PointerStyle};

use super::Visit;
use crate::play::command::PlayerCommand;
use crate::play::hud::Hud;
use crate::play::menu::{Choice, Menu, Sight};
use crate::play::{Place, dialogs, input, scoreboard};
use crate::screen::Context;
use crate::settings::{Action, Settings};
use crate::stage::View;
use crate::ui::Ui;

impl Visit {
    /// Takes input and draws. While `is_covered` the console has the keyboard.
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        place: &Place,
        is_covered: bool,
    ) -> Option<PlayerCommand> {
        let is_paused = self.is_paused();
        if is_paused {
            context.tick_fraction = 1.0;
        }
        let (settings, fraction) = (&context.settings, context.tick_fraction);
        let mut view = self.camera.view(fraction, settings, ui.screen);
        if self.is_free(is_covered) {
            self.thumbs.work(ui, &self.link.client, self.voting.may_vote);
            self.take_keys(ui, settings);
        } else {
            self.thumbs.let_go();
        }
        let in_menu = !self.is_free(is_covered);
        self.input.sample(ui, &settings.bindings, &view, in_menu);
        if !self.link.client.is_in_game() {
            dialogs::backdrop(ui);
            let gives_up = !is_covered && dialogs::waiting(ui, &self.link, place);
            return gives_up.then_some(PlayerCommand::Disconnect);
        }

        if settings.screen_shake {
            view.centre += self.stage.shake(fraction);
        }
        self.stage.draw(&mut context.gl, &self.link.client, &view, fraction);
        let command = if let Some(menu) = self.menu.as_mut().filter(|_| !is_covered) {
            let game = Sight { link: &self.link, voting: &self.voting, place, is_paused };
            menu.frame(context, ui, &mut self.stage, &game).and_then(|choice| self.choose(choice))
        } else {
            self.draw_hud(context, ui, view, in_menu);
            self.chat.frame(ui, &mut self.link.client);
            None
        };
        // The menu or the chat may have closed just now, and the next touch is then the game's.
        if self.is_free(is_covered) {
            ui.keep_fingers();
        }
        command
    }

    /// Returns whether the keys and the fingers play the game.
    fn is_free(&self, is_covered: bool) -> bool {
        self.link.client.is_in_game() && !is_covered && self.menu.is_none() && !self.chat.is_open()
    }

    fn take_keys(&mut self, ui: &mut Ui, settings: &Settings) {
        let (client, bindings) = (&mut self.link.client, &settings.bindings);
        // Escape works whatever is bound, or there might be no way out.
        if input::take_press(ui, bindings, Action::Menu) || ui.take_press(Button::ESCAPE) {
            self.menu = Some(Menu::default());
            return ui.forget_focus();
        }
        self.chat.listen(ui, settings, client);
        for (action, yes) in [(Action::VoteYes, true), (Action::VoteNo, false)] {
            if input::pressed(ui, bindings, action) {
                self.voting.cast(client, yes);
            }
        }
        if client.me().is_some_and(|me| !me.team.plays()) {
            self.camera.take_input(ui, bindings, client);
        }
    }

    fn draw_hud(&mut self, context: &mut Context, ui: &mut Ui, view: View, in_menu: bool) {
        let (client, settings) = (&self.link.client, &context.settings);
        let Some(me) = client.me() else { return };
        let world = client.world();
        let shows_scores = !world.is_playing()
            || !in_menu
                && (self.thumbs.shows_scores
                    || input::is_down(ui, &settings.bindings, Action::Scores));
        let is_aiming = client.babo().is_some() && !in_menu && world.is_playing();
        context.pointer = PointerStyle { hidden: is_aiming, confined: is_aiming };
        self.instruments.count_frame(ui.frame_seconds);
        let hud = Hud {
            client,
            world,
            me,
            settings,
            view,
            fraction: context.tick_fraction,
            stage: &self.stage,
            input: &self.input,
            news: &self.news,
            instruments: &self.instruments,
        };
        hud.draw_marks(ui, is_aiming);
        if shows_scores {
            scoreboard::draw(ui, client, &self.link.map_name.to_string());
        } else {
            hud.draw_panels(ui);
            hud.draw_prompt(ui, &self.respawn, self.camera.followed(client));
        }
        hud.draw_talk(ui, &self.voting, self.chat.is_open());
        hud.draw_warnings(ui, self.link.is_lagging());
        if is_aiming {
            hud.draw_crosshair(ui);
        }
        if ui.uses_touch && !in_menu {
            hud.draw_thumbs(ui, &self.thumbs);
        }
    }

    fn choose(&mut self, choice: Choice) -> Option<PlayerCommand> {
        let client = &mut self.link.client;
        match choice {
            Choice::Leave => return Some(PlayerCommand::Disconnect),
            Choice::Exit => return Some(PlayerCommand::Exit),
            Choice::Ballot(yes) => {
                self.voting.cast(client, yes);
                return None;
            }
            Choice::Options => return Some(PlayerCommand::Options),
            Choice::ListMaps => {
                self.prints_maps = false;
                self.link
                    .send(&ClientMessage::ListMaps { slot: self.link.client.slot()?, all: true });
                return None;
            }
            Choice::Close => {}
            Choice::Resume => self.respawn.is_wanted |= client.babo().is_none(),
            Choice::Vote(command) => self.voting.call(client, command),
            Choice::Team(team) => self.join(team),
        }
        (self.menu, self.has_left_the_menu) = (None, true);
        None
    }
}
