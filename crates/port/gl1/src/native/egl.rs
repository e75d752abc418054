//! An EGL context without a window. EGL is loaded at run time, so building needs no package.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use libloading::Library;

use crate::Error;

type Handle = *mut c_void;

const PLATFORM_SURFACELESS: u32 = 0x31DD;
const OPENGL_ES_API: u32 = 0x30A0;
const OPENGL_API: u32 = 0x30A2;
const OPENGL_ES3_BIT: i32 = 0x40;
const OPENGL_BIT: i32 = 0x8;
const PBUFFER_BIT: i32 = 0x1;
const ALPHA_SIZE: i32 = 0x3021;
const BLUE_SIZE: i32 = 0x3022;
const DEPTH_SIZE: i32 = 0x3025;
const SURFACE_TYPE: i32 = 0x3033;
const NONE: i32 = 0x3038;
const RENDERABLE_TYPE: i32 = 0x3040;
const HEIGHT: i32 = 0x3056;
const WIDTH: i32 = 0x3057;
const CONTEXT_MAJOR_VERSION: i32 = 0x3098;
const CONTEXT_MINOR_VERSION: i32 = 0x30FB;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        #[derive(Debug)]
        #[allow(non_snake_case)]
        struct Egl {
            $($name: unsafe extern "system" fn($($argument),*) -> $result,)*
            _library: Library,
        }

        impl Egl {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: this is the system's EGL, and the types are those of its specification.
                unsafe {
                    let library = Library::new(if cfg!(windows) { "libEGL.dll" } else { "libEGL.so.1" })?;
                    Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    eglGetPlatformDisplay(u32, Handle, *const isize) -> Handle;
    eglInitialize(Handle, *mut i32, *mut i32) -> u32;
    eglBindAPI(u32) -> u32;
    eglChooseConfig(Handle, *const i32, *mut Handle, i32, *mut i32) -> u32;
    eglCreatePbufferSurface(Handle, Handle, *const i32) -> Handle;
    eglCreateContext(Handle, Handle, Handle, *const i32) -> Handle;
    eglMakeCurrent(Handle, Handle, Handle, Handle) -> u32;
    eglGetCurrentContext() -> Handle;
    eglDestroySurface(Handle, Handle) -> u32;
    eglDestroyContext(Handle, Handle) -> u32;
    eglGetProcAddress(*const c_char) -> *const c_void;
    eglGetError() -> i32;
}

/// A context and the buffer that it draws into, current on the thread that made it.
#[derive(Debug)]
pub struct Offscreen {
    egl: &'static Egl,
    display: Handle,
    surface: Handle,
    context: Handle,
}

impl Offscreen {
    /// Makes a context of openGL ES 3 with an RGBA buffer and no depth, since the layer brings its
    /// own.
    pub fn es3(width: u32, height: u32) -> Result<Self, Error> {
        Self::open([width, height], OPENGL_ES_API, [OPENGL_ES3_BIT, 0, 3, 0])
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
        // SAFETY: the name ends in NUL.
        unsafe { (self.egl.eglGetProcAddress)(name.as_ptr()) }
    }

    fn open(
        size: [u32; 2],
        api: u32,
        [renderable, depth, major, minor]: [i32; 4],
    ) -> Result<Self, Error> {
        // Drivers leave threads and exit handlers behind, so EGL is never unloaded.
        static EGL: OnceLock<Result<Egl, libloading::Error>> = OnceLock::new();
        let [width, height] = crate::error::checked_size(size[0], size[1])?;
        let egl =
            EGL.get_or_init(Egl::load).as_ref().map_err(|cause| Error::Egl(cause.to_string()))?;
        // SAFETY: attribute lists end in NONE, and EGL checks the handles that it is given.
        unsafe {
            let check = |succeeded: bool, step: &str| match succeeded {
                true => Ok(()),
                false => {
                    Err(Error::Egl(format!("{step} failed with error {:#x}", (egl.eglGetError)())))
                }
            };
            let display = (egl.eglGetPlatformDisplay)(PLATFORM_SURFACELESS, null_mut(), null());
            check(
                (egl.eglInitialize)(display, null_mut(), null_mut()) != 0,
                "opening the surfaceless display",
            )?;
            check((egl.eglBindAPI)(api) != 0, "choosing the API")?;
            let wanted = [
                [SURFACE_TYPE, PBUFFER_BIT],
                [RENDERABLE_TYPE, renderable],
                [BLUE_SIZE, 8],
                [ALPHA_SIZE, 8],
                [DEPTH_SIZE, depth],
                [NONE, NONE],
            ];
            let (mut config, mut found) = (null_mut(), 0);
            (egl.eglChooseConfig)(display, wanted.as_ptr().cast(), &mut config, 1, &mut found);
            check(found > 0, "finding an RGBA configuration")?;

            let mut made = Self { egl, display, surface: null_mut(), context: null_mut() };
            made.surface = (egl.eglCreatePbufferSurface)(
                display,
                config,
                [WIDTH, width, HEIGHT, height, NONE].as_ptr(),
            );
            check(!made.surface.is_null(), "creating the buffer")?;
            let version = [CONTEXT_MAJOR_VERSION, major, CONTEXT_MINOR_VERSION, minor, NONE];
            made.context = (egl.eglCreateContext)(display, config, null_mut(), version.as_ptr());
            check(!made.context.is_null(), "creating the context")?;
            check(made.make_current(), "making the context current")?;
            Ok(made)
        }
    }

    /// Takes the thread back from another context. Returns false if EGL refuses.
    pub fn make_current(&self) -> bool {
        // SAFETY: the handles are ours, and alive.
        unsafe {
            (self.egl.eglMakeCurrent)(self.display, self.surface, self.surface, self.context) != 0
        }
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        // SAFETY: the handles are ours or null. The display is shared by the process, so it stays.
        unsafe {
            if (self.egl.eglGetCurrentContext)() == self.context {
                (self.egl.eglMakeCurrent)(self.display, null_mut(), null_mut(), null_mut());
            }
            (self.egl.eglDestroyContext)(self.display, self.context);
            (self.egl.eglDestroySurface)(self.display, self.surface);
        }
    }
}
