//! Serde for values that are written as their text, such as a board or a solver's name.

/// `serialize_as_text!(Type, it => text)` writes a value as a string.
/// Without the second part, that is what `Display` gives.
macro_rules! serialize_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            #[inline]
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }
    };
    ($type:ty, $it:ident => $text:expr) => {
        impl serde::Serialize for $type {
            #[inline]
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let $it = self;
                out.serialize_str(&$text)
            }
        }
    };
}

/// Reads a value from a string, as its `FromStr` does.
macro_rules! deserialize_from_text {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Gives an enum whose names `strum` derives its `ALL` and `name`, its `Display`, a `FromStr` whose
/// error lists the names, and both halves of serde.
macro_rules! known_by_name {
    ($type:ty, $what:literal) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// Its name, as the command line and JSON have it.
            #[inline]
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                Self::ALL.iter().copied().find(|it| it.name() == name).ok_or_else(|| {
                    let names: Vec<&str> = Self::ALL.iter().map(|it| it.name()).collect();
                    let names = names.join(", ");
                    $crate::error::Error::bad_input(format!(
                        "{name:?} is no {}; the names are {names}",
                        $what
                    ))
                })
            }
        }

        $crate::support::as_text::serialize_as_text!($type, it => it.name());
        $crate::support::as_text::deserialize_from_text!($type);
    };
}

pub(crate) use {deserialize_from_text, known_by_name, serialize_as_text};
