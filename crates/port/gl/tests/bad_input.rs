//! Null pointers, stale handles and missing contexts at the C border.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use port_gl::*;
use port_gl1::*;

fn open() {
    make_current(Some(Gl::new(Box::new(es::Null), 8, 8).unwrap()));
}

#[test]
fn without_a_context_calls_do_nothing() {
    let mut viewport = [7; 4];
    // SAFETY: the pointers are valid.
    unsafe {
        glEnd();
        glGetIntegerv(VIEWPORT, viewport.as_mut_ptr());
        assert_eq!((glGenLists(1), glGetError(), *glGetString(EXTENSIONS)), (0, NO_ERROR, 0));
    }
    assert_eq!(viewport, [7; 4]);
}

#[test]
fn null_pointers_and_negative_counts_are_invalid_values() {
    open();
    // SAFETY: null is allowed everywhere.
    let calls: [fn(); 12] = unsafe {
        [
            || glVertex3fv(null()),
            || glMultMatrixf(null()),
            || glLightfv(LIGHT0, POSITION, null()),
            || glGetFloatv(CURRENT_COLOR, null_mut()),
            || glGenTextures(1, null_mut()),
            || glDeleteTextures(-1, &1),
            || glCallLists(3, UNSIGNED_BYTE, null()),
            || glReadPixels(0, 0, 1, 1, RGBA, UNSIGNED_BYTE, null_mut()),
            || glTexImage2D(TEXTURE_2D, 0, 4, i32::MAX, -1, 0, RGBA, UNSIGNED_BYTE, null()),
            || glDrawElements(TRIANGLES, 3, UNSIGNED_INT, null()),
            || gluSphere(null_mut(), 1.0, 8, 8),
            || {
                glEnableClientState(VERTEX_ARRAY);
                glDrawArrays(TRIANGLES, 0, 3);
            },
        ]
    };
    for (index, call) in calls.into_iter().enumerate() {
        call();
        assert_eq!(with(Gl::get_error), Some(INVALID_VALUE), "call {index}");
    }
}

#[test]
fn glu_reports_bad_input_in_its_own_way() {
    open();
    let stale = gluNewQuadric();
    gluDeleteQuadric(stale);
    gluDeleteQuadric(stale);
    gluQuadricTexture(stale, 1);
    let (flat, viewport, mut out) = ([0.0; 16], [0, 0, 8, 8], 0.0);
    let (flat, out) = (flat.as_ptr(), &raw mut out);
    // SAFETY: the pointers are null or valid.
    unsafe {
        assert_eq!(
            gluBuild2DMipmaps(TEXTURE_2D, 3, 4, 4, RGB, UNSIGNED_BYTE, null()),
            glu::INVALID_VALUE as i32
        );
        assert_eq!(gluUnProject(0.0, 0.0, 0.0, flat, flat, viewport.as_ptr(), out, out, out), 0);
        assert_eq!(gluProject(0.0, 0.0, 0.0, null(), null(), null(), out, out, out), 0);
        gluSphere(stale, 1.0, 8, 8);
        assert_eq!(glGetError(), INVALID_VALUE);
        glEnd();
        assert_eq!(glGetError(), INVALID_OPERATION);
    }
}
