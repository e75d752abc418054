//! What every screen is given, and how one leads to another.

use std::fmt::Debug;

use bv2_babonet::Network;
use bv2_game::Dice;
use port_files::Files;
use port_gl1::Gl;
use port_host::PointerStyle;

use crate::Launch;
use crate::account::Account;
use crate::play::{Place, Viewing};
use crate::settings::Settings;
use crate::sounds::Sounds;
use crate::ui::Ui;

/// What outlasts a screen.
#[derive(Debug)]
pub struct Context {
    /// The launch settings without their destination or demo, which the game takes as it opens.
    pub launch: Launch,
    /// The player's settings, which the game saves soon after any change.
    pub settings: Settings,
    /// Who is signed in, on a host that can reach a server's pages.
    pub account: Option<Account>,
    /// Where the settings, the player's maps and the editor's draft are kept.
    pub files: Files,
    /// The network, for joining, hosting, the game list and pings.
    pub network: Network,
    /// The sounds, whose mix the game plays after each frame.
    pub sounds: Sounds,
    /// Dice that the launch seeded. Screens take all chance from here, so that a run repeats.
    pub dice: Dice,
    /// The GL context. It is cleared before each frame, with the viewport on the whole picture.
    pub gl: Gl,
    /// The pointer's style, which goes back to the default before each frame.
    pub pointer: PointerStyle,
    /// How far this frame is into the next tick, from 0 to 1.
    pub tick_fraction: f32,
}

/// A menu, a game or the editor. Screens form a stack, and only the top one gets frames.
pub trait Screen: Debug {
    /// Runs 30 times a second, also while other screens lie on top.
    fn tick(&mut self, _context: &mut Context) {}

    /// Takes this frame's input and draws. What `ui` is given goes over what `gl` was.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next;

    /// Returns whether it covers the picture. If not, the menus' scenery shows behind it.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Returns whether it has a compact layout, for a small screen.
    fn can_be_compact(&self) -> bool {
        true
    }

    /// Returns the game that it is in.
    fn place(&self) -> Option<&Place> {
        None
    }

    /// Returns what it shows of a demo.
    fn viewing(&self) -> Option<Viewing> {
        None
    }

    /// Frees the screen's textures and saves its work. It is called before the screen is dropped,
    /// also at the game's end.
    fn close(&mut self, _context: &mut Context) {}
}

/// What happens to the stack of screens after a frame.
#[derive(Debug)]
pub enum Next {
    /// This screen gets the next frame too.
    Stay,
    /// Lays another screen on top. This one goes on ticking below it.
    Open(Box<dyn Screen>),
    /// Closes this screen, which uncovers the one below.
    Back,
    /// Closes every screen, and ends the game.
    Quit,
}

impl Context {
    /// Returns the name that the player owns at this game's server, if they are signed in there.
    pub fn owned_name_at(&self, game: &str) -> Option<&str> {
        self.account.as_ref().filter(|account| account.holds_at(game))?.name()
    }
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}
