//! The Game Browser: the games that a master lists, and those on the local network.

mod lan;
mod listing;
mod pings;
mod table;

use bv2_wire::master::Access;
use glam::{Vec2, vec2};
use port_host::Button;

use self::listing::{Listed, Listing, Progress};
use self::pings::Pings;
use self::table::Table;
use super::join::Join;
use super::{BUTTON_WIDTH, back_button, footer};
use crate::Destination;
use crate::play::Play;
use crate::screen::{Context, Next, Screen};
use crate::settings::{ADDRESS_LENGTH, Settings};
use crate::ui::palette::{BAD, MUTED, TEXT};
use crate::ui::{Field, List, ROW, Rect, Style, Ui};

#[derive(Debug, Default)]
pub(super) struct Browser {
    listing: Listing,
    pings: Option<Pings>,
    table: Table,
    list: List,
    /// The address of the chosen game, which stays chosen when the rows move.
    chosen: Option<String>,
    /// Whether to ask the master again. It is set after a game too, by when the list is old.
    wants_refresh: bool,
    /// Whether the player has done nothing yet, so that the first rows may take the focus.
    is_untouched: bool,
}

impl Browser {
    pub fn new(context: &Context) -> Self {
        let mut browser = Self { pings: Pings::new(&context.network), ..Self::default() };
        browser.table.has_pings = browser.pings.is_some();
        browser.wants_refresh = true;
        browser
    }

    fn update(&mut self, context: &Context, seconds: f32) {
        if std::mem::take(&mut self.wants_refresh) {
            (self.listing, self.is_untouched) = (Listing::ask(context), true);
            if let Some(pings) = &mut self.pings {
                pings.restart();
                lan::search(&mut pings.peers);
            }
        }
        self.listing.update(seconds);
        if let Some(pings) = &mut self.pings {
            pings.update(seconds, &mut self.listing.games);
            lan::found(&mut pings.peers)
                .for_each(|game| listing::add(&mut self.listing.games, game));
        }
    }

    fn choose_master(&mut self, context: &mut Context, ui: &mut Ui, mut row: Rect) {
        let refresh = row.cut_right(BUTTON_WIDTH);
        row.cut_right(8.0);
        ui.label(row.cut_left(112.0), "Master server", Style::BODY);
        if let Progress::NoMaster = self.listing.progress {
            ui.prefer(row);
        }
        let hint = context.launch.master.as_deref().unwrap_or("host, host:port or wss://…");
        let field = Field { hint, limit: ADDRESS_LENGTH, is_secret: false };
        self.wants_refresh |= ui.field(row, &mut context.settings.master, field)
            | ui.button(refresh, "Refresh")
            | ui.take_press(Button::F5)
            | ui.take_press(Button::PAD_Y);
    }

    /// Says why there are no rows.
    fn explain(&self, ui: &mut Ui, area: Rect) {
        let (heading, advice, colour) = match &self.listing.progress {
            Progress::NoMaster if self.listing.games.is_empty() => {
                let lan = if self.pings.is_some() {
                    "No game has answered on the local network.\n"
                } else {
                    ""
                };
                let advice = "A master server lists games, and every rejoin server is one.\nType its address above, and press Enter.";
                ("No master server is set", format!("{lan}{advice}"), TEXT)
            }
            Progress::Asking(_) => ("Asking for games…", String::new(), MUTED),
            Progress::Failed(why) => (
                "The list could not be fetched",
                format!("{why}\nCheck the address above, and refresh."),
                BAD,
            ),
            Progress::Done if self.listing.games.is_empty() => {
                ("No games are listed", "Refresh in a while, or go back and host one.".into(), TEXT)
            }
            Progress::Done | Progress::NoMaster => {
                ("Every game is hidden", "Show the empty or the full ones, below.".into(), TEXT)
            }
        };
        let mut text = Rect::around(area.centre() + vec2(0.0, 10.0), 620.0, 110.0);
        ui.label(text.row(30.0), heading, Style::LABEL.size(20.0).centred().colour(colour));
        ui.paragraph(text, &advice, Style::BODY.centred().colour(MUTED));
    }

    fn summary(&self, shown: usize) -> (String, Style) {
        let text = match (&self.listing.progress, self.listing.games.len()) {
            (_, 0) => String::new(),
            (Progress::Failed(why), _) => {
                return (format!("The list is incomplete. {why}"), Style::NOTE.colour(BAD));
            }
            (_, 1) if shown == 1 => "1 game".into(),
            (_, all) if shown == all => format!("{all} games"),
            (_, all) => format!("{shown} of {all} shown"),
        };
        (text, Style::NOTE)
    }
}

fn is_shown(Listed { row, .. }: &Listed, settings: &Settings) -> bool {
    !(settings.hide_empty_games && row.players == 0
        || settings.hide_full_games && row.players >= row.max_players)
}

fn join(context: &mut Context, game: &Listed) -> Next {
    let (address, name) = (game.address.clone(), Ui::coloured(&game.row.name));
    match game.row.access {
        Access::Password => Next::open(Join::with_password(address, name)),
        Access::Open => {
            let destination = Destination::Server { address, password: String::new() };
            Next::open(Play::start_named(context, destination, Some(name)))
        }
    }
}

impl Screen for Browser {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        self.is_untouched &= ui.first_pressed().is_none();
        self.update(context, ui.frame_seconds);
        let mut area = ui.dialog("Game Browser", 980.0, 540.0);
        let (mut footer, beside_heading) =
            (footer(&mut area), Rect { y: area.y - 46.0, height: 38.0, ..area });
        self.choose_master(context, ui, area.row(ROW));
        self.table.heads(ui, area.cut_top(34.0).inset(14.0, 4.0));

        let settings = &mut context.settings;
        let mut games: Vec<_> =
            self.listing.games.iter().filter(|it| is_shown(it, settings)).collect();
        games.sort_by(|one, other| self.table.compare(one, other));
        let is_chosen = |game: &&Listed| Some(&game.address) == self.chosen.as_ref();
        if !games.get(self.list.selected).is_some_and(is_chosen) {
            self.list.selected = games.iter().position(is_chosen).unwrap_or(0);
        }
        if games.is_empty() {
            self.chosen.take_if(|_| matches!(self.listing.progress, Progress::Done));
        } else if std::mem::take(&mut self.is_untouched) {
            ui.set_focus(area);
        }
        let mut joins = ui.list(area, &mut self.list, games.len(), 30.0, |ui, row, at| {
            self.table.row(ui, row, games[at]);
        });
        let (summary, style) = self.summary(games.len());
        ui.label(beside_heading, &summary, style.right());

        let (is_done, join_area) = (back_button(ui, &mut footer), footer.cut_right(BUTTON_WIDTH));
        let [empty, full] = Rect::around(footer.centre(), 350.0, footer.height).columns(8.0);
        if ui.has_focus(area) && ui.take_step(Vec2::X) != 0 {
            // The way down may be a thousand rows long.
            ui.set_focus(empty);
        }
        ui.toggle(empty, "Hide empty", &mut settings.hide_empty_games);
        ui.toggle(full, "Hide full", &mut settings.hide_full_games);
        if let Some(game) = games.get(self.list.selected) {
            self.chosen = Some(game.address.clone());
            joins |= ui.main_button(join_area, "Join");
            if joins {
                self.wants_refresh = true;
                return join(context, game);
            }
        } else {
            self.explain(ui, area);
            ui.disabled_button(join_area, "Join");
        }
        if is_done { Next::Back } else { Next::Stay }
    }
}
