//! Setting up a game that runs in this process.

use std::sync::Arc;

use bv2_game::{BotFill, Dice, Setup, Skill, Variables};
use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::{GameType, Text};
use strum::VariantArray;

use super::{BUTTON_WIDTH, back_button, footer, map_preview};
use crate::Destination;
use crate::play::Play;
use crate::screen::{Context, Next, Screen};
use crate::settings::{GAME_NAME_LENGTH, Hosting, PASSWORD_LENGTH, Variant};
use crate::ui::palette::BAD;
use crate::ui::{Field, ROW, Rect, Style, Ui, capitalised};

/// Returns a deathmatch on any built-in map that was drawn for one.
pub(super) fn quick_game(dice: &mut Dice) -> Destination {
    let maps = Arc::new(MapLibrary::built_in());
    let mut setup = setup(&Hosting::default(), "Quick game", &maps);
    let first = dice.below(setup.rotation.len());
    setup.rotation.rotate_left(first);
    Destination::Hosted { setup: setup.into(), maps, port: None }
}

/// Returns the maps on which `game_type` can be played, with those that were drawn for it first.
fn suitable(maps: &MapLibrary, game_type: GameType) -> Vec<&MapFile> {
    let drawn = Setup::for_game_type(game_type, Variables::pro(), maps).rotation;
    let suits = |file: &&MapFile| file.map().game_types().contains(&game_type.label());
    let mut files: Vec<_> = maps.iter().map(Arc::as_ref).filter(suits).collect();
    files.sort_by_key(|file| !drawn.contains(file.name()));
    files
}

/// Returns where the chosen map is among `files`. The first stands in for one that is not there.
fn chosen(files: &[&MapFile], hosting: &Hosting) -> usize {
    let is_chosen = |file: &&MapFile| file.name().as_str().eq_ignore_ascii_case(&hosting.map);
    files.iter().position(is_chosen).unwrap_or(0)
}

fn setup(hosting: &Hosting, usual_name: &str, maps: &MapLibrary) -> Setup {
    let name = if hosting.name.trim().is_empty() { usual_name } else { &hosting.name };
    let variables = Variables {
        game_name: Text::from_markup(name),
        sub_game_type: hosting.variant as u8,
        score_limit: hosting.score_limit.into(),
        win_limit: hosting.capture_limit.into(),
        game_time_limit: f32::from(hosting.minutes) * 60.0,
        max_players: hosting.max_players.max(hosting.bots + 1),
        port: hosting.port,
        ..Variables::pro()
    };
    let mut setup = Setup::for_game_type(hosting.game_type, variables, maps);
    setup.bots = BotFill { players: hosting.bots + 1, skill: hosting.skill };
    let files = suitable(maps, hosting.game_type);
    let first: Option<MapName> = files.get(chosen(&files, hosting)).map(|it| it.name().clone());
    setup.rotation.retain(|name| hosting.rotate_maps && Some(name) != first.as_ref());
    setup.rotation.splice(..0, first);
    setup
}

#[derive(Debug)]
pub(super) struct Host {
    maps: Arc<MapLibrary>,
    /// The port as it was typed, which may not be a number yet.
    port: String,
}

impl Host {
    pub fn new(context: &mut Context) -> Self {
        let maps = Arc::new(crate::editor::library(&mut context.files));
        Self { maps, port: context.settings.hosting.port.to_string() }
    }

    fn choose_map(&self, ui: &mut Ui, mut area: Rect, hosting: &mut Hosting) {
        let files = suitable(&self.maps, hosting.game_type);
        let (mut at, all) = (chosen(&files, hosting), Vec::from_iter(0..files.len()));
        if files.is_empty() {
            return ui.label(area, "No map suits this type of game.", Style::NOTE.centred());
        }
        if ui.choice(area.row(ROW), "", &mut at, &all, |&at| files[at].name().to_string()) {
            hosting.map = files[at].name().to_string();
        }
        let (map, rotate) = (files[at].map(), area.cut_bottom(ROW));
        let size = format!("{} × {}, {}", map.width(), map.height(), map.theme());
        ui.label(area.cut_bottom(30.0), &size, Style::NOTE.centred());
        map_preview::draw(ui, area, map, hosting.game_type == GameType::CaptureTheFlag);
        ui.toggle(rotate, "Then go on to other maps", &mut hosting.rotate_maps);
    }

    /// Shows the choices for guests, and returns whether the port can be used.
    fn choose_guests(&mut self, ui: &mut Ui, mut area: Rect, hosting: &mut Hosting) -> bool {
        ui.toggle(area.row(ROW), "Let others join", &mut hosting.open);
        if !hosting.open {
            ui.paragraph(area.inset(12.0, 0.0), "Only you and the bots will play.", Style::NOTE);
            return true;
        }
        let sizes = [2, 4, 6, 8, 10, 12, 16, 24, 32];
        ui.choice(area.row(ROW), "Players", &mut hosting.max_players, &sizes, u8::to_string);
        let field = Field { hint: "None", limit: PASSWORD_LENGTH, is_secret: false };
        let place = ui.captioned(area.row(ROW), "Password");
        ui.game_field(place, &mut hosting.password, field);
        let place = ui.captioned(area.row(ROW), "Port");
        ui.field(place, &mut self.port, Field { hint: "", limit: 5, is_secret: false });
        let port = self.port.parse().ok().filter(|&port| Hosting::can_use(port));
        hosting.port = port.unwrap_or(hosting.port);
        let (advice, style) = match port {
            Some(_) => (
                "They join by this computer's address and that port. From the internet, your router must forward it (TCP).",
                Style::NOTE,
            ),
            None => {
                ("The port is a number from 1024 to 65535, but not 11111.", Style::NOTE.colour(BAD))
            }
        };
        ui.paragraph(area.inset(12.0, 0.0), advice, style);
        port.is_some()
    }
}

