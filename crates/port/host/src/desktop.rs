//! A window, by SDL2.

mod events;
mod speaker;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use port_gl1::es::Es;
use port_gl1::native::Glow;
use sdl2::audio::{AudioQueue, AudioSpecDesired};
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval};
use sdl2::{EventPump, Sdl, VideoSubsystem};

use self::events::{Pad, translate};
pub use self::speaker::Speaker;
use crate::{Error, Event, Host, PointerStyle};

/// How much sound is kept queued: enough to ride out a slow frame, and too little to notice.
const SOUND_AHEAD: Duration = Duration::from_millis(70);

/// What [`Desktop::open`] is asked for.
#[derive(Debug, Clone, Copy)]
pub struct Window<'a> {
    /// The text for the title bar.
    pub title: &'a str,
    /// Width and height at first, in points, of which a dense display has fewer than pixels.
    pub size: [u32; 2],
    /// Starts on the whole screen, at the desktop's resolution. Alt+Enter switches.
    pub fullscreen: bool,
    /// The limit on the frame rate. The display's own rate also holds it back.
    pub most_frames_per_second: u32,
}

/// The host with a resizable window, the real clock, the first gamepad and the default sound device.
#[derive(derive_more::Debug)]
#[debug("Desktop({:?})", window.title())]
pub struct Desktop {
    sdl: Sdl,
    _context: GLContext,
    window: sdl2::video::Window,
    pump: EventPump,
    pad: Pad,
    events: VecDeque<Event>,
    /// The rate asked for, and the device unless there is none.
    sound: Option<(u32, Option<AudioQueue<f32>>)>,
    started: Instant,
    frame_length: Duration,
    next_frame: Instant,
    /// How far sound has been asked for. Without a device the mixer still runs, by the clock, so
    /// that sounds end.
    sounded_until: Instant,
}

impl Desktop {
    /// Makes the window, with an OpenGL ES 3 context or, where there is none as on macOS, an OpenGL
    /// 3.3 core context. Sound is opened later, and may be missing.
    pub fn open(options: Window) -> Result<Self, Error> {
        let sdl = sdl2::init().map_err(Error::Window)?;
        let video = sdl.video().map_err(Error::Window)?;
        let (window, context) =
            open_window(&video, options, GLProfile::GLES, 0).or_else(|why| {
                log::info!("trying OpenGL 3.3, since there is no OpenGL ES 3: {why}");
                video.gl_attr().set_context_flags().forward_compatible().set();
                open_window(&video, options, GLProfile::Core, 3)
            })?;
        if let Err(why) = video.gl_set_swap_interval(SwapInterval::VSync) {
            log::info!("frames are paced by the clock alone: {why}");
        }
        video.text_input().start();
        let now = Instant::now();
        Ok(Self {
            pump: sdl.event_pump().map_err(Error::Window)?,
            pad: Pad::new(&sdl),
            sdl,
            _context: context,
            window,
            events: VecDeque::new(),
            sound: None,
            started: now,
            frame_length: Duration::from_secs(1) / options.most_frames_per_second.max(1),
            next_frame: now,
            sounded_until: now,
        })
    }

    fn open_sound(&self, rate: u32) -> Option<AudioQueue<f32>> {
        let spec =
            AudioSpecDesired { freq: Some(rate as i32), channels: Some(2), samples: Some(512) };
        let queue = self.sdl.audio().and_then(|audio| audio.open_queue(None, &spec));
        queue
            .inspect(AudioQueue::resume)
            .inspect_err(|why| log::warn!("there is no sound: {why}"))
            .ok()
    }

    fn toggle_fullscreen(&mut self) {
        let is_windowed = self.window.fullscreen_state() == FullscreenType::Off;
        let next = if is_windowed { FullscreenType::Desktop } else { FullscreenType::Off };
        if let Err(why) = self.window.set_fullscreen(next) {
            log::warn!("cannot switch to or from the full screen: {why}");
        }
    }
}

/// Makes a window and its context. The profile decides which driver a window is made for, so each
/// attempt needs its own.
fn open_window(
    video: &VideoSubsystem,
    options: Window,
    profile: GLProfile,
    minor_version: u8,
) -> Result<(sdl2::video::Window, GLContext), Error> {
    video.gl_attr().set_context_profile(profile);
    video.gl_attr().set_context_version(3, minor_version);
    let mut builder = video.window(options.title, options.size[0], options.size[1]);
    builder.opengl().resizable().allow_highdpi().position_centered();
    if options.fullscreen {
        builder.fullscreen_desktop();
    }
    let window = builder.build().map_err(|why| Error::Window(why.to_string()))?;
    let context = window.gl_create_context().map_err(Error::Graphics)?;
    Ok((window, context))
}

impl Host for Desktop {
    #[allow(unsafe_code)]
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        let video = self.window.subsystem();
        let find =
            |name: &std::ffi::CStr| video.gl_get_proc_address(&name.to_string_lossy()).cast();
        // SAFETY: `open` made such a context current on this thread, which `Desktop` cannot leave.
        Ok(Box::new(unsafe { Glow::load(find) }))
    }

    fn window_size(&self) -> [u32; 2] {
        self.window.drawable_size().into()
    }

    fn density(&self) -> f32 {
        self.window_size()[0] as f32 / self.window.size().0.max(1) as f32
    }

    fn now(&self) -> Duration {
        self.started.elapsed() + Duration::from_secs(1)
    }

    fn begin_frame(&mut self) {
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        self.next_frame = (self.next_frame + self.frame_length).max(Instant::now());
        // The pointer is reported in points, of which a dense display has fewer than pixels.
        let density = self.density();
        while let Some(event) = self.pump.poll_event() {
            if events::is_alt_enter(&event) {
                self.toggle_fullscreen();
            } else {
                translate(event, density, &mut self.pad, &mut self.events);
            }
        }
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn present(&mut self) {
        self.window.gl_swap_window();
    }

    fn sound_wanted(&mut self, rate: u32) -> usize {
        if self.sound.as_ref().is_none_or(|&(open, _)| open != rate) {
            self.sound = Some((rate, self.open_sound(rate)));
        }
        let frames = |time: Duration| (time.as_secs_f64() * f64::from(rate)) as usize;
        let passed = std::mem::replace(&mut self.sounded_until, Instant::now()).elapsed();
        match &self.sound {
            Some((_, Some(queue))) => {
                frames(SOUND_AHEAD).saturating_sub(queue.size() as usize / size_of::<[f32; 2]>())
            }
            _ => frames(passed.min(SOUND_AHEAD)),
        }
    }

    fn play(&mut self, samples: &[f32]) {
        if let Some((_, device)) = &mut self.sound
            && let Some(Err(why)) = device.as_ref().map(|queue| queue.queue_audio(samples))
        {
            log::warn!("the sound has stopped: {why}");
            *device = None;
        }
    }

    fn set_pointer(&mut self, style: PointerStyle) {
        self.sdl.mouse().show_cursor(!style.hidden);
        self.window.set_mouse_grab(style.confined);
    }

    fn copy(&mut self, text: &str) -> bool {
        self.window.subsystem().clipboard().set_clipboard_text(text).is_ok()
    }
}
