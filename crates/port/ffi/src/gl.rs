//! `gl*` and `glu*`, on the calling thread's context. Without one they do nothing and return zero.
//!
//! SAFETY, for every export: a pointer is null or valid for as many values as OpenGL's manual says.
#![allow(non_snake_case, clippy::too_many_arguments)]

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use c_boundary::guard;
use port_gl1::{Gl, INVALID_VALUE};

/// Exports each `name(arguments) => body;` with `$gl` as the context.
macro_rules! exports {
    ($gl:ident; $($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? => $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        #[allow(missing_docs, reason = "OpenGL and GLU define these names")]
        pub unsafe extern "system" fn $name($($argument: $kind),*) $(-> $result)? {
            // SAFETY: the caller upholds the module's contract.
            $crate::gl::call(stringify!($name), |$gl| Some(unsafe { $body }))
        }
    )*};
}

#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
mod adoption;
mod arrays;
mod glu;
mod images;
mod queries;
mod state;
mod tessellator;
mod unsupported;
mod vertices;

#[cfg(any(not(target_family = "wasm"), target_os = "emscripten"))]
pub use self::adoption::*;
pub use self::{arrays::*, glu::*, images::*, queries::*, state::*, unsupported::*, vertices::*};

thread_local! {
    // This is never dropped: a game's static destructors still call GL, and the driver may be gone
    // by then.
    static CURRENT: ManuallyDrop<RefCell<Option<Gl>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Gives this thread a context or takes it away, and returns the one that it had.
///
/// # Panics
/// If called from within [`with`].
pub fn make_current(gl: Option<Gl>) -> Option<Gl> {
    CURRENT.with(|current| current.replace(gl))
}

/// Returns the export of that name, or null.
pub fn proc_address(name: &std::ffi::CStr) -> *const std::ffi::c_void {
    macro_rules! find {
        ($($name:ident)*) => {
            match name.to_str() {
                $(Ok(stringify!($name)) => $name as *const _,)*
                _ => std::ptr::null(),
            }
        };
    }
    find!(glAccum glAlphaFunc glArrayElement glBegin glBindTexture glBitmap glBlendFunc glCallList glCallLists glClear glClearColor glClearDepth glClearStencil glClipPlane glColor3b glColor3bv glColor3d glColor3dv glColor3f glColor3fv glColor3ub glColor3ubv glColor4b glColor4bv glColor4d glColor4dv glColor4f glColor4fv glColor4ub glColor4ubv glColorMask glColorMaterial glColorPointer glCopyPixels glCopyTexImage2D glCopyTexSubImage2D glCullFace glDeleteLists glDeleteTextures glDepthFunc glDepthMask glDepthRange glDisable glDisableClientState glDrawArrays glDrawBuffer glDrawElements glDrawPixels glEdgeFlag glEnable glEnableClientState glEnd glEndList glFinish glFlush glFogf glFogfv glFogi glFogiv glFrontFace glFrustum glGenLists glGenTextures glGetBooleanv glGetDoublev glGetError glGetFloatv glGetIntegerv glGetLightfv glGetLightiv glGetMaterialfv glGetMaterialiv glGetString glGetTexEnvfv glGetTexEnviv glGetTexImage glGetTexLevelParameteriv glGetTexParameteriv glHint glInterleavedArrays glIsEnabled glIsList glIsTexture glLightModelf glLightModelfv glLightModeli glLightModeliv glLightf glLightfv glLighti glLightiv glLineStipple glLineWidth glListBase glLoadIdentity glLoadMatrixd glLoadMatrixf glLogicOp glMaterialf glMaterialfv glMateriali glMaterialiv glMatrixMode glMultMatrixd glMultMatrixf glNewList glNormal3b glNormal3bv glNormal3d glNormal3dv glNormal3f glNormal3fv glNormal3i glNormal3iv glNormal3s glNormal3sv glNormalPointer glOrtho glPixelStoref glPixelStorei glPixelZoom glPointSize glPolygonMode glPolygonOffset glPolygonStipple glPopAttrib glPopClientAttrib glPopMatrix glPushAttrib glPushClientAttrib glPushMatrix glRasterPos2f glRasterPos2i glRasterPos3f glReadBuffer glReadPixels glRectd glRectf glRecti glRects glRotated glRotatef glScaled glScalef glScissor glShadeModel glStencilFunc glStencilMask glStencilOp glTexCoord1d glTexCoord1dv glTexCoord1f glTexCoord1fv glTexCoord1i glTexCoord1iv glTexCoord1s glTexCoord1sv glTexCoord2d glTexCoord2dv glTexCoord2f glTexCoord2fv glTexCoord2i glTexCoord2iv glTexCoord2s glTexCoord2sv glTexCoord3d glTexCoord3dv glTexCoord3f glTexCoord3fv glTexCoord3i glTexCoord3iv glTexCoord3s glTexCoord3sv glTexCoord4d glTexCoord4dv glTexCoord4f glTexCoord4fv glTexCoord4i glTexCoord4iv glTexCoord4s glTexCoord4sv glTexCoordPointer glTexEnvf glTexEnvfv glTexEnvi glTexEnviv glTexGenfv glTexGeni glTexImage2D glTexParameterf glTexParameterfv glTexParameteri glTexParameteriv glTexSubImage2D glTranslated glTranslatef glVertex2d glVertex2dv glVertex2f glVertex2fv glVertex2i glVertex2iv glVertex2s glVertex2sv glVertex3d glVertex3dv glVertex3f glVertex3fv glVertex3i glVertex3iv glVertex3s glVertex3sv glVertex4d glVertex4dv glVertex4f glVertex4fv glVertex4i glVertex4iv glVertex4s glVertex4sv glVertexPointer glViewport)
}

/// Makes this thread's calls do nothing once the process is exiting. Call it after loading the driver.
///
/// The destructors of a game's statics run after the driver's own, and drawing then hangs or crashes.
pub(crate) fn abandon_at_exit() {
    #[cfg(not(target_family = "wasm"))]
    {
        extern "C" fn abandon() {
            CURRENT.with(|current| {
                std::mem::forget(current.try_borrow_mut().ok().and_then(|mut gl| gl.take()));
            });
        }
        // SAFETY: the handler is a plain function, which does not unwind.
        unsafe { libc::atexit(abandon) };
    }
}

/// Runs `body` on this thread's context. It returns `None` if there is none, or it is already in
/// use.
#[inline]
pub fn with<R>(body: impl FnOnce(&mut Gl) -> R) -> Option<R> {
    CURRENT.with(|current| current.try_borrow_mut().ok()?.as_mut().map(body))
}

/// Runs an exported call. `body` gives `None` when a pointer that it needs is null.
#[inline]
fn call<R: Default>(name: &'static str, body: impl FnOnce(&mut Gl) -> Option<R>) -> R {
    let checked = |gl: &mut Gl| {
        let result = body(gl);
        if result.is_none() {
            gl.set_error(
                name,
                INVALID_VALUE,
                "a pointer is null, or a count or border is out of range",
            );
        }
        result
    };
    guard(None, || with(checked).flatten()).unwrap_or_default()
}

/// # Safety
/// `values` is null or points to `N` values.
unsafe fn read<T: Copy, const N: usize>(values: *const T) -> Option<[T; N]> {
    // SAFETY: the caller upholds the contract above.
    (!values.is_null()).then(|| unsafe { values.cast::<[T; N]>().read_unaligned() })
}

/// # Safety
/// `values` is null or points to `count` values. Games cast freely, so it need not be aligned.
unsafe fn read_many<T: Copy>(values: *const T, count: i32) -> Option<impl Iterator<Item = T>> {
    let count = usize::try_from(count).ok().filter(|&count| count <= port_gl1::limits::VERTICES)?;
    // SAFETY: the caller upholds the contract above.
    (count == 0 || !values.is_null())
        .then(|| (0..count).map(move |index| unsafe { values.add(index).read_unaligned() }))
}

/// # Safety
/// `into` is null or has room for the values.
unsafe fn write<T>(into: *mut T, values: impl IntoIterator<Item = T>) -> Option<()> {
    // SAFETY: the caller upholds the contract above.
    let store = |(index, value)| unsafe { into.add(index).write_unaligned(value) };
    (!into.is_null()).then(|| values.into_iter().enumerate().for_each(store))
}
