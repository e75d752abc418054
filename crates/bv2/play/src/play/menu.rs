//! The menu within a game: weapons, teams and the ways out.

mod armoury;
mod motions;

use bv2_player::{Client, World};
use bv2_wire::{Team, TeamChoice, Text};
use glam::vec2;

use self::motions::Motions;
use super::input::take_press;
use super::naming::NameForm;
use super::vote::{self, Voting};
use super::{Link, Place, names};
use crate::Exit;
use crate::screen::Context;
use crate::settings::Action;
use crate::stage::Stage;
use crate::ui::palette::*;
use crate::ui::{Errand, ROW, Rect, Style, Ui};

#[derive(Debug)]
pub enum Choice {
    Close,
    /// Closes the menu, and spawns a player who is dead.
    Resume,
    Team(TeamChoice),
    ListMaps,
    Vote(Text),
    Ballot(bool),
    Options,
    Leave,
    Exit,
}

/// What the menu reads of the game.
#[derive(Debug)]
pub struct Sight<'a> {
    pub link: &'a Link,
    pub voting: &'a Voting,
    pub place: &'a Place,
    pub is_paused: bool,
}

/// The page that is open.
#[derive(Debug, Default)]
pub enum Menu {
    #[default]
    Main,
    Motions(Motions),
    Name(NameForm),
}

fn team_size(world: &World, team: Team) -> usize {
    world.players().filter(|player| player.team == team).count()
}

impl Menu {
    pub fn is_typing(&self) -> bool {
        matches!(self, Self::Name(_))
    }

    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        stage: &mut Stage,
        game: &Sight,
    ) -> Option<Choice> {
        ui.fill(ui.screen, faded(SHADOW, 0.35));
        let goes_back = ui.take_back()
            || !self.is_typing() && take_press(ui, &context.settings.bindings, Action::Menu);
        let choice = match self {
            Self::Main => {
                return self.main(context, ui, stage, game).or(goes_back.then_some(Choice::Close));
            }
            Self::Motions(motions) => motions.frame(ui, &game.link.client, game.voting),
            Self::Name(form) => form
                .frame(ui, &mut context.settings, "Change your name", "Change")
                .map(|_| Choice::Close),
        };
        if goes_back || matches!(choice, Some(Choice::Close)) {
            *self = Self::Main;
            return None;
        }
        choice
    }

    fn main(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        stage: &mut Stage,
        game: &Sight,
    ) -> Option<Choice> {
        let (client, world) = (&game.link.client, game.link.client.world());
        let panel = ui.centred(900.0, 560.0);
        // The fight behind would show through the weapons.
        ui.round(panel, 13.0, PANEL);
        ui.panel(panel);
        let mut area = ui.padded(panel);
        let mut heading = area.cut_top(34.0);
        if game.is_paused {
            ui.label(
                heading.cut_right(90.0),
                "Paused",
                Style::LABEL.size(18.0).right().colour(ACCENT),
            );
        }
        ui.label(heading, &Ui::coloured(&world.variables.game_name), Style::HEADING);
        let rules = names::rules(world, &game.link.map_name.to_string());
        ui.label(area.cut_top(22.0), &rules, Style::BODY.colour(MUTED));
        let footer = area.cut_bottom(ROW + 4.0);
        area.cut_bottom(8.0);
        let mut side = area.cut_right(0.26 * area.width);
        area.cut_right(18.0);

        let team = teams(ui, &mut side, client);
        let ballot = poll(ui, side, game);
        let errand = self.footer(ui, footer, context.launch.exit, game);
        armoury::frame(context, ui, area, stage, client);
        team.or(ballot).or(errand)
    }

    fn footer(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        exit: Option<Exit>,
        game: &Sight,
    ) -> Option<Choice> {
        let [name, vote, copy, options, page, leave] = area.columns(6.0);
        let (world, mut choice) = (game.link.client.world(), None);
        if ui.button(name, "Name") {
            *self = Self::Name(NameForm::default());
        }
        if !world.variables.enable_vote
            || world.vote.is_some()
            || motions::topics(game.voting).is_empty()
        {
            ui.disabled_button(vote, "Call a vote");
        } else if ui.button(vote, "Call a vote") {
            (*self, choice) = (Self::Motions(Motions::default()), Some(Choice::ListMaps));
        }
        let link = game.place.link().map(|link| ("Copy link", link));
        match link.or(game.place.address().map(|address| ("Copy address", address.into()))) {
            Some((label, text)) if ui.button(copy, label) => ui.errand = Some(Errand::Copy(text)),
            Some(_) => {}
            None => ui.disabled_button(copy, "Copy link"),
        }
        let exit = exit.map(|exit| (page, exit.label(), Choice::Exit));
        let ways = [
            Some((options, "Options", Choice::Options)),
            exit,
            Some((leave, "Leave", Choice::Leave)),
        ];
        for (place, text, way) in ways.into_iter().flatten() {
            if ui.button(place, text) {
                choice = Some(way);
            }
        }
        choice
    }
}

