//! The table of all players, and who has won.

use std::cmp::{Ordering, Reverse};

use bv2_player::{Client, Player, World};
use bv2_wire::{GameType, RoundState, Team};
use glam::vec2;

use super::hud::flag_icon;
use super::names;
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

const ROW_HEIGHT: f32 = 24.0;
const HEADER_HEIGHT: f32 = 30.0;
/// What is not rows. Those shrink when there are too many for the rest of the screen.
const FRAME_HEIGHT: f32 = 200.0;
const LAGGING_TICKS: i16 = 12;

/// Returns what a player is ranked by.
pub fn points(player: &Player, world: &World) -> i16 {
    if world.game_type.has_teams() { player.tally.kills } else { player.tally.score }
}

/// Returns those who play, best first.
pub fn ranking(world: &World) -> Vec<&Player> {
    let mut players: Vec<_> = world.players().filter(|player| player.team.plays()).collect();
    players.sort_by_key(|player| (Reverse(points(player, world)), player.tally.deaths));
    players
}

/// Returns the blue team's points, and then the red team's.
pub fn team_points(world: &World) -> [i16; 2] {
    if world.game_type == GameType::CaptureTheFlag { world.teams.wins } else { world.teams.scores }
}

/// Says who has won. Where the server names no winner, the scores do.
fn verdict(client: &Client) -> Option<(String, Colour)> {
    let world = client.world();
    let [blue, red] = team_points(world);
    let lead = match world.state {
        RoundState::Playing => return None,
        RoundState::ChangingMap => return Some(("The map is changing".into(), TEXT)),
        RoundState::BlueWins => Ordering::Greater,
        RoundState::RedWins => Ordering::Less,
        _ if world.game_type.has_teams() => blue.cmp(&red),
        _ => Ordering::Equal,
    };
    Some(match (lead, &ranking(world)[..]) {
        (Ordering::Greater, _) => ("Blue wins!".into(), BLUE),
        (Ordering::Less, _) => ("Red wins!".into(), RED),
        (_, [best, rest @ ..])
            if !world.game_type.has_teams()
                && rest.iter().all(|other| points(other, world) < points(best, world)) =>
        {
            let is_me = client.slot() == Some(best.slot);
            (
                if is_me { "You win!".into() } else { format!("{} wins!", names::plain(best)) },
                ACCENT,
            )
        }
        _ => ("A draw".into(), TEXT),
    })
}

pub fn draw(ui: &mut Ui, client: &Client, map: &str) {
    let world = client.world();
    let ranking = ranking(world);
    let of = |team| ranking.iter().copied().filter(|player| player.team == team).collect();
    let tables: Vec<(Option<Team>, Vec<&Player>)> = match world.game_type.has_teams() {
        true => [Team::Blue, Team::Red].map(|team| (Some(team), of(team))).into(),
        false if ranking.is_empty() => vec![(None, Vec::new())],
        false => ranking.chunks(16).map(|players| (None, players.to_vec())).collect(),
    };
    let rows = tables.iter().map(|(_, players)| players.len()).fold(3, usize::max) as f32;
    let row_height = ROW_HEIGHT.min((ui.screen.height - FRAME_HEIGHT) / rows);
    let watchers: Vec<_> =
        world.players().filter(|it| !it.team.plays()).map(names::plain).collect();

    let width = if tables.len() > 1 { (ui.screen.width - 12.0).min(940.0) } else { 600.0 };
    let height = 146.0 + rows * row_height + if watchers.is_empty() { 0.0 } else { 24.0 };
    let panel = Rect::new(
        (ui.screen.width - width) / 2.0,
        (ui.screen.height - height) * 0.35,
        width,
        height,
    );
    ui.round(panel, 13.0, GLASS);
    ui.panel(panel);
    let mut area = panel.inset(22.0, 18.0);
    let name = || (Ui::coloured(&world.variables.game_name), TEXT);
    let (heading, colour) = verdict(client).unwrap_or_else(name);
    ui.label(area.cut_top(40.0), &heading, Style::HEADING.centred().colour(colour));
    let mut rules = names::rules(world, map);
    if world.is_playing() && world.variables.game_time_limit > 0.0 {
        rules += &format!("  ·  {} left", names::clock(world.game_seconds_left));
    }
    ui.label(area.row(26.0), &rules, Style::BODY.size(13.5).centred().colour(MUTED));
    if !watchers.is_empty() {
        ui.label(area.cut_bottom(20.0), &format!("Watching: {}", watchers.join(", ")), Style::NOTE);
    }

    let places = if tables.len() > 1 { area.columns::<2>(18.0).to_vec() } else { vec![area] };
    for (mut place, (team, players)) in places.into_iter().zip(tables) {
        draw_header(ui, place.cut_top(HEADER_HEIGHT), world, team);
        place.cut_top(4.0);
        for player in players {
            draw_row(ui, place.cut_top(row_height), client, player);
        }
    }
}

