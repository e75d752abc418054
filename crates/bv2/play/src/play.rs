//! Playing: from connecting until the player leaves.

mod camera;
mod failure;
mod hosted;
mod input;
mod link;
mod names;

use bv2_player::Profile;
use bv2_wire::TeamChoice;

pub use self::failure::Failure;
pub use self::hosted::HostedGame;
pub use self::link::Link;
use crate::Destination;
use crate::screen::{Context, Next, Screen};
use crate::stage::Stage;
use crate::ui::*;

#[derive(Debug)]
pub struct Play {
    game: Result<(Option<HostedGame>, Link), Failure>,
    stage: Stage,
    input: input::Input,
    camera: camera::Camera,
    in_menu: bool,
    ticks: u32,
}

impl Play {
    pub fn start(context: &mut Context, destination: Destination) -> Self {
        let (settings, seed) = (&context.settings, context.dice.seed());
        let mut profile =
            Profile { look: settings.look(), ..Profile::named(settings.player_name()) };
        let game = match destination {
            Destination::Server { address, password } => {
                profile.password = password.as_str().into();
                Ok((None, context.network.connect(&address, 3333)))
            }
            Destination::Hosted { setup, maps, port } => {
                HostedGame::start(&mut context.network, &setup, maps, port, seed)
                    .map(|(game, wire)| (Some(game), wire))
            }
        };
        let game = game.map(|(hosted, wire)| (hosted, Link::new(wire, profile, seed)));
        let (input, camera, ticks) = Default::default();
        Self { game, stage: Stage::new(&mut context.gl, seed), input, camera, in_menu: true, ticks }
    }
}

impl Screen for Play {
    fn tick(&mut self, context: &mut Context) {
        let Ok((hosted, link)) = &mut self.game else { return };
        hosted.iter_mut().for_each(HostedGame::tick);
        let mut controls = self.input.take_controls(link.client.babo());
        self.ticks += 1;
        controls.fire |= link.client.babo().is_none() && self.ticks.is_multiple_of(2);
        let loadout = bv2_wire::Primary::from_code(context.settings.primary as i8);
        link.client.choose_weapons(bv2_player::Loadout {
            primary: loadout.unwrap_or(bv2_wire::Primary::Smg),
            ..Default::default()
        });
        let result = link.tick(&controls, |message, client| {
            self.stage.observe(message, client);
            context.sounds.observe(message, client);
        });
        link.sent.iter().for_each(|message| context.sounds.observe_sent(message, &link.client));
        self.stage.tick(&link.client);
        self.camera.tick(&link.client, controls.movement);
        context.sounds.tick(&link.client, &self.camera.view(1.0, false));
        if let Err(failure) = result {
            self.game = Err(failure);
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next {
        let link = match &mut self.game {
            Ok((_, link)) => link,
            Err(failure) => {
                let area = ui.dialog(failure.heading(), 480.0, 200.0);
                ui.paragraph(area, &failure.to_string(), Style::BODY);
                return if ui.take_back() { Next::Back } else { Next::Stay };
            }
        };
        let fraction = context.tick_fraction;
        let mut view = self.camera.view(fraction, context.settings.tilted_view);
        self.input.sample(ui, &context.settings.bindings, &view, self.in_menu);
        if !link.client.is_in_game() {
            return if ui.take_back() { Next::Back } else { Next::Stay };
        }
        view.centre += self.stage.shake(fraction);
        self.stage.draw(&mut context.gl, &link.client, &view, fraction);
        self.in_menu ^= ui.take_back();
        if self.in_menu {
            let mut area = ui.dialog("Ready?", 300.0, 180.0);
            if ui.main_button(area.row(ROW), "Join") {
                link.client.choose_team(TeamChoice::Automatic);
                self.in_menu = false;
            }
            if ui.button(area.row(ROW), "Leave") {
                return Next::Back;
            }
        }
        Next::Stay
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn close(&mut self, context: &mut Context) {
        self.stage.close(&mut context.gl);
        context.sounds.leave_game();
    }
}
