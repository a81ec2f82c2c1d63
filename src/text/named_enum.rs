/// An enum whose variants have the names that rules and reports use. Their doc comments go into the reference.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[doc = $doc:literal])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type { $($(#[doc = $doc])* $variant,)+ }

        // No one enum needs all of these.
        #[allow(dead_code)]
        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const NAMES: &[&str] = &[$($name),+];
            pub const DOCS: &[&str] = &[$(concat!($($doc),*)),+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::NAMES.iter().position(|known| *known == name).map(|position| Self::ALL[position])
            }
        }
    };
}

pub(crate) use named_enum;