fn choose_rules(ui: &mut Ui, mut area: Rect, hosting: &mut Hosting, usual_name: &str) {
    let limit = |unit: &'static str| {
        move |&count: &u16| if count == 0 { "None".to_owned() } else { format!("{count}{unit}") }
    };
    let field = Field { hint: usual_name, limit: GAME_NAME_LENGTH, is_secret: false };
    let place = ui.captioned(area.row(ROW), "Name");
    ui.game_field(place, &mut hosting.name, field);
    let Hosting { game_type, variant, bots, skill, minutes, map, .. } = hosting;
    if ui.choice(area.row(ROW), "Type", game_type, &GameType::ALL, |it| capitalised(it.label())) {
        map.clear();
    }
    ui.choice(area.row(ROW), "Weapons", variant, Variant::VARIANTS, Variant::to_string);
    let counts = Vec::from_iter(0..=Hosting::MOST_BOTS);
    ui.choice(area.row(ROW), "Bots", bots, &counts, |&count| limit("")(&count.into()));
    let skill_name = |skill: &Skill| capitalised(&skill.to_string());
    ui.choice(area.row(ROW), "Bots' skill", skill, &Skill::ALL, skill_name);
    ui.choice(area.row(ROW), "Time limit", minutes, &[0, 3, 5, 10, 15, 20, 30, 60], limit(" min"));
    let (text, value, all): (_, _, &[u16]) = match game_type {
        GameType::Champion => return,
        GameType::CaptureTheFlag => {
            ("Capture limit", &mut hosting.capture_limit, &[0, 1, 3, 5, 7, 10])
        }
        _ => ("Score limit", &mut hosting.score_limit, &[0, 10, 15, 25, 50, 100, 200]),
    };
    ui.choice(area.row(ROW), text, value, all, limit(""));
}

impl Screen for Host {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let can_listen = context.network.can_listen();
        let mut area = ui.dialog("Host a game", if can_listen { 1000.0 } else { 740.0 }, 428.0);
        let mut footer = footer(&mut area);
        let usual_name = format!("{}'s game", context.settings.player_name());
        let hosting = &mut context.settings.hosting;
        choose_rules(ui, area.cut_left(340.0), hosting, &usual_name);
        area.cut_left(20.0);
        let mut is_ready = true;
        if can_listen {
            let [map, guests] = area.columns(20.0);
            self.choose_map(ui, map, hosting);
            is_ready = self.choose_guests(ui, guests, hosting);
        } else {
            self.choose_map(ui, area, hosting);
        }

        let start = footer.cut_right(BUTTON_WIDTH);
        if !is_ready {
            ui.disabled_button(start, "Start");
        } else if ui.main_button(start, "Start") {
            let mut setup = Box::new(setup(hosting, &usual_name, &self.maps));
            let port = (can_listen && hosting.open).then_some(hosting.port);
            if port.is_some() {
                setup.variables.password = hosting.password.as_str().into();
            }
            let destination = Destination::Hosted { setup, maps: self.maps.clone(), port };
            return Next::open(Play::start(context, destination));
        }
        if back_button(ui, &mut footer) { Next::Back } else { Next::Stay }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_choices_become_the_rules() {
        let hosting = Hosting {
            game_type: GameType::CaptureTheFlag,
            variant: Variant::Instagib,
            map: "ctf-sluice".into(),
            rotate_maps: false,
            bots: 9,
            max_players: 4,
            minutes: 5,
            ..Hosting::default()
        };
        let Setup { variables, rotation, bots, .. } =
            setup(&hosting, "Ada's", &MapLibrary::built_in());
        assert_eq!(rotation, ["CTF-Sluice".parse().unwrap()]);
        assert_eq!((variables.sub_game_type, variables.game_time_limit), (1, 300.0));
        assert_eq!((bots.players, variables.max_players), (10, 10));
        assert_eq!(variables.game_name, "Ada's".into());
    }

    #[test]
    fn a_map_without_flags_is_not_offered_for_capturing_them() {
        let text = "[grid]\n# # # # #\n# * . * #\n# # # # #";
        let mut maps = MapLibrary::built_in();
        maps.insert(MapFile::from_text("Bare".parse().unwrap(), text).unwrap());
        let first = |game_type| {
            let hosting = Hosting { game_type, map: "Bare".into(), ..Hosting::default() };
            setup(&hosting, "", &maps).rotation[0].to_string()
        };
        assert_eq!(first(GameType::Deathmatch), "Bare");
        assert_eq!(first(GameType::CaptureTheFlag), "CTF-Orchard");
    }
}
