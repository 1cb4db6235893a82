//! How values become JSON, for the rules and the messages alike.

/// States the JSON Schema of a type whose serde form is written by hand.
macro_rules! schema {
    ($name:ident, $schema:tt) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

/// Makes a type travel as a JSON string, through its `as_str` and its checking `FromStr`.
macro_rules! string_form {
    ($name:ident, { $($constraints:tt)* }) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        $crate::json::schema!($name, { "type": "string", $($constraints)* });
    };
}

pub(crate) use {schema, string_form};

/// The text of a frame.
pub(crate) fn encode(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).expect("messages have only string keys")
}
