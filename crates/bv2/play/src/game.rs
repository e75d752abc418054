//! The frame: input, the ticks that are due, and the top screen.

use std::time::Duration;

use bv2_babonet::Network;
use bv2_game::Dice;
use port_files::Files;
use port_gl1 as gl;
use port_host::{Error, Hashes, Host, Platform, Shape};

use crate::Launch;
use crate::account::Account;
use crate::menus::{Scenery, Title};
use crate::play::{Place, Play, Viewing, Watch};
use crate::screen::{Context, Next, Screen};
use crate::settings::Settings;
use crate::ui::{Colour, Errand, Rect, Style, Ui, palette};

const WARNING_SECONDS: f32 = 8.0;
const REMARK_SECONDS: f32 = 3.0;
/// In a picture of fewer points from top to bottom, the usual layout's text is too small to read.
const COMPACT_BELOW: f32 = 480.0;

/// The whole client. A host opens one, and calls [`Game::frame`] until that is false.
#[derive(Debug)]
pub struct Game {
    context: Context,
    ui: Ui,
    screens: Vec<Box<dyn Screen>>,
    /// The match behind the menus. It is made when a menu first needs it, so that a link leads into
    /// a game without delay.
    scenery: Option<Scenery>,
    /// The settings as they were when loaded, or last saved.
    saved: Settings,
    /// The settings as they were when saving was last tried.
    tried: Option<Settings>,
    has_failed_to_save: bool,
    /// A line along the top of any screen, and when it goes, on the `ui`'s clock.
    banner: Option<(String, Colour, f32)>,
    last_frame: Duration,
    /// This field comes last, so that the window outlives what draws in it.
    platform: Platform,
}

