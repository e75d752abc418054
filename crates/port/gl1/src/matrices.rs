//! The matrix stacks. Matrices are 16 numbers in column order, as in GL.

use glam::{DMat4, Mat4, Vec3, Vec4};

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, OVERFLOW, Outcome, UNDERFLOW, require};
use crate::{Gl, limits};

#[derive(Default)]
pub(crate) struct Stack {
    pub top: Mat4,
    pub below: Vec<Mat4>,
}

#[derive(Default)]
pub(crate) struct Stacks {
    pub modelview: Stack,
    pub projection: Stack,
    pub texture: [Stack; limits::UNITS],
}

/// Returns a plane's equation in the space that `matrix` leads to.
pub(crate) fn carry_plane(matrix: &Mat4, plane: Vec4) -> Vec4 {
    let matrix = Some(matrix.as_dmat4()).filter(|matrix| matrix.determinant() != 0.0);
    matrix.map_or(plane, |matrix| (matrix.inverse().transpose() * plane.as_dvec4()).as_vec4())
}

impl Gl {
    fn stack(&mut self) -> &mut Stack {
        match self.state.transform.matrix_mode {
            MODELVIEW => &mut self.matrices.modelview,
            PROJECTION => &mut self.matrices.projection,
            _ => &mut self.matrices.texture[self.state.active_unit],
        }
    }

    #[inline]
    pub(crate) fn multiply(&mut self, call: &'static str, matrix: Outcome<Mat4>) {
        self.command(call, move |gl| matrix.map(|matrix| gl.stack().top *= matrix));
    }

    /// Saves the current matrix. A stack holds [`limits::STACK_DEPTH`], the current one included.
    pub fn push_matrix(&mut self) {
        self.command("glPushMatrix", |gl| {
            let stack = gl.stack();
            require(stack.below.len() + 1 < limits::STACK_DEPTH, OVERFLOW)
                .map(|()| stack.below.push(stack.top))
        });
    }

    /// Goes back to the last one saved. With none, that is `STACK_UNDERFLOW`.
    pub fn pop_matrix(&mut self) {
        self.command("glPopMatrix", |gl| {
            let stack = gl.stack();
            stack.below.pop().ok_or(UNDERFLOW).map(|matrix| stack.top = matrix)
        });
    }

    /// Resets the current matrix, and leaves those that were saved.
    pub fn load_identity(&mut self) {
        self.load_matrix(&Mat4::IDENTITY.to_cols_array());
    }

    /// Replaces the current matrix with one in column order.
    pub fn load_matrix(&mut self, matrix: &[f32; 16]) {
        let matrix = Mat4::from_cols_array(matrix);
        self.command("glLoadMatrix", move |gl| {
            gl.stack().top = matrix;
            Ok(())
        });
    }

    /// Multiplies on the right, so `matrix` is the first to act on a vertex.
    pub fn mult_matrix(&mut self, matrix: &[f32; 16]) {
        self.multiply("glMultMatrix", Ok(Mat4::from_cols_array(matrix)));
    }

    /// Moves what is drawn next, along the current matrix's axes.
    pub fn translate(&mut self, x: f32, y: f32, z: f32) {
        self.multiply("glTranslate", Ok(Mat4::from_translation(Vec3::new(x, y, z))));
    }

    /// Stretches what is drawn next. Lit shapes then need `NORMALIZE` or `RESCALE_NORMAL`.
    pub fn scale(&mut self, x: f32, y: f32, z: f32) {
        self.multiply("glScale", Ok(Mat4::from_diagonal(Vec3::new(x, y, z).extend(1.0))));
    }

    /// Turns what is drawn next about an axis. An axis of no length turns nothing.
    pub fn rotate(&mut self, degrees: f32, x: f32, y: f32, z: f32) {
        let axis = Vec3::new(x, y, z).try_normalize();
        let turn =
            axis.map_or(Mat4::IDENTITY, |axis| Mat4::from_axis_angle(axis, degrees.to_radians()));
        self.multiply("glRotate", Ok(turn));
    }

    /// Multiplies by a parallel projection. A volume of no size is `INVALID_VALUE`.
    pub fn ortho(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
        let valid = require(left != right && bottom != top && near != far, OUT_OF_RANGE);
        let matrix = DMat4::orthographic_rh_gl(left, right, bottom, top, near, far);
        self.multiply("glOrtho", valid.map(|()| matrix.as_mat4()));
    }

    /// Multiplies by a perspective whose edges are given at `near`. Both distances must be above 0.
    pub fn frustum(&mut self, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
        let valid = require(
            left != right && bottom != top && near != far && near > 0.0 && far > 0.0,
            OUT_OF_RANGE,
        );
        let matrix = DMat4::frustum_rh_gl(left, right, bottom, top, near, far);
        self.multiply("glFrustum", valid.map(|()| matrix.as_mat4()));
    }
}
