//! Selection and feedback, in which primitives are reported instead of drawn.

use glam::Vec4;

use crate::consts::*;
use crate::device::{Corner, SHADE, UNIT_SLOTS};
use crate::error::{
    OUT_OF_RANGE, OVERFLOW, Outcome, UNDERFLOW, illegal, nth, place, require, unknown,
};
use crate::parameters::{Value, Values, among};
use crate::{Gl, limits};

const MODES: [u32; 2] = [SELECT, FEEDBACK];

/// What leaving selection or feedback hands to the game.
#[derive(Debug, Default)]
pub struct Picked {
    /// The number of hits or of values, or -1 if the buffer was too small.
    pub result: i32,
    /// The address of the game's buffer.
    pub address: usize,
    /// What belongs in it. Feedback's values are the bits of floats.
    pub words: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Picking {
    /// `SELECT`, `FEEDBACK`, or `None` while drawing.
    pub mode: Option<u32>,
    /// The address and the length of the buffer for each of [`MODES`].
    buffers: [Option<(usize, usize)>; 2],
    /// What feedback says of a vertex, counting from `GL_2D`.
    detail: usize,
    names: Vec<u32>,
    /// The least and the greatest depth since the names last changed.
    hit: Option<[f32; 2]>,
    picked: Picked,
    room: usize,
}

impl Picking {
    fn write(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            match self.picked.words.len() < self.room {
                true => self.picked.words.push(word),
                false => self.picked.result = -1,
            }
        }
    }

    fn close_hit(&mut self) {
        if let Some(depths) = self.hit.take() {
            let [least, most] = depths.map(|depth| (f64::from(depth) * f64::from(u32::MAX)) as u32);
            self.picked.result += i32::from(self.picked.result >= 0);
            self.write(
                [self.names.len() as u32, least, most].into_iter().chain(self.names.clone()),
            );
        }
    }

    /// Reports a primitive by its feedback token, with each corner's place in the window.
    pub fn report(&mut self, token: u32, corners: impl ExactSizeIterator<Item = (Vec4, Corner)>) {
        if self.mode == Some(SELECT) {
            for (Vec4 { z, .. }, _) in corners {
                self.hit =
                    Some(self.hit.map_or([z, z], |[least, most]| [least.min(z), most.max(z)]));
            }
            return;
        }
        let count = (token == POLYGON_TOKEN).then_some(corners.len() as f32);
        self.write([token as f32].into_iter().chain(count).map(f32::to_bits));
        for (window, corner) in corners {
            let (coordinates, more) = [(2, 0), (3, 0), (3, 1), (3, 2), (4, 2)][self.detail];
            let more = [corner[SHADE], corner[UNIT_SLOTS[0]]]
                .into_iter()
                .take(more)
                .flat_map(|it| it.to_array());
            self.write(
                window.to_array().into_iter().take(coordinates).chain(more).map(f32::to_bits),
            );
        }
    }

    pub fn address(&self, name: u32) -> Outcome<usize> {
        Ok(self.buffers[place(name, &[SELECTION_BUFFER_POINTER, FEEDBACK_BUFFER_POINTER])?]
            .unwrap_or_default()
            .0)
    }

    pub fn get(&self, name: u32) -> Outcome<Values> {
        let [selection, feedback] = self.buffers.map(|buffer| buffer.unwrap_or_default().1 as u32);
        match name {
            RENDER_MODE => Ok(self.mode.unwrap_or(RENDER)),
            NAME_STACK_DEPTH => Ok(self.names.len() as u32),
            SELECTION_BUFFER_SIZE => Ok(selection),
            FEEDBACK_BUFFER_SIZE => Ok(feedback),
            FEEDBACK_BUFFER_TYPE => Ok(GL_2D + self.detail as u32),
            _ => Err(unknown(name)),
        }
        .map(Value::values)
    }

    fn set_buffer(&mut self, mode: u32, length: i32, address: usize) -> Outcome {
        require(self.mode != Some(mode), illegal("the buffer is in use"))?;
        require(length == 0 || length > 0 && address != 0, OUT_OF_RANGE)?;
        self.buffers[place(mode, &MODES)?] = Some((address, length as usize));
        Ok(())
    }
}

impl Gl {
    /// Remembers where the game wants selection's hits. This crate never follows the address.
    pub fn select_buffer(&mut self, length: i32, address: usize) {
        self.at_once("glSelectBuffer", |gl| gl.picking.set_buffer(SELECT, length, address));
    }

    /// Remembers where the game wants feedback, and in what detail, from `GL_2D` on.
    pub fn feedback_buffer(&mut self, length: i32, detail: u32, address: usize) {
        self.at_once("glFeedbackBuffer", |gl| {
            let detail = nth(detail, GL_2D, 5)?;
            gl.picking.set_buffer(FEEDBACK, length, address).map(|()| gl.picking.detail = detail)
        });
    }

    /// Changes to `RENDER`, `SELECT` or `FEEDBACK`, and returns what the mode before has gathered.
    pub fn render_mode(&mut self, mode: u32) -> Picked {
        let change = |gl: &mut Self| {
            let picking = &mut gl.picking;
            let next =
                Some(among(&[RENDER, SELECT, FEEDBACK])(mode)?).filter(|&mode| mode != RENDER);
            let buffer =
                next.map_or(Some((0, 0)), |mode| picking.buffers[usize::from(mode == FEEDBACK)]);
            let (address, room) = buffer.ok_or(illegal("no buffer was given"))?;
            picking.close_hit();
            if picking.mode == Some(FEEDBACK) && picking.picked.result == 0 {
                picking.picked.result = picking.picked.words.len() as i32;
            }
            (picking.mode, picking.room, picking.names) = (next, room, Vec::new());
            Ok(std::mem::replace(&mut picking.picked, Picked { address, ..Picked::default() }))
        };
        self.at_once("glRenderMode", change).unwrap_or_default()
    }

    /// Changes the names that hits are reported under. Outside selection it does nothing.
    fn rename(&mut self, call: &'static str, change: impl Fn(&mut Vec<u32>) -> Outcome + 'static) {
        self.command(call, move |gl| {
            gl.picking.close_hit();
            if gl.picking.mode == Some(SELECT) { change(&mut gl.picking.names) } else { Ok(()) }
        });
    }

    /// Empties the stack of names.
    pub fn init_names(&mut self) {
        self.rename("glInitNames", |names| {
            names.clear();
            Ok(())
        });
    }

    /// Adds a name for what is drawn next.
    pub fn push_name(&mut self, name: u32) {
        self.rename("glPushName", move |names| {
            require(names.len() < limits::STACK_DEPTH, OVERFLOW).map(|()| names.push(name))
        });
    }

    /// Takes the last name away.
    pub fn pop_name(&mut self) {
        self.rename("glPopName", |names| names.pop().map(drop).ok_or(UNDERFLOW));
    }

    /// Replaces the last name.
    pub fn load_name(&mut self, name: u32) {
        self.rename("glLoadName", move |names| {
            names.last_mut().map(|last| *last = name).ok_or(illegal("no name was pushed"))
        });
    }

    /// Puts a mark of the game's own into the feedback.
    pub fn pass_through(&mut self, mark: f32) {
        self.command("glPassThrough", move |gl| {
            if gl.picking.mode == Some(FEEDBACK) {
                gl.picking.write([PASS_THROUGH_TOKEN as f32, mark].map(f32::to_bits));
            }
            Ok(())
        });
    }
}