impl Game {
    /// Loads the settings, and starts at the title or in the launch's game or demo. Fails only if graphics do.
    pub fn open(
        host: Box<dyn Host>,
        mut files: Files,
        network: Network,
        launch: Launch,
    ) -> Result<Self, Error> {
        let (platform, mut gl) = Platform::open(host, Shape::Wide)?;
        let (mut dice, ui) = (Dice::new(launch.seed), Ui::new(&mut gl));
        let mut settings = Settings::load(&mut files, &mut dice);
        let saved = settings.clone();
        if let Some(name) = &launch.name {
            settings.rename(name);
        }
        let account =
            launch.web.clone().map(|web| Account::open(web, launch.site.clone(), &mut files));
        let (sounds, pointer) = Default::default();
        let mut context = Context {
            launch,
            settings,
            account,
            files,
            network,
            sounds,
            dice,
            gl,
            pointer,
            tick_fraction: 0.0,
        };

        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::default())];
        if let Some(screening) = context.launch.screening.take() {
            screens.push(Box::new(Watch::start(&mut context, screening)));
        } else if let Some(destination) = context.launch.destination.take() {
            screens.push(Box::new(Play::start(&mut context, destination)));
        }
        let last_frame = platform.now();
        Ok(Self {
            context,
            ui,
            screens,
            scenery: None,
            saved,
            tried: None,
            has_failed_to_save: false,
            banner: None,
            last_frame,
            platform,
        })
    }

    /// Runs a frame, and returns false once the game has ended.
    pub fn frame(&mut self) -> bool {
        let is_compact = self.is_compact();
        self.platform.reshape(if is_compact { Shape::Panoramic } else { Shape::Wide });
        if !self.platform.begin_frame(&mut self.context.gl) || self.screens.is_empty() {
            self.close();
            return false;
        }
        let now = self.platform.now();
        let seconds =
            now.saturating_sub(std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        self.platform.input.sample();
        self.ui.begin(&mut self.platform.input, self.context.gl.size(), is_compact, seconds);
        self.tick();
        self.draw();
        self.run_errand();

        // Saving waits for the end of a drag, which would otherwise write the file at every frame.
        if !self.ui.is_dragging() && self.tried.as_ref() != Some(&self.context.settings) {
            self.save_settings();
        }
        let Context { gl, sounds, settings, pointer, .. } = &mut self.context;
        self.platform.set_pointer_style(std::mem::take(pointer));
        self.platform.present(gl, Some(sounds.mixer(settings)));
        true
    }

    /// Runs the ticks that are due and draws nothing, for a host whose window is hidden.
    pub fn idle(&mut self) {
        self.platform.begin_frame(&mut self.context.gl);
        self.tick();
    }

    /// Saves what is unsaved. A host that ends the game itself calls this.
    pub fn close(&mut self) {
        while let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
        if self.tried.as_ref() != Some(&self.context.settings) || self.has_failed_to_save {
            self.save_settings();
        }
    }

    /// Names a PNG file for the last frame, which is saved when the game is dropped.
    #[cfg(not(target_family = "wasm"))]
    pub fn save_last_frame_as(&mut self, path: Option<String>) {
        self.platform.save_last_frame_as(path);
    }

    /// Returns a headless run's hashes so far.
    pub fn hashes(&self) -> Option<Hashes> {
        self.platform.hashes()
    }

    /// Returns each line of text in the last frame, and where its middle is in the layout.
    pub fn captions(&self) -> impl Iterator<Item = (&str, glam::Vec2)> {
        self.ui.captions()
    }

    /// Returns the game that the player is in, or is trying to get into.
    pub fn place(&self) -> Option<&Place> {
        self.screens.iter().find_map(|screen| screen.place())
    }

    /// Returns what the viewer of a demo is showing, if one is open.
    pub fn viewing(&self) -> Option<Viewing> {
        self.screens.last()?.viewing()
    }

    fn is_compact(&mut self) -> bool {
        let host = self.platform.host();
        let ([_, height], _) = Shape::Wide.fit(host.window_size());
        height as f32 / host.density() < COMPACT_BELOW
            && self.screens.last().is_some_and(|top| top.can_be_compact())
    }

    fn run_errand(&mut self) {
        let host = self.platform.host();
        host.offer_keyboard(self.ui.entry.as_ref());
        let (text, colour, seconds) = match self.ui.errand.take() {
            Some(Errand::Copy(text)) if host.copy(&text) => {
                (format!("Copied {text}"), palette::GOOD, REMARK_SECONDS)
            }
            Some(Errand::Copy(text)) => {
                (format!("This cannot be copied here: {text}"), palette::BAD, WARNING_SECONDS)
            }
            Some(Errand::ChooseFile(extension)) if !host.choose_file(extension) => (
                format!("Drop a .{extension} file on this window"),
                palette::ACCENT,
                WARNING_SECONDS,
            ),
            Some(Errand::ChooseFile(_)) | None => return,
        };
        self.banner = Some((text, colour, self.ui.seconds + seconds));
    }

    fn tick(&mut self) {
        if let Some(account) = &mut self.context.account {
            account.poll(&mut self.context.files);
        }
        let shows_scenery = self.screens.last().is_some_and(|top| !top.is_opaque());
        for _ in 0..self.platform.ticks_due() {
            self.screens.iter_mut().for_each(|screen| screen.tick(&mut self.context));
            if let Some(scenery) = self.scenery.as_mut().filter(|_| shows_scenery) {
                scenery.tick();
            }
        }
        self.context.tick_fraction = self.platform.tick_fraction();
    }

    fn draw(&mut self) {
        let (context, Some(top)) = (&mut self.context, self.screens.last_mut()) else { return };
        let [width, height] = context.gl.size().map(|side| side as i32);
        context.gl.viewport(0, 0, width, height);
        context.gl.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        if !top.is_opaque() {
            self.scenery
                .get_or_insert_with(|| Scenery::new(context.dice.seed()))
                .draw(context, &mut self.ui);
        }
        let next = top.frame(context, &mut self.ui);
        self.ui.draw_keyboard();
        self.banner.take_if(|(.., until)| *until < self.ui.seconds);
        if let Some((text, colour, _)) = &self.banner {
            draw_banner(&mut self.ui, text, *colour);
        }
        self.ui.flush(&mut context.gl);
        if let Some(cue) = self.ui.take_cue() {
            context.sounds.cue(cue);
        }

        if !matches!(next, Next::Stay) {
            self.ui.forget_focus();
        }
        match next {
            Next::Open(screen) => self.screens.push(screen),
            Next::Quit => self.platform.quit(),
            Next::Back => {
                top.close(context);
                self.screens.pop();
            }
            Next::Stay => {}
        }
    }

    fn save_settings(&mut self) {
        let Context { settings, files, .. } = &mut self.context;
        self.tried = Some(settings.clone());
        let outcome = settings.save(&self.saved, files);
        if std::mem::replace(&mut self.has_failed_to_save, outcome.is_err()) {
            self.banner = None;
        }
        match outcome {
            Ok(()) => self.saved = settings.clone(),
            Err(why) => {
                log::warn!("cannot save the settings: {why}");
                let text = format!("Your settings could not be saved: {why}");
                self.banner = Some((text, palette::BAD, self.ui.seconds + WARNING_SECONDS));
            }
        }
    }
}

/// The banner takes no input, since a fight may be on.
fn draw_banner(ui: &mut Ui, text: &str, colour: Colour) {
    let style = Style::NOTE.bold().centred().colour(colour);
    let lines = ui.wrap(text, ui.screen.width - 24.0, style).len();
    let strip = Rect { height: lines as f32 * style.line_height() + 8.0, ..ui.screen };
    ui.fill(strip, [10, 13, 20, 255]);
    ui.paragraph(strip.inset(12.0, 4.0), text, style);
}
