//! Vectors as the wire has them: scaled, truncated toward zero and clamped.

use glam::Vec3;

use crate::layout::Field;

macro_rules! scaled {
    ($($(#[$doc:meta])* $name:ident([$unit:ty; 3]) * $factor:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        pub struct $name(pub [$unit; 3]);

        impl $name {
            /// Undoes the scaling. What was truncated or clamped stays lost.
            #[inline]
            pub fn get(self) -> Vec3 {
                Vec3::from_array(self.0.map(f32::from)) / $factor
            }
        }

        impl From<Vec3> for $name {
            #[inline]
            fn from(vector: Vec3) -> Self {
                Self((vector * $factor).to_array().map(|value| value as $unit))
            }
        }

        impl Field for $name {
            #[inline]
            fn put(&self, bytes: &mut [u8]) {
                self.0.put(bytes);
            }

            #[inline]
            fn get(bytes: &[u8]) -> Option<Self> {
                Field::get(bytes).map(Self)
            }
        }
    )*};
}

scaled! {
    /// A position or direction in hundredths of a cell.
    Hundredths([i16; 3]) * 100.0;
    /// A position in tenths of a cell.
    Tenths([i16; 3]) * 10.0;
    /// A velocity in tenths of a cell per second.
    Velocity([i8; 3]) * 10.0;
    /// A unit vector times 120.
    Normal([i8; 3]) * 120.0;
}
