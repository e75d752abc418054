//! The frame: input in, ticks counted, then picture and sound out.

use std::time::Duration;

use port_gl1::Gl;
use port_sound::Mixer;

#[cfg(not(target_family = "wasm"))]
use crate::screenshot::LastFrame;
use crate::{Error, Event, Hashes, Host, Input, PointerStyle, Timer};

const TICKS_PER_SECOND: u32 = 30;

/// The picture that the game draws. It is centred in the window, between black bars if need be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The largest 16:9 that fits, in the window's own pixels.
    Wide,
    /// The same, but it widens with the window up to 7:3, which fills a phone.
    Panoramic,
    /// Always this size, scaled to fit.
    Fixed([u32; 2]),
}

impl Shape {
    /// Returns the picture's size, and its x, y, width and height in a window.
    pub fn fit(self, window: [u32; 2]) -> ([u32; 2], [i32; 4]) {
        let ratio = match self {
            Self::Panoramic if u64::from(window[0]) * 3 > u64::from(window[1]) * 7 => [7, 3],
            Self::Panoramic if u64::from(window[0]) * 9 > u64::from(window[1]) * 16 => window,
            Self::Wide | Self::Panoramic => [16, 9],
            Self::Fixed(size) => size,
        };
        let ([across, down], [width, height]) =
            (ratio.map(|it| u64::from(it.max(1))), window.map(u64::from));
        let shown = [width.min(height * across / down), height.min(width * down / across)]
            .map(|it| it.max(1));
        let margin = |whole: u64, part: u64| whole.saturating_sub(part) / 2;
        let place = [margin(width, shown[0]), margin(height, shown[1]), shown[0], shown[1]];
        let size = if let Self::Fixed(size) = self { size } else { shown.map(|it| it as u32) };
        (size, place.map(|it| it as i32))
    }
}

/// A host with the loop's state: sampled input, the tick timer and the picture's place in the window.
#[derive(derive_more::Debug)]
#[debug("Platform({shape:?})")]
pub struct Platform {
    host: Box<dyn Host>,
    shape: Shape,
    /// The input, which [`Platform::begin_frame`] feeds. The game samples it, once for each update.
    pub input: Input,
    /// The timer of updates, which runs at 30 ticks a second, until it is replaced.
    pub timer: Timer,
    /// When this frame began.
    frame_time: Duration,
    pointer: PointerStyle,
    screenshots: Vec<String>,
    #[cfg(not(target_family = "wasm"))]
    last_frame: Option<LastFrame>,
    sound: Vec<f32>,
    quitting: bool,
}

impl Platform {
    /// Opens the platform, and makes the game's GL context on the host's device, at the size that
    /// `shape` gives.
    pub fn open(mut host: Box<dyn Host>, shape: Shape) -> Result<(Self, Gl), Error> {
        let ([width, height], _) = shape.fit(host.window_size());
        let gl = Gl::new(host.device()?, width, height)
            .map_err(|why| Error::Graphics(why.to_string()))?;
        let (input, pointer, screenshots, sound, quitting) = Default::default();
        let (timer, frame_time) = (Timer::new(TICKS_PER_SECOND), host.now());
        Ok((
            Self {
                host,
                shape,
                input,
                timer,
                frame_time,
                pointer,
                screenshots,
                #[cfg(not(target_family = "wasm"))]
                last_frame: None,
                sound,
                quitting,
            },
            gl,
        ))
    }

    /// Waits for the frame, follows the window's size and takes in its events. It returns false
    /// when it is time to quit.
    pub fn begin_frame(&mut self, gl: &mut Gl) -> bool {
        self.begin_frame_with(gl, |_| {})
    }

