//! Presenting, on Mesa's OpenGL ES and on its core profile.
#![allow(unsafe_code)]

use port_gl1::es::{Es, Hashed, Null};
use port_gl1::native::{Glow, Offscreen, Surfaceless};
use port_gl1::*;

const RED_GLASS: [u8; 4] = [255, 0, 0, 0];

/// Presents a picture that is red on top, between bars, and then clears it to blue.
fn show_red_then_draw_blue(gl: &mut Gl) {
    gl.color([1.0, 0.0, 0.0, 0.0]);
    gl.rect(-1.0, 0.0, 1.0, 1.0);
    assert_eq!(gl.get_error(), NO_ERROR);
    gl.present([16, 8], [4, 0, 8, 8]);
    gl.clear_color([0.0, 0.0, 1.0, 1.0]);
    gl.clear(COLOR_BUFFER_BIT);
}

#[test]
#[ignore = "needs Mesa; scripts/test runs it"]
fn the_window_gets_the_picture_scaled_and_opaque_and_the_front_buffer_keeps_it() {
    for open in [Offscreen::es3, Offscreen::core] {
        check_presenting(&open(16, 8).unwrap());
    }
}

/// Red on the left, and then green all over at the same depth.
fn draw_in_fog(context: &Offscreen) -> Vec<u8> {
    // SAFETY: the context is current until the picture has been read.
    let device = unsafe { Glow::load(|name| context.function(name)) };
    let mut gl = Gl::new(Box::new(device), 4, 4).unwrap();
    gl.clear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT);
    for capability in [DEPTH_TEST, FOG, ALPHA_TEST] {
        gl.enable(capability);
    }
    gl.depth_range(0.25, 0.75);
    for (colour, right) in [([1.0, 0.0, 0.0, 1.0], 0.0), ([0.0, 1.0, 0.0, 1.0], 1.0)] {
        gl.color(colour);
        gl.rect(-1.0, -1.0, right, 1.0);
    }
    gl.screenshot()
}

#[test]
#[ignore = "needs Mesa; scripts/test runs it"]
fn the_core_profile_tests_depth_and_alpha_as_es_does() {
    let row = [[255, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 0, 255]];
    for open in [Offscreen::es3, Offscreen::core] {
        assert_eq!(draw_in_fog(&open(4, 4).unwrap()), row.as_flattened().repeat(4));
    }
}

fn check_presenting(context: &Offscreen) {
    // SAFETY: the context stays current for the whole test.
    let [device, mut window] =
        [(); 2].map(|()| unsafe { Glow::load(|name| context.function(name)) });
    let mut gl = Gl::new(Box::new(device), 4, 4).unwrap();
    show_red_then_draw_blue(&mut gl);

    let mut pixel = [9; 4];
    gl.read_buffer(FRONT);
    gl.read_pixels([0, 3, 1, 1], RGBA, &mut pixel);
    assert_eq!(pixel, RED_GLASS);
    assert_eq!(gl.screenshot()[..4], [0, 0, 255, 255]);

    let mut row = [[9; 4]; 16];
    window.bind_framebuffer(READ_FRAMEBUFFER, 0);
    window.read_pixels([0, 7, 16, 1], row.as_flattened_mut());
    assert_eq!(
        [row[3], row[4], row[11], row[12]],
        [[0, 0, 0, 255], [255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 255]]
    );
}

#[test]
#[ignore = "needs Mesa; scripts/test runs it"]
fn a_resized_picture_has_its_top_row_first() {
    let mut gl = Gl::new(Box::new(Surfaceless::open(16, 8).unwrap()), 4, 4).unwrap();
    gl.resize(1, 2).unwrap();
    gl.viewport(0, 0, 1, 2);
    gl.color([1.0, 0.0, 0.0, 0.0]);
    gl.rect(-1.0, 0.0, 1.0, 1.0);
    assert_eq!(gl.screenshot(), [RED_GLASS, [0; 4]].concat());
}

#[test]
#[ignore = "needs Mesa; scripts/test runs it"]
fn the_hash_is_the_same_with_and_without_a_driver() {
    let hash = |device: Box<dyn Es>| {
        let (device, digest) = Hashed::new(device);
        let mut gl = Gl::new(Box::new(device), 4, 4).unwrap();
        show_red_then_draw_blue(&mut gl);
        gl.copy_tex_image(TEXTURE_2D, 0, RGB, [0, 0], &[4, 4], 0);
        digest.value()
    };
    assert_eq!(hash(Box::new(Surfaceless::open(16, 8).unwrap())), hash(Box::new(Null)));
}
