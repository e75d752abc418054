//! What holds on any device: batching, hashes, our own copies, and bad input.

use port_gl1::es::{Hashed, Null};
use port_gl1::*;

fn context() -> Gl {
    Gl::new(Box::new(Null), 64, 64).unwrap()
}

fn bind_new_texture(gl: &mut Gl) {
    let name = gl.gen_texture();
    gl.bind_texture(TEXTURE_2D, name);
    glu::build_mipmaps(gl, TEXTURE_2D, RGBA, &[1, 1], RGBA, &[1, 2, 3, 4]).unwrap();
}

#[test]
fn panels_text_and_lines_share_a_draw_call_until_the_texture_changes() {
    let mut gl = context();
    for _font in 0..2 {
        bind_new_texture(&mut gl);
        for _label in 0..10 {
            gl.push_attrib(ENABLE_BIT);
            gl.enable(TEXTURE_2D);
            gl.rect(0.0, 0.0, 1.0, 1.0);
            gl.pop_attrib();
            gl.rotate(5.0, 0.0, 0.0, 1.0);
            gl.rect(0.0, 0.0, 1.0, 1.0);
            gl.draw_arrays(LINES, &Arrays::new(&[[0, 0], [1, 1]]), 0, 2);
        }
    }
    gl.flush();
    assert_eq!((gl.draw_calls(), gl.get_error()), (2, NO_ERROR));
}

#[test]
fn the_hash_follows_the_drawing_and_ignores_screenshots() {
    let hash = |right: f32, screenshot: bool| {
        let (device, digest) = Hashed::new(Box::new(Null));
        let mut gl = Gl::new(Box::new(device), 8, 8).unwrap();
        gl.rect(0.0, 0.0, right, 1.0);
        gl.present([8, 8], [0, 0, 8, 8]);
        screenshot.then(|| gl.screenshot());
        digest.value()
    };
    assert_eq!(hash(1.0, false), hash(1.0, true));
    assert_ne!(hash(1.0, false), hash(0.9, false));
}

#[test]
fn a_texture_reads_back_from_a_device_that_gives_only_zeros() {
    let mut gl = context();
    gl.tex_image(TEXTURE_2D, 0, RGBA, &[2, 1], 0, RGBA, Some(&[1, 2, 3, 4, 5, 6, 7, 8]));
    gl.tex_sub_image(TEXTURE_2D, 0, &[1, 0], &[1, 1], BGR, &[30, 20, 10]);
    let mut pixels = [0; 8];
    gl.get_tex_image(TEXTURE_2D, 0, RGBA, &mut pixels);
    assert_eq!(pixels, [1, 2, 3, 4, 10, 20, 30, 255]);
}

#[test]
fn a_map_sized_image_is_scaled_to_the_nearest_powers_of_two() {
    let mut gl = context();
    gl.pixel_store(UNPACK_ALIGNMENT, &[1.0]);
    glu::build_mipmaps(&mut gl, TEXTURE_2D, 3, &[63, 43], RGB, &[255; 63 * 43 * 3]).unwrap();
    let mut pixels = [0; 64 * 32 * 3];
    gl.get_tex_image(TEXTURE_2D, 0, RGB, &mut pixels);
    assert_eq!(gl.level_size(TEXTURE_2D, 0), [64, 32]);
    assert!(pixels.iter().all(|&level| level == 255));
}

#[test]
fn bad_calls_set_gls_own_errors() {
    type Mistake = fn(&mut Gl);
    let mistakes: [(Mistake, u32); 12] = [
        (|gl| gl.pop_attrib(), STACK_UNDERFLOW),
        (|gl| gl.pop_client_attrib(), STACK_UNDERFLOW),
        (|gl| (0..100).for_each(|_| gl.push_matrix()), STACK_OVERFLOW),
        (|gl| (0..100).for_each(|_| gl.push_attrib(ALL_ATTRIB_BITS)), STACK_OVERFLOW),
        (|gl| gl.end_list(), INVALID_OPERATION),
        (|gl| gl.enable(FRAMEBUFFER_SRGB), INVALID_ENUM),
        (|gl| gl.logic_op(NAND), INVALID_ENUM),
        (|gl| gl.light(LIGHT0, POSITION, &[1.0]), INVALID_VALUE),
        (|gl| gl.draw_elements(LINES, &Arrays::new(&[[0, 0], [1, 1]]), &[0u8, 2]), INVALID_VALUE),
        (|gl| gl.draw_arrays(LINES, &Arrays::new(&[[0, 0]]), usize::MAX, 2), INVALID_VALUE),
        (|gl| gl.tex_image(TEXTURE_2D, 0, RGB, &[4, 4], 0, RGB, Some(&[0; 47])), INVALID_VALUE),
        (|gl| gl.tex_sub_image(TEXTURE_2D, 0, &[0, 0], &[1, 1], RGB, &[0; 3]), INVALID_OPERATION),
    ];
    for (index, (mistake, error)) in mistakes.into_iter().enumerate() {
        let mut gl = context();
        mistake(&mut gl);
        assert_eq!([gl.get_error(), gl.get_error()], [error, NO_ERROR], "mistake {index}");
    }
    assert!(matches!(context().resize(0, 1), Err(Error::Size(0, 1))));
}

#[test]
fn a_list_that_calls_itself_twice_comes_to_an_end() {
    let mut gl = context();
    gl.new_list(1, COMPILE);
    gl.call_list(1);
    gl.call_list(1);
    gl.end_list();
    gl.call_list(1);
    assert_eq!(gl.get_error(), OUT_OF_MEMORY);
}

#[test]
fn a_scene_of_many_copies_of_a_large_list_is_drawn_whole() {
    let mut gl = context();
    gl.new_list(1, COMPILE);
    (0..limits::LIST_CALLS / 1000).for_each(|_| gl.normal([0.0, 0.0, 1.0]));
    gl.end_list();
    gl.new_list(2, COMPILE);
    (0..1010).for_each(|_| gl.call_list(1));
    gl.end_list();
    gl.call_list(2);
    assert_eq!(gl.get_error(), NO_ERROR);
}

#[test]
fn triangles_that_are_nowhere_are_not_drawn() {
    let mut gl = context();
    gl.rect(0.0, 0.0, f32::NAN, 1.0);
    gl.rect(2.0, 2.0, 3.0, 3.0);
    gl.flush();
    assert_eq!(gl.draw_calls(), 0);
}

// The specification says so. Mesa 22 leaves the light on, so the scenes cannot check it.
#[test]
fn popping_the_enables_switches_a_light_back_off() {
    let mut gl = context();
    gl.push_attrib(ENABLE_BIT);
    gl.enable(LIGHT3);
    gl.pop_attrib();
    assert!(!gl.is_enabled(LIGHT3));
}
