//! What every screen is given, and how one leads to another.

use std::fmt::Debug;

use bv2_babonet::Network;
use bv2_game::Dice;
use port_files::Files;
use port_gl1::Gl;
use port_host::PointerStyle;

use crate::Launch;
use crate::settings::Settings;
use crate::sounds::Sounds;
use crate::ui::Ui;

/// What outlasts a screen.
#[derive(Debug)]
pub struct Context {
    pub launch: Launch,
    /// Saved by the game soon after any change.
    pub settings: Settings,
    pub files: Files,
    pub network: Network,
    pub sounds: Sounds,
    pub dice: Dice,
    pub gl: Gl,
    /// Back to the default before each frame.
    pub pointer: PointerStyle,
    /// How far this frame is into the next tick, from 0 to 1.
    pub tick_fraction: f32,
}

pub trait Screen: Debug {
    /// 30 times a second, also while other screens lie on top.
    fn tick(&mut self, _context: &mut Context) {}

    /// Takes this frame's input and draws. What `ui` is given goes over what `gl` was.
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Next;

    /// Whether it covers the picture. If not, the menus' scenery shows behind it.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Before it is dropped, the game's end included: frees its textures and saves its work.
    fn close(&mut self, _context: &mut Context) {}
}

#[derive(Debug)]
pub enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes this screen first.
    Replace(Box<dyn Screen>),
    Back,
    Quit,
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}
