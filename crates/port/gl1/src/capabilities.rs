//! What `glEnable` switches.

use crate::Gl;
use crate::consts::*;
use crate::error::{Outcome, unknown};

/// Lists the capabilities under the attribute group that saves them, besides `ENABLE_BIT`.
macro_rules! capabilities {
    ($($group:ident: $($name:ident)*;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "OpenGL defines these names")]
        enum Place { $($($name,)*)* }

        #[inline]
        fn bit(capability: u32) -> Option<u128> {
            match capability {
                $($($name => Some(1 << Place::$name as u32),)*)*
                _ => None,
            }
        }

        fn saved_by(groups: u32) -> u128 {
            0 $(| if groups & ($group | ENABLE_BIT) != 0 { 0 $(| 1 << Place::$name as u32)* } else { 0 })*
        }
    };
}

capabilities! {
    COLOR_BUFFER_BIT: ALPHA_TEST BLEND COLOR_LOGIC_OP INDEX_LOGIC_OP DITHER;
    DEPTH_BUFFER_BIT: DEPTH_TEST;
    STENCIL_BUFFER_BIT: STENCIL_TEST;
    SCISSOR_BIT: SCISSOR_TEST;
    POINT_BIT: POINT_SMOOTH POINT_SPRITE;
    LINE_BIT: LINE_SMOOTH LINE_STIPPLE;
    POLYGON_BIT: CULL_FACE POLYGON_SMOOTH POLYGON_STIPPLE POLYGON_OFFSET_FILL POLYGON_OFFSET_LINE
        POLYGON_OFFSET_POINT;
    LIGHTING_BIT: LIGHTING COLOR_MATERIAL LIGHT0 LIGHT1 LIGHT2 LIGHT3 LIGHT4 LIGHT5 LIGHT6 LIGHT7;
    FOG_BIT: FOG COLOR_SUM;
    TRANSFORM_BIT: NORMALIZE RESCALE_NORMAL CLIP_PLANE0 CLIP_PLANE1 CLIP_PLANE2 CLIP_PLANE3
        CLIP_PLANE4 CLIP_PLANE5;
    TEXTURE_BIT: TEXTURE_1D TEXTURE_2D TEXTURE_3D TEXTURE_CUBE_MAP TEXTURE_GEN_S TEXTURE_GEN_T
        TEXTURE_GEN_R TEXTURE_GEN_Q;
    MULTISAMPLE_BIT: MULTISAMPLE SAMPLE_ALPHA_TO_COVERAGE SAMPLE_ALPHA_TO_ONE SAMPLE_COVERAGE;
    EVAL_BIT: AUTO_NORMAL MAP1_COLOR_4 MAP1_INDEX MAP1_NORMAL MAP1_TEXTURE_COORD_1
        MAP1_TEXTURE_COORD_2 MAP1_TEXTURE_COORD_3 MAP1_TEXTURE_COORD_4 MAP1_VERTEX_3 MAP1_VERTEX_4
        MAP2_COLOR_4 MAP2_INDEX MAP2_NORMAL MAP2_TEXTURE_COORD_1 MAP2_TEXTURE_COORD_2
        MAP2_TEXTURE_COORD_3 MAP2_TEXTURE_COORD_4 MAP2_VERTEX_3 MAP2_VERTEX_4;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Enabled(u128);

impl Enabled {
    pub fn initial() -> Self {
        Self(1 << Place::DITHER as u32 | 1 << Place::MULTISAMPLE as u32)
    }

    #[inline]
    pub fn has(self, capability: u32) -> bool {
        bit(capability).is_some_and(|bit| self.0 & bit != 0)
    }

    /// Returns a bit for each of a run of capabilities, such as the lights.
    #[inline]
    pub fn run(self, first: u32, count: usize) -> u32 {
        bit(first).map_or(0, |first| (self.0 >> first.trailing_zeros()) as u32 & ((1 << count) - 1))
    }

    pub fn restore(&mut self, saved: Self, groups: u32) {
        self.0 = self.0 & !saved_by(groups) | saved.0 & saved_by(groups);
    }
}

/// Returns the places of the bits that are set.
#[inline]
pub(crate) fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

impl Gl {
    /// Finds a capability's switch. Those of textures belong to the active unit.
    fn capability(&mut self, capability: u32) -> Outcome<(&mut u128, u128)> {
        let bit = bit(capability).ok_or(unknown(capability))?;
        let of_unit = bit & saved_by(TEXTURE_BIT) != 0;
        Ok((
            if of_unit { &mut self.state.unit().enabled.0 } else { &mut self.state.enabled.0 },
            bit,
        ))
    }

    pub(crate) fn is_on(&mut self, capability: u32) -> Outcome<bool> {
        match self.capability(capability) {
            Ok((enabled, bit)) => Ok(*enabled & bit != 0),
            Err(_) => self.client.pointer(capability).map(|pointer| pointer.enabled),
        }
    }

    /// Drivers let `glEnable` switch a client array too, and games rely on it.
    fn turn(&mut self, capability: u32, on: bool) -> Outcome {
        match self.capability(capability) {
            Ok((enabled, bit)) => *enabled = if on { *enabled | bit } else { *enabled & !bit },
            Err(_) => self.client.pointer(capability)?.enabled = on,
        }
        Ok(())
    }

    /// Turns a capability on. A capability that the layer lacks is `INVALID_ENUM`.
    pub fn enable(&mut self, capability: u32) {
        self.command("glEnable", move |gl| {
            gl.turn(capability, true).map(|()| gl.state.track_color())
        });
    }

    /// Turns a capability off.
    pub fn disable(&mut self, capability: u32) {
        self.command("glDisable", move |gl| gl.turn(capability, false));
    }

    /// Returns whether a capability or a client array is on. An unknown one is false, with a GL
    /// error.
    pub fn is_enabled(&mut self, capability: u32) -> bool {
        self.at_once("glIsEnabled", |gl| gl.is_on(capability)).unwrap_or(false)
    }
}
