//! State that GL sets and reads by an enum's name. Each piece is one line of a table, which gives
//! its name, its initial value and the rule that a new value must pass.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec4};

use crate::Gl;
use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, TOO_SHORT, place, require};
use crate::state::State;

/// Up to four numbers, owned so that a display list can keep them.
#[derive(Clone, Copy)]
pub(crate) struct Values([f64; 4], usize);

impl Values {
    pub fn new<T: Copy + Into<f64>>(given: &[T]) -> Self {
        let value = |index| given.get(index).map_or(0.0, |&value: &T| value.into());
        Self(std::array::from_fn(value), given.len().min(4))
    }

    pub fn read<T: Value>(self) -> Outcome<T> {
        require(self.1 >= T::COUNT, TOO_SHORT).map(|()| T::from_numbers(&self.0))
    }

    pub fn numbers(&self) -> &[f64] {
        &self.0[..self.1]
    }
}

/// A type that state can have.
pub(crate) trait Value: Copy {
    const COUNT: usize;
    fn from_numbers(numbers: &[f64]) -> Self;
    fn values(self) -> Values;
}

macro_rules! values {
    ($($kind:ty: $count:literal, $from:expr, $to:expr;)*) => {$(
        impl Value for $kind {
            const COUNT: usize = $count;
            fn from_numbers(numbers: &[f64]) -> Self {
                $from(numbers)
            }
            fn values(self) -> Values {
                Values::new(&$to(self))
            }
        }
    )*};
}

values! {
    bool: 1, |it: &[f64]| it[0] != 0.0, |it| [it];
    u32: 1, |it: &[f64]| it[0] as u32, |it| [it];
    i32: 1, |it: &[f64]| libm::round(it[0]) as i32, |it| [it];
    f32: 1, |it: &[f64]| it[0] as f32, |it| [it];
    Vec3: 3, |it| Vec3::from_array(Value::from_numbers(it)), <[f32; 3]>::from;
    Vec4: 4, |it| Vec4::from_array(Value::from_numbers(it)), <[f32; 4]>::from;
}

impl<T: Value + Into<f64>, const N: usize> Value for [T; N] {
    const COUNT: usize = N;

    fn from_numbers(numbers: &[f64]) -> Self {
        std::array::from_fn(|index| T::from_numbers(&numbers[index..]))
    }

    fn values(self) -> Values {
        Values::new(&self)
    }
}

pub(crate) trait Group: Copy + 'static {
    fn get(&self, name: u32) -> Outcome<Values>;
    fn set(&mut self, name: u32, values: Values) -> Outcome;
}

/// Declares groups of state. A range of names stands for the elements of an array.
macro_rules! parameters {
    ($($(#[$doc:meta])* struct $group:ident {
        $($first:ident $(..= $last:ident)? => $field:ident: $kind:ty = $initial:expr $(, $rule:expr)?;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) struct $group {
            $(pub $field: $kind,)*
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($field: $initial,)* }
            }
        }

        impl $crate::parameters::Group for $group {
            fn get(&self, name: u32) -> $crate::error::Outcome<$crate::parameters::Values> {
                match name {
                    $($first $(..= $last)? => {
                        Ok($crate::parameters::Value::values(self.$field $([(name.min($last) - $first) as usize])?))
                    })*
                    _ => Err($crate::error::unknown(name)),
                }
            }

            fn set(&mut self, name: u32, values: $crate::parameters::Values) -> $crate::error::Outcome {
                match name {
                    $($first $(..= $last)? => {
                        self.$field $([(name.min($last) - $first) as usize])? = values.read() $(.and_then($rule))? ?;
                    })*
                    _ => return Err($crate::error::unknown(name)),
                }
                Ok(())
            }
        }
    )*};
}

pub(crate) use parameters;

pub(crate) fn among(known: &[u32]) -> impl Fn(u32) -> Outcome<u32> {
    move |value| place(value, known).map(|_| value)
}

pub(crate) fn within<T: PartialOrd>(range: RangeInclusive<T>) -> impl Fn(T) -> Outcome<T> {
    move |value| require(range.contains(&value), OUT_OF_RANGE).map(|()| value)
}

pub(crate) fn clamped<T: Value>(value: T) -> Outcome<T> {
    Ok(T::from_numbers(&value.values().0.map(|number| unit(number as f32).into())))
}

/// Clamps to 0..=1. NaN becomes 0.
#[inline]
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Returns how many values a parameter of a light, a texture or the like takes.
pub fn value_count(name: u32) -> usize {
    match name {
        POSITION | OBJECT_PLANE | EYE_PLANE => 4,
        SPOT_DIRECTION | COLOR_INDEXES | POINT_DISTANCE_ATTENUATION => 3,
        _ if is_color(name) => 4,
        _ => 1,
    }
}

fn is_color(name: u32) -> bool {
    matches!(
        name,
        AMBIENT | DIFFUSE | SPECULAR | EMISSION | AMBIENT_AND_DIFFUSE | LIGHT_MODEL_AMBIENT
    ) || matches!(name, FOG_COLOR | TEXTURE_ENV_COLOR | TEXTURE_BORDER_COLOR | BLEND_COLOR)
        || matches!(name, CURRENT_COLOR | CURRENT_SECONDARY_COLOR | CURRENT_RASTER_COLOR)
        || matches!(name, COLOR_CLEAR_VALUE | ACCUM_CLEAR_VALUE)
}

/// Returns whether the whole range of an integer stands for -1 to 1 in this parameter.
pub fn is_fraction(name: u32) -> bool {
    is_color(name)
        || matches!(name, CURRENT_NORMAL | DEPTH_RANGE | DEPTH_CLEAR_VALUE | ALPHA_TEST_REF)
}

impl Gl {
    /// Runs or records a call that sets pieces of one group: all of them, or none.
    pub(crate) fn set<G: Group, const N: usize>(
        &mut self,
        call: &'static str,
        group: fn(&mut State) -> &mut G,
        changes: [(u32, Values); N],
    ) {
        self.command(call, move |gl| {
            let mut changed = *group(&mut gl.state);
            changes.iter().try_for_each(|&(name, values)| changed.set(name, values))?;
            *group(&mut gl.state) = changed;
            Ok(())
        });
    }
}
