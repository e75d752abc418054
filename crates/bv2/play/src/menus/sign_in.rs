//! Signing in to a server's profile, making one, and signing out.

use super::{BUTTON_WIDTH, back_button, footer};
use crate::account::{Account, Credentials};
use crate::screen::{Context, Next, Screen};
use crate::settings::{ADDRESS_LENGTH, NAME_LENGTH};
use crate::ui::palette::*;
use crate::ui::{Field, ROW, Rect, Style, Ui, capitalised};

/// The server has its own, lower limits, and names them.
const LONGEST_ENTRY: usize = 1024;

#[derive(Debug)]
pub(super) struct SignIn {
    typed: Credentials,
}

impl SignIn {
    pub fn new(context: &mut Context) -> Self {
        let mut typed = Credentials::default();
        if !context.settings.name_is_made_up {
            typed.name = context.settings.player_name().to_string();
        }
        if let Some(account) = &mut context.account {
            account.problem = None;
            typed.site = account.site().map(ToString::to_string).unwrap_or_default();
        }
        Self { typed }
    }

    /// Shows the fields, and returns whether Enter was pressed in one.
    fn fill_in(&mut self, ui: &mut Ui, area: &mut Rect, account: &Account) -> bool {
        let Credentials { site, login, password, name } = &mut self.typed;
        let field = |hint, limit| Field { hint, limit, is_secret: false };
        let rows = [
            ("Server's web address", site, field("https://play.example.org", ADDRESS_LENGTH)),
            ("Login", login, field("Your login", LONGEST_ENTRY)),
            ("Password", password, Field { is_secret: true, ..field("Password", LONGEST_ENTRY) }),
            ("Name, if you own none yet", name, field("The name to own", NAME_LENGTH)),
        ];
        let mut entered = false;
        for (caption, text, field) in rows.into_iter().skip(usize::from(!account.needs_address())) {
            let place = ui.captioned(area.row(ROW), caption);
            if text.is_empty() {
                ui.prefer(place);
            }
            entered |= ui.field(place, text, field);
        }
        entered
    }
}

impl Screen for SignIn {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let Some(account) = context.account.as_mut().filter(|it| it.name().is_none()) else {
            return Next::Back;
        };
        let height = if account.needs_address() { 376.0 } else { 334.0 };
        let mut area = ui.dialog("Sign in", 660.0, height);
        let mut footer = footer(&mut area);
        let entered = self.fill_in(ui, &mut area, account);
        let (note, colour) = match &account.problem {
            _ if account.is_busy() => ("Asking the server…".to_owned(), TEXT),
            Some(problem) => (capitalised(problem), BAD),
            None => ("With a profile, nobody else can play under your name.".to_owned(), MUTED),
        };
        ui.clipped(area, |ui| ui.paragraph(area, &note, Style::BODY.size(14.0).colour(colour)));

        let main = footer.cut_right(BUTTON_WIDTH);
        footer.cut_right(10.0);
        let signs_in = ui.main_button(main, "Sign in") || entered;
        let is_new = ui.button(footer.cut_right(170.0), "Make a profile");
        if (signs_in || is_new) && !account.is_busy() {
            account.sign_in(&self.typed, is_new);
        }
        if back_button(ui, &mut footer) { Next::Back } else { Next::Stay }
    }
}

/// Shows who is signed in, with the button that changes that, and returns where it leads.
pub(super) fn account_row(context: &mut Context, ui: &mut Ui, mut row: Rect) -> Next {
    let Some(account) = &mut context.account else { return Next::Stay };
    let button = row.cut_right(BUTTON_WIDTH);
    row.cut_right(12.0);
    let (text, colour) = match (&account.problem, account.name().zip(account.site())) {
        (Some(problem), _) => (capitalised(problem), BAD),
        (None, Some((name, site))) => (format!("Signed in as {name} at {}", site.host()), GOOD),
        (None, None) => ("You play as a guest".to_owned(), MUTED),
    };
    ui.label(row, &text, Style::BODY.colour(colour).right());
    if account.name().is_none() {
        if ui.button(button, "Sign in") {
            return Next::open(SignIn::new(context));
        }
    } else if ui.button(button, "Sign out") {
        account.sign_out(&mut context.files);
    }
    Next::Stay
}