/// A title, a width and a player's figure.
type Column = (&'static str, f32, fn(&Player, &World) -> String);

/// The columns, from the right. The last two are for capture the flag.
const COLUMNS: [Column; 6] = [
    ("Ping", 40.0, |it, _| (i32::from(it.ping_ticks.max(0)) * 33).to_string()),
    ("Damage", 56.0, |it, _| format!("{:.1}", it.damage_dealt.clamp(-999.0, 9999.0))),
    ("Deaths", 50.0, |it, _| it.tally.deaths.to_string()),
    ("Kills", 38.0, |it, world| points(it, world).to_string()),
    ("Returns", 54.0, |it, _| it.tally.returns.to_string()),
    ("Caps", 32.0, |it, _| it.tally.score.to_string()),
];

fn columns(world: &World, table: Rect) -> impl Iterator<Item = Column> {
    let (count, spare) =
        if world.game_type == GameType::CaptureTheFlag { (6, 0.0) } else { (4, 12.0) };
    COLUMNS
        .into_iter()
        .take(count)
        // A narrow table needs the room of the first two for the names.
        .skip(if table.width < 400.0 { 2 } else { 0 })
        .map(move |(title, width, figure)| (title, width + spare, figure))
}

fn draw_header(ui: &mut Ui, area: Rect, world: &World, team: Option<Team>) {
    ui.round(area, 6.0, team.map_or(CONTROL, |team| faded(names::team_colour(team), 0.4)));
    let mut inside = area.inset(10.0, 0.0);
    for (title, width, _) in columns(world, area) {
        let at = inside.cut_right(width);
        ui.text(vec2(at.max().x, at.centre().y), title, Style::BODY.size(11.0).right());
    }
    let title = team.map_or("Player".to_owned(), |team| {
        format!("{}   {}", names::team(team), team_points(world)[usize::from(team == Team::Red)])
    });
    ui.label(inside, &title, Style::LABEL.size(if team.is_some() { 18.0 } else { 13.0 }));
}

fn draw_row(ui: &mut Ui, area: Rect, client: &Client, player: &Player) {
    let world = client.world();
    if client.slot() == Some(player.slot) {
        ui.round(area, 5.0, faded(ACCENT, 0.18));
    }
    let strength = if player.is_alive() || !world.is_playing() { 1.0 } else { 0.55 };
    let style = Style::BODY.size((area.height - 2.0).min(14.0)).colour(faded(TEXT, strength));
    let mut inside = area.inset(10.0, 0.0);
    for (title, width, figure) in columns(world, area) {
        let style = match title {
            "Ping" if player.ping_ticks > LAGGING_TICKS => style.colour(BAD),
            "Ping" | "Damage" => style.colour(faded(MUTED, strength)),
            "Kills" | "Caps" => style.bold(),
            _ => style,
        };
        ui.label(inside.cut_right(width), &figure(player, world), style.right());
    }
    let mark = inside.cut_left(20.0).centre() - vec2(4.0, 0.0);
    let [red, green, blue] = player.look.decals[0];
    match world.flag_carried_by(player.slot) {
        Some(flag) => flag_icon(ui, mark, 14.0, names::team_colour(flag.team())),
        None => ui.disc(mark, 5.0, faded([red, green, blue, 255], strength)),
    }
    let name =
        if player.name.is_empty() { names::plain(player) } else { Ui::coloured(&player.name) };
    ui.label(inside, &name, style);
}
