//! Choosing the weapons for the next life.

use bv2_player::Client;
use bv2_wire::{Primary, Secondary, Weapon};
use port_host::Button;

use crate::play::names;
use crate::play::visit::loadout;
use crate::screen::Context;
use crate::stage::{Portrait, Stage};
use crate::ui::palette::*;
use crate::ui::{Rect, Style, Ui};

struct Offer {
    place: Rect,
    weapon: Weapon,
    portrait: Portrait,
    is_allowed: bool,
    is_chosen: bool,
}

pub fn frame(
    context: &mut Context,
    ui: &mut Ui,
    mut area: Rect,
    stage: &mut Stage,
    client: &Client,
) {
    let variables = &client.world().variables;
    let (chosen, is_random) =
        (loadout(&context.settings, variables), variables.has_random_weapons());

    let tile_height = (area.height - 2.0 * 26.0 - 3.0 * 8.0 - 18.0) / 3.0;
    let heading = area.cut_top(26.0);
    ui.label(heading, "WEAPON", Style::NOTE.bold());
    let places = [(); 2].map(|()| area.row(tile_height).columns::<4>(8.0)).concat();
    let primaries = places.into_iter().zip(Primary::ALL).map(|(place, primary)| Offer {
        place,
        weapon: primary.into(),
        portrait: Portrait::Primary(primary),
        is_allowed: variables.allows_primary(primary),
        is_chosen: primary == chosen.primary,
    });
    ui.label(area.cut_top(26.0), "SECONDARY", Style::NOTE.bold());
    let places = area.row(tile_height).columns::<4>(8.0);
    let secondaries = places.into_iter().zip(Secondary::ALL).map(|(place, secondary)| Offer {
        place,
        weapon: secondary.into(),
        portrait: Portrait::Secondary(secondary),
        is_allowed: variables.enable_secondary && variables.allows_secondary(secondary),
        is_chosen: secondary == chosen.secondary,
    });

    let (mut described, mut portraits) = (Weapon::from(chosen.primary), Vec::new());
    for Offer { place, weapon, portrait, is_allowed, is_chosen } in primaries.chain(secondaries) {
        let mut picture = place.inset(4.0, 4.0);
        let (caption, style) = (picture.cut_bottom(21.0), Style::LABEL.size(13.5).centred());
        if !is_allowed || is_random {
            ui.round(place, 7.0, faded(CONTROL, 0.4));
            let mark = if is_allowed { "Random" } else { "Not in this game" };
            ui.label(picture, mark, Style::NOTE.centred().colour(faded(MUTED, 0.6)));
            ui.label(caption, names::weapon(weapon), style.colour(faded(MUTED, 0.6)));
            continue;
        }
        let response = ui.tile(place, is_chosen);
        // Gunmetal needs something lighter behind it.
        ui.round(picture, 5.0, faded(if is_chosen { mix(ACCENT, TEXT, 0.4) } else { MUTED }, 0.3));
        ui.label(
            caption,
            names::weapon(weapon),
            style.colour(if is_chosen { ACCENT } else { TEXT }),
        );
        match portrait {
            Portrait::Primary(_) if response.clicked => context.settings.primary = weapon as u8,
            _ if response.clicked => context.settings.secondary = weapon as u8,
            _ => {}
        }
        if response.clicked && ui.released(Button::MOUSE_LEFT) {
            // Enter then still joins.
            ui.forget_focus();
        }
        if response.hovered || response.focused && described == chosen.primary.into() {
            described = weapon;
        }
        let sway = if is_chosen || response.hovered { 0.45 } else { 0.0 };
        portraits.push((picture, portrait, sway * libm::sinf(ui.seconds * 1.8)));
    }

    let advice = match is_random {
        true => "In this game each life comes with weapons drawn by lot.".to_owned(),
        false => format!("\x08{}   \x07{}", names::weapon(described), names::advice(described)),
    };
    ui.label(area, &advice, Style::BODY.size(14.0).colour(MUTED));
    if client.babo().is_some() && !is_random {
        ui.label(heading, "A change counts from your next life", Style::NOTE.right());
    }

    ui.flush(&mut context.gl);
    for (picture, portrait, turn) in portraits {
        stage.draw_portrait(&mut context.gl, ui.viewport(picture), portrait, turn);
    }
}