    /// Does what [`Platform::begin_frame`] does, and also shows each event to `watch`.
    pub fn begin_frame_with(&mut self, gl: &mut Gl, mut watch: impl FnMut(&Event)) -> bool {
        self.host.begin_frame();
        self.frame_time = self.host.now();
        while let Some(mut event) = self.host.poll_event() {
            match &mut event {
                Event::Quit => self.quitting = true,
                Event::Screenshot(path) => self.screenshots.push(path.clone()),
                Event::Pointer { at, .. } => *at = self.in_picture(*at, true),
                Event::Touch { at, .. } => *at = self.in_picture(*at, false),
                _ => {}
            }
            self.input.take(&event);
            watch(&event);
        }
        let (size @ [width, height], _) = self.shape.fit(self.host.window_size());
        // A window too large for the device gets the last picture's size, scaled up.
        if size != gl.size() && gl.resize(width, height).is_err() {
            self.shape = Shape::Fixed(gl.size());
        }
        !self.quitting
    }

    /// Returns how many fixed updates have come due since the last call.
    pub fn ticks_due(&mut self) -> u32 {
        self.timer.ticks_due(self.frame_time)
    }

    /// Returns how far this frame is into the next tick, from 0 to 1.
    pub fn tick_fraction(&self) -> f32 {
        self.timer.fraction(self.frame_time)
    }

    /// Shows what has been drawn, and plays the sound that is due.
    pub fn present(&mut self, gl: &mut Gl, mixer: Option<&mut Mixer>) {
        let window = self.host.window_size();
        gl.present(window, self.shape.fit(window).1);
        for _path in std::mem::take(&mut self.screenshots) {
            #[cfg(not(target_family = "wasm"))]
            if let Err(why) = crate::save_screenshot(gl, &_path) {
                log::error!("{why}");
            }
        }
        #[cfg(not(target_family = "wasm"))]
        if let Some(last_frame) = &mut self.last_frame {
            last_frame.copy(gl);
        }
        if let Some(mixer) = mixer {
            self.sound.resize(2 * self.host.sound_wanted(mixer.rate()), 0.0);
            mixer.mix(&mut self.sound);
            self.host.play(&self.sound);
        }
        self.host.present();
    }

    /// Names a PNG file for the last frame that is presented. It is saved when the platform is
    /// dropped, or when this is called again.
    #[cfg(not(target_family = "wasm"))]
    pub fn save_last_frame_as(&mut self, path: Option<String>) {
        self.last_frame = path.map(LastFrame::new);
    }

    /// Changes the picture's shape from the next frame on, unless that is fixed.
    pub fn reshape(&mut self, shape: Shape) {
        if !matches!(self.shape, Shape::Fixed(_)) {
            self.shape = shape;
        }
    }

    /// Returns the host, for what it offers besides the frame.
    pub fn host(&mut self) -> &mut dyn Host {
        self.host.as_mut()
    }

    /// Makes the next [`Platform::begin_frame`] false.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Returns the host's clock at this moment. Ticks go by its reading at the start of the frame.
    pub fn now(&self) -> Duration {
        self.host.now()
    }

    /// Returns the pointer's style as it was last set, whether or not the host could comply.
    pub fn pointer_style(&self) -> PointerStyle {
        self.pointer
    }

    /// Sets the pointer's style. That is cheap enough for every frame: the host hears only of a
    /// change.
    pub fn set_pointer_style(&mut self, style: PointerStyle) {
        if std::mem::replace(&mut self.pointer, style) != style {
            self.host.set_pointer(style);
        }
    }

    /// Returns the hashes of the run so far, or `None` if the host's runs do not repeat.
    pub fn hashes(&self) -> Option<Hashes> {
        self.host.hashes()
    }

    /// Converts a point of the window to the picture's pixels. If it `is_confined`, a point on the
    /// bars counts as the picture's edge.
    fn in_picture(&self, at: [i32; 2], is_confined: bool) -> [i32; 2] {
        let (size, place) = self.shape.fit(self.host.window_size());
        [0, 1].map(|axis| {
            let [at, start, shown] = [at[axis], place[axis], place[axis + 2]].map(i64::from);
            let offset = if is_confined { (at - start).clamp(0, shown - 1) } else { at - start };
            (offset * i64::from(size[axis]) / shown) as i32
        })
    }
}
