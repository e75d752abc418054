//! An EGL context without a window. EGL is loaded at run time, so building needs no package.

use std::ffi::{CStr, c_void};
use std::ptr::null;
use std::sync::LazyLock;

use khronos_egl::{self as egl, Context, Display, OPENGL_API, OPENGL_BIT, Surface};

use super::Glow;
use crate::Error;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_SURFACELESS: u32 = 0x31DD;

/// Drivers leave threads and exit handlers behind, so EGL is never unloaded.
static EGL: LazyLock<Result<Egl, String>> = LazyLock::new(|| {
    let library = if cfg!(windows) { "libEGL.dll" } else { "libEGL.so.1" };
    // SAFETY: this is the system's EGL.
    unsafe { Egl::load_required_from_filename(library) }.map_err(|cause| cause.to_string())
});

/// A context and the buffer that it draws into, current on the thread that made it.
#[derive(Debug)]
pub struct Offscreen {
    egl: &'static Egl,
    display: Display,
    surface: Surface,
    context: Option<Context>,
}

impl Offscreen {
    /// Makes a context of OpenGL ES 3 with an RGBA buffer and no depth, since the layer brings its
    /// own.
    pub fn es3(width: u32, height: u32) -> Result<Self, Error> {
        Self::open([width, height], egl::OPENGL_ES_API, [egl::OPENGL_ES3_BIT, 0, 3, 0])
    }

    /// Makes a context of OpenGL 3.3, for which EGL gives the core profile. It is what macOS has.
    pub fn core(width: u32, height: u32) -> Result<Self, Error> {
        Self::open([width, height], OPENGL_API, [OPENGL_BIT, 0, 3, 3])
    }

    /// Makes a context of the driver's own OpenGL 1.x, to compare the layer with.
    pub fn desktop(width: u32, height: u32) -> Result<Self, Error> {
        Self::open([width, height], OPENGL_API, [OPENGL_BIT, 24, 1, 0])
    }

    /// Returns the address of one of the driver's functions, never that of our export of the same
    /// name.
    pub fn function(&self, name: &CStr) -> *const c_void {
        self.egl.get_proc_address(&name.to_string_lossy()).map_or(null(), |it| it as *const c_void)
    }

    fn open(
        size: [u32; 2],
        api: u32,
        [renderable, depth, major, minor]: [i32; 4],
    ) -> Result<Self, Error> {
        let [width, height] = crate::error::checked_size(size[0], size[1])?;
        let egl = EGL.as_ref().map_err(|cause| Error::Egl(cause.clone()))?;

        // SAFETY: the surfaceless platform takes no display of the system's.
        let display = unsafe {
            egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )
        }
        .and_then(|display| egl.initialize(display).map(|_| display))
        .map_err(failed("opening the surfaceless display"))?;
        egl.bind_api(api).map_err(failed("choosing the API"))?;

        let wanted = [
            [egl::SURFACE_TYPE, egl::PBUFFER_BIT],
            [egl::RENDERABLE_TYPE, renderable],
            [egl::BLUE_SIZE, 8],
            [egl::ALPHA_SIZE, 8],
            [egl::DEPTH_SIZE, depth],
            [egl::NONE, egl::NONE],
        ];
        let config = egl
            .choose_first_config(display, wanted.as_flattened())
            .and_then(|found| found.ok_or(egl::Error::BadConfig))
            .map_err(failed("finding an RGBA configuration"))?;
        let surface = egl
            .create_pbuffer_surface(
                display,
                config,
                &[egl::WIDTH, width, egl::HEIGHT, height, egl::NONE],
            )
            .map_err(failed("creating the buffer"))?;

        let mut made = Self { egl, display, surface, context: None };
        let version =
            [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor, egl::NONE];
        let context = egl.create_context(display, config, None, &version);
        made.context = Some(context.map_err(failed("creating the context"))?);
        made.make_current()?;
        Ok(made)
    }

    /// Takes the thread back from another context.
    pub fn make_current(&self) -> Result<(), Error> {
        self.egl
            .make_current(self.display, Some(self.surface), Some(self.surface), self.context)
            .map_err(failed("making the context current"))
    }
}

fn failed(step: &str) -> impl FnOnce(egl::Error) -> Error {
    move |cause| Error::Egl(format!("{step} failed with error {:#x}", cause.native()))
}

impl Drop for Offscreen {
    /// Frees the context and its buffer. The display is shared by the process, so it stays.
    fn drop(&mut self) {
        if self.egl.get_current_context() == self.context {
            let _ = self.egl.make_current(self.display, None, None, None);
        }
        let _ = self.context.map(|context| self.egl.destroy_context(self.display, context));
        let _ = self.egl.destroy_surface(self.display, self.surface);
    }
}

/// A device with no window, on EGL's surfaceless platform. One thread can use one at a time.
pub type Surfaceless = Glow<Offscreen>;

impl Surfaceless {
    /// Opens the device. `width` and `height` are those of the buffer that stands in for a window.
    pub fn open(width: u32, height: u32) -> Result<Self, Error> {
        let context = Offscreen::es3(width, height)?;
        // SAFETY: the context is current, and the device keeps it alive on this thread.
        let device = unsafe { Glow::load(|name| context.function(name)) };
        Ok(device.owning(context))
    }
}
