//! Fixed layouts: how a field fills its bytes, and the macros that declare messages as tables.

use glam::Vec3;

/// A family of packets that share one numbering.
pub trait Message: Sized {
    /// Returns the type number in the packet's header.
    fn kind(&self) -> u16;

    /// Appends the payload. Padding is zero.
    fn encode(&self, out: &mut Vec<u8>);

    /// Reads a payload, ignoring extra bytes. `None` is a kind that this family does not know.
    fn decode(kind: u16, payload: &[u8]) -> Result<Option<Self>, DecodeError>;

    /// Returns whether the game marks this message "UDP". It is a hint: all of them travel in the
    /// stream.
    fn is_unreliable(&self) -> bool;
}

/// Why a payload of a known kind is not a message. The stream itself is still sound.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum DecodeError {
    #[error("{message} has {found} bytes and needs {needed}")]
    Short { message: &'static str, found: usize, needed: usize },
    #[error("{message} has an impossible {field}")]
    Invalid { message: &'static str, field: &'static str },
}

/// A value with a place in a payload. Both methods get exactly the field's bytes.
pub(crate) trait Field: Sized {
    /// Writes the value into `bytes`, which start out zeroed.
    fn put(&self, bytes: &mut [u8]);
    fn get(bytes: &[u8]) -> Option<Self>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Field for $number {
            #[inline]
            fn put(&self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn get(bytes: &[u8]) -> Option<Self> {
                bytes.try_into().ok().map(Self::from_le_bytes)
            }
        }
    )*};
}

numbers!(u8, i8, u16, i16, u32, i32, f32);

impl Field for bool {
    fn put(&self, bytes: &mut [u8]) {
        u8::from(*self).put(bytes);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        u8::get(bytes).map(|byte| byte != 0)
    }
}

impl<T: Field + Copy, const N: usize> Field for [T; N] {
    #[inline]
    fn put(&self, bytes: &mut [u8]) {
        let width = bytes.len() / N;
        for (item, place) in self.iter().zip(bytes.chunks_exact_mut(width)) {
            item.put(place);
        }
    }

    #[inline]
    fn get(bytes: &[u8]) -> Option<Self> {
        let width = bytes.len() / N;
        let mut items = [T::get(&bytes[..width])?; N];
        for (item, place) in items.iter_mut().zip(bytes.chunks_exact(width)).skip(1) {
            *item = T::get(place)?;
        }
        Some(items)
    }
}

impl Field for Vec3 {
    fn put(&self, bytes: &mut [u8]) {
        self.to_array().put(bytes);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Field::get(bytes).map(Vec3::from_array).filter(|vector| vector.is_finite())
    }
}

/// UTF-8 up to a NUL. It is cut between characters, and control characters are read as spaces.
impl Field for String {
    fn put(&self, bytes: &mut [u8]) {
        let length = self.floor_char_boundary(bytes.len());
        bytes[..length].copy_from_slice(&self.as_bytes()[..length]);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes.split(|&byte| byte == 0).next()?).ok()?;
        Some(text.replace(char::is_control, " "))
    }
}

/// `None` is written as -1, and stands for anything out of range when read.
impl<T: Field> Field for Option<T> {
    fn put(&self, bytes: &mut [u8]) {
        match self {
            Some(value) => value.put(bytes),
            None => bytes.fill(0xff),
        }
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Some(T::get(bytes))
    }
}

impl<T: Field> Field for Box<T> {
    fn put(&self, bytes: &mut [u8]) {
        T::put(self, bytes);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        T::get(bytes).map(Box::new)
    }
}

/// Declares a struct whose fields lie at fixed byte ranges.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$doc:meta])* $field:ident: $type:ty = $place:expr),* $(,)?
        }
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type),*
        }

        impl $crate::layout::Field for $name {
            #[inline]
            fn put(&self, bytes: &mut [u8]) {
                $($crate::layout::Field::put(&self.$field, &mut bytes[$place]);)*
            }

            #[inline]
            fn get(bytes: &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::layout::Field::get(&bytes[$place])?),* })
            }
        }
    };
}

/// Declares a family of messages, one row each: `kind => Name[size] { field: Type = bytes }`.
///
/// `unreliable` lists the kinds that the game marks "UDP". A row under `any_length` is a line of
/// text that is as long as it needs to be.
macro_rules! messages {
    (
        $(#[$meta:meta])*
        pub enum $family:ident {
            $(
                $(#[$doc:meta])*
                $kind:literal => $name:ident [$size:literal] $({
                    $($(#[$field_doc:meta])* $field:ident: $type:ty = $place:expr),* $(,)?
                })?
            ),* $(,)?
        }
        $(any_length { $(#[$line_doc:meta])* $line_kind:literal => $line:ident })?
        $(unreliable $unreliable:tt)?
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        #[allow(missing_docs, reason = "a table of layouts; the rows that need a comment have one")]
        pub enum $family {
            $($(#[$doc])* $name $({ $($(#[$field_doc])* $field: $type),* })?,)*
            $($(#[$line_doc])* $line { line: $crate::Text },)?
        }

        impl $crate::layout::Message for $family {
            fn kind(&self) -> u16 {
                match self {
                    $(Self::$name { .. } => $kind,)*
                    $(Self::$line { .. } => $line_kind,)?
                }
            }

            fn encode(&self, out: &mut Vec<u8>) {
                let start = out.len();
                match self {
                    $(Self::$name $({ $($field),* })? => {
                        out.resize(start + $size, 0);
                        $($($crate::layout::Field::put($field, &mut out[start..][$place]);)*)?
                    })*
                    $(Self::$line { line } => {
                        out.resize(start + line.as_bytes().len().min($crate::Text::LINE_BYTES) + 1, 0);
                        $crate::layout::Field::put(line, &mut out[start..]);
                    })?
                }
            }

            fn decode(kind: u16, payload: &[u8]) -> Result<Option<Self>, $crate::DecodeError> {
                Ok(Some(match kind {
                    $($kind => {
                        let (message, found, needed) = (stringify!($name), payload.len(), $size);
                        if found < needed {
                            return Err($crate::DecodeError::Short { message, found, needed });
                        }
                        Self::$name $({$(
                            $field: $crate::layout::Field::get(&payload[$place]).ok_or(
                                $crate::DecodeError::Invalid { message, field: stringify!($field) },
                            )?
                        ),*})?
                    })*
                    $($line_kind => Self::$line {
                        line: $crate::Text::from_bytes(payload).cut($crate::Text::LINE_BYTES),
                    },)?
                    _ => return Ok(None),
                }))
            }

            fn is_unreliable(&self) -> bool {
                false $(|| $unreliable.contains(&self.kind()))?
            }
        }
    };
}
