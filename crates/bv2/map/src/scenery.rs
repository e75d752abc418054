//! How a map looks.

/// Declares an enum that `.bvm` files store by position and `.map` files by name.
macro_rules! catalogue {
    ($(#[$doc:meta])* $kind:ident { $($(#[$mark:meta])* $variant:ident $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $kind {
            $(#[doc = concat!("`", $name, "` in a `.map` file.")] $(#[$mark])* $variant,)+
        }

        impl $kind {
            /// Every value, in the order of its number.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Returns its name in a `.map` file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub(crate) fn from_number(number: i16) -> Option<Self> {
                Self::ALL.get(usize::try_from(number).ok()?).copied()
            }
        }
    };
}

catalogue! {
    /// The textures of floor and walls. On `Snow`, dirt can also be ice.
    Theme {
        #[default]
        Grass "grass",
        Snow "snow",
        Sand "sand",
        City "city",
        Modern "modern",
        Lava "lava",
        Animal "animal",
        Orange "orange",
        Core "core",
        Frozen "frozen",
        Grain "grain",
        Medieval "medieval",
        Metal "metal",
        Rainy "rainy",
        Real "real",
        Road "road",
        Rock "rock",
        Savanna "savanna",
        Soft "soft",
        Street "street",
        Tropical "tropical",
        Winter "winter",
        Wooden "wooden",
    }
}

catalogue! {
    /// The weather that a file asks for. The original client goes by the theme instead.
    Weather {
        #[default]
        None "none",
        Fog "fog",
        Snow "snow",
        Rain "rain",
        Sandstorm "sandstorm",
        Lava "lava",
    }
}
