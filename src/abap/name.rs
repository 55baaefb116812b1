//! Checked names. Once made, each is safe in a URL, XML, SQL or a file name.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::excerpt;

pub const ADT_ROOT: &str = "/sap/bc/adt/";

macro_rules! checked_name {
    ($(#[$doc:meta])* $name:ident, $what:literal, $longest:literal, $signs:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            pub fn new(text: &str) -> Result<Self> {
                check(text, $what, $longest, $signs).map(Self)
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::new(text)
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                Self::new(&text).map_err(|error| error.message)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                String::json_schema(generator)
            }
        }
    };
}

checked_name!(
    /// The name of a repository object, in upper case, perhaps with a `/NAMESPACE/`.
    ObjectName, "an object name", 60, "_/$=-%~"
);
checked_name!(
    /// The name of a package, in upper case.
    PackageName, "a package name", 30, "_/$-"
);
checked_name!(
    /// The number of a transport request or task, such as `DEVK900120`.
    TransportNumber, "a transport number", 20, "_-"
);

fn check(text: &str, what: &str, longest: usize, signs: &str) -> Result<String> {
    let name = text.trim().to_ascii_uppercase();
    let fault = if name.is_empty() {
        "it is empty".to_owned()
    } else if let Some(sign) = name.chars().find(|c| !c.is_ascii_alphanumeric() && !signs.contains(*c)) {
        format!("it contains {sign:?}, and only letters, digits and {signs} are allowed")
    } else if name.len() > longest {
        format!("it is longer than {longest} characters")
    } else if name.contains('/') && !has_namespace(&name) {
        "a namespace is written /ACME/NAME".to_owned()
    } else {
        return Ok(name);
    };
    Err(Error::invalid(format!("{:?} is not {what}: {fault}", excerpt(text, 70))))
}

fn has_namespace(name: &str) -> bool {
    matches!(name.split('/').collect::<Vec<_>>()[..], ["", namespace, rest] if !namespace.is_empty() && !rest.is_empty())
}

impl From<PackageName> for ObjectName {
    fn from(package: PackageName) -> Self {
        Self(package.0)
    }
}

/// A name as one URL segment, spelt as SAP spells it: `/DMO/FLIGHT` is `%2fdmo%2fflight`.
pub fn url_segment(name: &str) -> String {
    let mut segment = String::with_capacity(name.len());
    for byte in name.bytes() {
        match byte {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'-' => segment.push(byte.to_ascii_lowercase().into()),
            _ => segment.push_str(&format!("%{byte:02x}")),
        }
    }
    segment
}

/// Whether `name` fits `mask`, in which `*` stands for any text. Case does not matter.
pub fn matches_mask(mask: &str, name: &str) -> bool {
    fits_mask(mask.trim().as_bytes(), name.as_bytes(), &b'*', u8::eq_ignore_ascii_case)
}

/// In `mask`, `star` stands for any text. `accepts` compares each other item of it with one of `text`.
pub fn fits_mask<T: PartialEq>(mask: &[T], text: &[T], star: &T, accepts: impl Fn(&T, &T) -> bool) -> bool {
    let starts = |text: &[T], piece: &[T]| {
        piece.len() <= text.len() && piece.iter().zip(text).all(|(wanted, found)| accepts(wanted, found))
    };
    let mut pieces = mask.split(|item| item == star);
    let Some(first) = pieces.next().filter(|first| starts(text, first)) else { return false };
    let mut rest = &text[first.len()..];
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        match (0..=rest.len()).find(|at| starts(&rest[*at..], piece)) {
            Some(at) => rest = &rest[at + piece.len()..],
            None => return false,
        }
    }
    starts(&rest[rest.len().saturating_sub(last.len())..], last)
}

/// The start of an abapGit file name that tells its object, such as `zcl_a.clas`.
pub fn object_stem(file_name: &str) -> &str {
    file_name.match_indices('.').nth(1).map_or(file_name, |(at, _)| &file_name[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_trimmed_and_upper_cased() {
        assert_eq!(ObjectName::new(" /acme/cl_tax ").unwrap().as_str(), "/ACME/CL_TAX");
        assert_eq!(url_segment("$TMP"), "%24tmp");
    }

    #[test]
    fn text_that_could_change_a_url_or_a_query_is_no_name() {
        for text in ["", "..", "a/b", "/a/b/c", "//a", "a?b", "a#b", "a'b", "a b", "a\nb", "a&b", "<a", "ä"] {
            assert!(ObjectName::new(text).is_err(), "{text:?}");
        }
    }

    #[test]
    fn masks_match_whole_names() {
        for (mask, name, fits) in [
            ("z*", "ZFIN", true),
            ("ZFIN", "ZFIN2", false),
            ("*_A*B", "X_AB", true),
            ("A*A", "A", false),
            ("*", "$TMP", true),
        ] {
            assert_eq!(matches_mask(mask, name), fits, "{mask} {name}");
        }
    }
}
