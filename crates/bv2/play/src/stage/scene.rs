//! GL's state for a picture, and the order of its passes.

use glam::{Vec3, vec3};
use port_gl1::{self as gl, Gl};

use super::figures::{Figures, Solids};
use super::skins::Skins;
use super::sprites::{Layers, Sprites, upload_shapes};
use super::terrain::Terrain;
use super::view::Lens;

/// The way to the sun.
pub const SUN: Vec3 = vec3(-0.48, 0.48, 0.734);

/// Gathers a picture, and draws it.
#[derive(Debug, Default)]
pub struct Scene {
    layers: Layers,
    solids: Solids,
    skins: Skins,
    shapes: Option<u32>,
}

/// Returns the viewport as x, y, width and height.
pub fn viewport(gl: &mut Gl) -> [i32; 4] {
    let mut area = [0; 4];
    if let Some(answer) = gl.get(gl::VIEWPORT) {
        area.iter_mut().zip(answer.integers()).for_each(|(side, value)| *side = value);
    }
    area
}

pub fn aspect([.., width, height]: [i32; 4]) -> f32 {
    width.max(1) as f32 / height.max(1) as f32
}

/// Runs `draw`, and then puts GL's state and matrices back.
pub fn borrowing(gl: &mut Gl, draw: impl FnOnce(&mut Gl)) {
    gl.push_attrib(gl::ALL_ATTRIB_BITS);
    for mode in [gl::PROJECTION, gl::MODELVIEW] {
        gl.matrix_mode(mode);
        gl.push_matrix();
    }
    draw(gl);
    for mode in [gl::PROJECTION, gl::MODELVIEW] {
        gl.matrix_mode(mode);
        gl.pop_matrix();
    }
    gl.pop_attrib();
}

pub fn clear_depth(gl: &mut Gl, [x, y, width, height]: [i32; 4]) {
    // A caller's scissor already bounds what is drawn.
    if !gl.is_enabled(gl::SCISSOR_TEST) {
        gl.scissor(x, y, width, height);
        gl.enable(gl::SCISSOR_TEST);
    }
    gl.depth_mask(true);
    gl.clear(gl::DEPTH_BUFFER_BIT);
}

impl Scene {
    pub fn figures<'a>(&'a mut self, lens: &'a Lens, seconds: f32, fraction: f32) -> Figures<'a> {
        let sprites = Sprites { lens, layers: &mut self.layers };
        Figures { sprites, solids: &mut self.solids, seconds, fraction }
    }

    /// Draws the picture. Without terrain, it is a close-up.
    pub fn draw(
        &mut self,
        gl: &mut Gl,
        lens: &Lens,
        mut terrain: Option<&mut Terrain>,
        seconds: f32,
    ) {
        let shapes = *self.shapes.get_or_insert_with(|| upload_shapes(gl));
        prepare(gl, lens, terrain.is_none());
        if let Some(terrain) = &mut terrain {
            terrain.draw_ground(gl, lens, seconds);
            gl.bind_texture(gl::TEXTURE_2D, shapes);
            self.layers.stains.flush(gl);
            terrain.draw_shadows(gl, lens);
        }
        gl.bind_texture(gl::TEXTURE_2D, shapes);
        gl.blend_func(gl::DST_COLOR, gl::ONE);
        self.layers.light.flush(gl);
        gl.blend_func(gl::ONE, gl::ONE_MINUS_SRC_ALPHA);
        self.layers.floor.flush(gl);

        gl.enable(gl::DEPTH_TEST);
        gl.enable(gl::CULL_FACE);
        if let Some(terrain) = &terrain {
            terrain.draw_walls(gl, lens);
        }
        self.solids.draw(gl, &mut self.skins, terrain.is_none());

        gl.depth_mask(false);
        gl.bind_texture(gl::TEXTURE_2D, shapes);
        self.layers.air.flush(gl);
    }

    pub fn close(&mut self, gl: &mut Gl) {
        self.skins.close(gl);
        gl.delete_textures(self.shapes.take().as_slice());
    }
}

fn prepare(gl: &mut Gl, lens: &Lens, close_up: bool) {
    gl.matrix_mode(gl::PROJECTION);
    gl.load_matrix(&lens.projection.to_cols_array());
    gl.matrix_mode(gl::MODELVIEW);
    gl.load_matrix(&lens.camera.to_cols_array());
    for capability in [gl::DEPTH_TEST, gl::CULL_FACE, gl::LIGHTING, gl::FOG, gl::ALPHA_TEST] {
        gl.disable(capability);
    }
    for capability in [gl::TEXTURE_2D, gl::BLEND, gl::LIGHT0, gl::COLOR_MATERIAL, gl::NORMALIZE] {
        gl.enable(capability);
    }
    gl.blend_func(gl::ONE, gl::ONE_MINUS_SRC_ALPHA);
    gl.depth_mask(true);
    gl.depth_func(gl::LEQUAL);
    // A close-up looks north, where the sun would be behind its subject.
    let sun = if close_up { SUN.with_y(-SUN.y) } else { SUN };
    gl.light(gl::LIGHT0, gl::POSITION, &sun.extend(0.0).to_array());
    gl.light(gl::LIGHT0, gl::DIFFUSE, &[0.74, 0.7, 0.6, 1.0]);
    gl.light_model(gl::LIGHT_MODEL_AMBIENT, &[0.38, 0.4, 0.48, 1.0]);
}