/// Shows the running vote, or else who plays.
fn poll(ui: &mut Ui, mut area: Rect, game: &Sight) -> Option<Choice> {
    let (panel, world) = (Rect { height: vote::PANEL_HEIGHT, ..area }, game.link.client.world());
    let mut ballot = None;
    if game.voting.draw(ui, panel, world) {
        area.row(panel.height);
        for (place, yes) in vote::ballots(panel).into_iter().zip([true, false]) {
            if game.voting.may_vote && ui.tile(place, false).clicked {
                ballot = Some(Choice::Ballot(yes));
            }
        }
    }
    players(ui, area, world);
    ballot
}

fn teams(ui: &mut Ui, area: &mut Rect, client: &Client) -> Option<Choice> {
    let (world, own) = (client.world(), client.me()?.team);
    let (limit, playing) = (
        usize::from(world.variables.max_players_in_game),
        team_size(world, Team::Blue) + team_size(world, Team::Red),
    );
    let is_full = !own.plays() && limit > 0 && playing >= limit;
    ui.label(area.cut_top(26.0), "PLAY", Style::NOTE.bold());
    let (main, mut choice) = (area.row(46.0), None);
    if is_full {
        ui.disabled_button(main, "The teams are full");
    } else if own.plays() {
        choice = ui.main_button(main, "Resume").then_some(Choice::Resume);
    } else if ui.main_button(main, "Join") {
        choice = Some(Choice::Team(TeamChoice::Automatic));
    }

    // As in the original, a server that balances the teams also picks them.
    if world.game_type.has_teams() && !world.variables.auto_balance && !is_full {
        let sides = [(Team::Blue, TeamChoice::Blue), (Team::Red, TeamChoice::Red)];
        for (place, (team, wish)) in area.row(ROW).columns::<2>(8.0).into_iter().zip(sides) {
            if ui.tile(place, own == team).clicked {
                choice = Some(if own == team { Choice::Resume } else { Choice::Team(wish) });
            }
            let text = format!("{}  {}", names::team(team), team_size(world, team));
            ui.label(place, &text, Style::LABEL.centred().colour(names::team_colour(team)));
        }
    }
    let watch = area.row(ROW);
    ui.prefer(watch);
    if ui.button(watch, "Spectate") {
        choice = Some(Choice::Team(TeamChoice::Spectator));
    }
    choice
}

/// Lists as many of the best as there is room for.
fn players(ui: &mut Ui, mut area: Rect, world: &World) {
    const LINE: f32 = 19.0;

    if area.height < 26.0 + LINE {
        return;
    }
    let players = super::scoreboard::ranking(world);
    ui.label(area.cut_top(26.0), &format!("{} PLAYING", players.len()), Style::NOTE.bold());
    for player in players.into_iter().take((area.height / LINE) as usize) {
        let (mut row, style) = (area.cut_top(LINE), Style::BODY.size(13.5));
        let [red, green, blue] = player.look.decals[0];
        ui.disc(row.cut_left(16.0).centre() - vec2(3.0, 0.0), 4.5, [red, green, blue, 255]);
        let points = super::scoreboard::points(player, world).to_string();
        ui.label(row.cut_right(44.0), &points, style.right().colour(MUTED));
        ui.label(row, &names::player(player, world), style);
    }
}
