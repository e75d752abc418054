//! GLU: cameras, projecting points, mipmaps and quadrics.

mod mipmaps;
mod quadric;
pub mod tessellator;

use glam::{DMat4, DVec2, DVec3, DVec4};

pub use mipmaps::{build_mipmaps, scale_image};
pub use quadric::{Normals, Quadric, Style};

use crate::Gl;

/// GLU's own code for an unknown enum, which is not GL's.
pub const INVALID_ENUM: u32 = 100_900;
/// GLU's own code for a number out of range, which is not GL's.
pub const INVALID_VALUE: u32 = 100_901;

/// Multiplies the current matrix by a perspective. `fovy` is in degrees. A volume of no size does
/// nothing.
pub fn perspective(gl: &mut Gl, fovy: f64, aspect: f64, near: f64, far: f64) {
    let matrix = DMat4::perspective_rh_gl(fovy.to_radians(), aspect, near, far);
    if matrix.is_finite() {
        gl.multiply("gluPerspective", Ok(matrix.as_mat4()));
    }
}

/// Multiplies the current matrix by the view from `eye` towards `centre`.
pub fn look_at(gl: &mut Gl, eye: [f64; 3], centre: [f64; 3], up: [f64; 3]) {
    let forward = (DVec3::from(centre) - DVec3::from(eye)).normalize_or_zero();
    let right = forward.cross(up.into()).normalize_or_zero();
    let axes = DMat4::from_cols(
        right.extend(0.0),
        right.cross(forward).extend(0.0),
        (-forward).extend(0.0),
        DVec4::W,
    );
    gl.multiply("gluLookAt", Ok(axes.transpose().as_mat4()));
    gl.translate(-eye[0] as f32, -eye[1] as f32, -eye[2] as f32);
}

/// Multiplies the current matrix by one that makes an area of the viewport fill the view.
pub fn pick_matrix(gl: &mut Gl, centre: [f64; 2], size: [f64; 2], viewport: [i32; 4]) {
    let [x, y, width, height] = viewport.map(f64::from);
    let (whole, size) = (DVec2::new(width, height), DVec2::from(size));
    if size.min_element() > 0.0 {
        let shift = (whole - 2.0 * (DVec2::from(centre) - DVec2::new(x, y))) / size;
        let matrix = DMat4::from_translation(shift.extend(0.0))
            * DMat4::from_scale((whole / size).extend(1.0));
        gl.multiply("gluPickMatrix", Ok(matrix.as_mat4()));
    }
}

/// What stands between a point of the world and the window, as `glGet` gives it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The matrix from the world to the eye, in column order.
    pub modelview: [f64; 16],
    /// The matrix from the eye to clip space, in column order.
    pub projection: [f64; 16],
    /// The viewport as x and y from the bottom left, width and height, in pixels.
    pub viewport: [i32; 4],
}

impl View {
    /// Returns a point's window x and y from the bottom left and its depth from 0 to 1, or `None`
    /// in the plane of the eye.
    pub fn project(&self, point: [f64; 3]) -> Option<[f64; 3]> {
        let (origin, size) = self.window();
        Some((origin + size * (transform(self.matrix(), point.into())? + 1.0) / 2.0).into())
    }

    /// Returns the point of the world at a place in the window, or `None` if the matrices cannot be
    /// inverted.
    pub fn unproject(&self, window: [f64; 3]) -> Option<[f64; 3]> {
        let (origin, size) = self.window();
        let inverse = Some(self.matrix()).filter(|matrix| matrix.determinant() != 0.0)?.inverse();
        transform(inverse, (DVec3::from(window) - origin) / size * 2.0 - 1.0).map(Into::into)
    }

    fn matrix(&self) -> DMat4 {
        DMat4::from_cols_array(&self.projection) * DMat4::from_cols_array(&self.modelview)
    }

    fn window(&self) -> (DVec3, DVec3) {
        let [x, y, width, height] = self.viewport.map(f64::from);
        (DVec3::new(x, y, 0.0), DVec3::new(width, height, 1.0))
    }
}

fn transform(matrix: DMat4, point: DVec3) -> Option<DVec3> {
    let result = matrix * point.extend(1.0);
    (result.w != 0.0).then(|| result.truncate() / result.w)
}
