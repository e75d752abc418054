//! The menu within a game: weapons, teams and the ways out.

mod armoury;
mod motions;

use bv2_player::{Client, World};
use bv2_wire::{Team, TeamChoice, Text};
use glam::vec2;

use self::motions::Motions;
use super::input::take_press;
use super::vote::Voting;
use super::{Link, names};
use crate::screen::Context;
use crate::settings::Action;
use crate::stage::Stage;
use crate::ui::palette::*;
use crate::ui::{ROW, Rect, SCREEN, Style, Ui};

#[derive(Debug)]
pub enum Choice {
    Close,
    /// Closes the menu, and spawns a player who is dead.
    Resume,
    Team(TeamChoice),
    ListMaps,
    Vote(Text),
    Options,
    Leave,
}

#[derive(Debug, Default)]
pub struct Menu {
    /// The page for calling a vote, while that is open.
    motions: Option<Motions>,
}

fn team_size(world: &World, team: Team) -> usize {
    world.players().filter(|player| player.team == team).count()
}

impl Menu {
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        stage: &mut Stage,
        link: &Link,
        voting: &Voting,
    ) -> Option<Choice> {
        let (client, world) = (&link.client, link.client.world());
        ui.fill(SCREEN, faded(SHADOW, 0.35));
        let goes_back = ui.take_back() || take_press(ui, &context.settings.bindings, Action::Menu);
        if let Some(motions) = &mut self.motions {
            let choice = motions.frame(ui, client, voting);
            if goes_back || matches!(choice, Some(Choice::Close)) {
                self.motions = None;
                return None;
            }
            return choice;
        }

        let panel = Rect::around(SCREEN.centre(), 900.0, 520.0);
        // The fight behind would show through the weapons.
        ui.round(panel, 13.0, PANEL);
        ui.panel(panel);
        let mut area = panel.inset(26.0, 20.0);
        ui.label(area.cut_top(36.0), &Ui::coloured(&world.variables.game_name), Style::HEADING);
        let rules = names::rules(world, &link.map_name.to_string());
        ui.label(area.row(24.0), &rules, Style::BODY.colour(MUTED));
        let mut side = area.cut_right(220.0);
        area.cut_right(24.0);

        let mut choice = teams(ui, &mut side, client);
        let [leave, options, vote] = [(); 3].map(|()| {
            let place = side.cut_bottom(ROW);
            side.cut_bottom(8.0);
            place
        });
        players(ui, side, world);
        if !world.variables.enable_vote || world.vote.is_some() {
            ui.disabled_button(vote, "Call a vote");
        } else if ui.button(vote, "Call a vote") {
            (self.motions, choice) = (Some(Motions::default()), Some(Choice::ListMaps));
        }
        if ui.button(options, "Options") {
            choice = Some(Choice::Options);
        }
        if ui.button(leave, "Leave") {
            choice = Some(Choice::Leave);
        }
        armoury::frame(context, ui, area, stage, client);
        choice.or(goes_back.then_some(Choice::Close))
    }
}

fn teams(ui: &mut Ui, area: &mut Rect, client: &Client) -> Option<Choice> {
    let (world, own) = (client.world(), client.me()?.team);
    let (limit, playing) = (
        usize::from(world.variables.max_players_in_game),
        team_size(world, Team::Blue) + team_size(world, Team::Red),
    );
    let is_full = !own.plays() && limit > 0 && playing >= limit;
    ui.label(area.cut_top(26.0), "PLAY", Style::NOTE.bold());
    let (main, mut choice) = (area.row(54.0), None);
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
