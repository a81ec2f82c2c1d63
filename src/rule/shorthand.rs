//! YAML values that may be written in more than one shape. Unlike untagged enums, these keep the
//! place and cause of an error inside them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A scalar, a list of `L`, or the map `M`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shorthand<L, M> {
    Scalar(String),
    List(Vec<L>),
    Map(M),
}

impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for Shorthand<L, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyShape<L, M>(PhantomData<(L, M)>);

        impl<'de, L: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for AnyShape<L, M> {
            type Value = Shorthand<L, M>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a text, a list or a map")
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Shorthand::Scalar(text.to_owned()))
            }

            fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
                Ok(Shorthand::Scalar(flag.to_string()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(Shorthand::Scalar(number.to_string()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
                Ok(Shorthand::Scalar(number.to_string()))
            }

            fn visit_f64<E: de::Error>(self, _: f64) -> Result<Self::Value, E> {
                Err(E::custom("put this number in quotes, so that it is compared as written"))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Shorthand::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                M::deserialize(MapAccessDeserializer::new(map)).map(Shorthand::Map)
            }
        }

        deserializer.deserialize_any(AnyShape(PhantomData))
    }
}

/// Stands where a map is a mistake.
#[derive(Clone, Debug)]
enum NoMap {}

impl<'de> Deserialize<'de> for NoMap {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("a text or a list of texts belongs here; put a text with `: ` or `{` in quotes"))
    }
}

/// One text, or a list of texts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texts(pub Vec<String>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Shorthand::<String, NoMap>::deserialize(deserializer)? {
            Shorthand::Scalar(text) => vec![text],
            Shorthand::List(texts) => texts,
        }))
    }
}

impl JsonSchema for Texts {
    fn schema_name() -> Cow<'static, str> {
        "Texts".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "One text, or a list of texts.",
            "type": ["string", "integer", "boolean", "array"],
            "items": {"type": ["string", "integer", "boolean"]},
        })
    }
}

/// A map in the order written, in which a repeated key is an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map<V>(pub Vec<(String, V)>);

impl<V> Map<V> {
    pub fn get(&self, wanted: &str) -> Option<&V> {
        self.0.iter().find(|(key, _)| key == wanted).map(|(_, value)| value)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
            type Value = Map<V>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Map<V>, A::Error> {
                let mut map = Map::default();
                while let Some(key) = entries.next_key::<String>()? {
                    if map.get(&key).is_some() {
                        return Err(de::Error::custom(format!("duplicate key `{key}`")));
                    }
                    map.0.push((key, entries.next_value()?));
                }
                Ok(map)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

impl<V: JsonSchema> JsonSchema for Map<V> {
    fn schema_name() -> Cow<'static, str> {
        format!("MapOf{}", V::schema_name()).into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<V>()})
    }
}
