//! The last questions before a server is joined: its address, its password, or both.

use bv2_babonet::Address;

use super::{BUTTON_WIDTH, back_button, footer};
use crate::Destination;
use crate::play::Play;
use crate::screen::{Context, Next, Screen};
use crate::settings::{ADDRESS_LENGTH, GAME_PORT, PASSWORD_LENGTH, Settings};
use crate::ui::palette::BAD;
use crate::ui::{Field, ROW, Style, Ui};

/// The screen that asks where to join. It stays below the game, so that a mistake can be put right
/// without typing everything again.
#[derive(Debug, Default)]
pub(super) struct Join {
    address: String,
    /// The name of a game from the list, whose address is settled.
    listed_as: Option<String>,
    password: String,
    mistake: String,
}

impl Join {
    pub fn by_address(settings: &Settings) -> Self {
        Self { address: settings.last_address.clone(), ..Self::default() }
    }

    pub fn with_password(address: String, name: String) -> Self {
        Self { address, listed_as: Some(name), ..Self::default() }
    }

    fn join(&mut self, context: &mut Context) -> Next {
        let (address, password) = (self.address.trim().to_owned(), self.password.clone());
        if let Err(error) = Address::parse(&address, GAME_PORT) {
            self.mistake = error.to_string();
            return Next::Stay;
        }
        self.mistake.clear();
        if self.listed_as.is_none() {
            context.settings.last_address.clone_from(&address);
        }
        let destination = Destination::Server { address, password };
        Next::open(Play::start_named(context, destination, self.listed_as.clone()))
    }
}

impl Screen for Join {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let (heading, hint) = match self.listed_as {
            Some(_) => ("This game has a password", "Password"),
            None => ("Join by address", "Password, if the game has one"),
        };
        let mut area = ui.dialog(heading, 560.0, 270.0);
        let (mut footer, first, second) = (footer(&mut area), area.row(ROW), area.row(ROW));
        let mut entered = false;
        if let Some(name) = &self.listed_as {
            ui.label(first, name, Style::LABEL);
            ui.prefer(second);
        } else {
            let hint = "host, host:port or wss://…";
            let field = Field { hint, limit: ADDRESS_LENGTH, is_secret: false };
            ui.prefer(first);
            entered = ui.field(first, &mut self.address, field);
        }
        let field = Field { hint, limit: PASSWORD_LENGTH, is_secret: true };
        entered |= ui.game_field(second, &mut self.password, field);
        ui.paragraph(area, &self.mistake, Style::NOTE.size(14.0).colour(BAD));
        if ui.main_button(footer.cut_right(BUTTON_WIDTH), "Join") || entered {
            return self.join(context);
        }
        if back_button(ui, &mut footer) { Next::Back } else { Next::Stay }
    }
}
