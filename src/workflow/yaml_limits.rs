//! Refusing a small YAML file that would take long to read, or much memory.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use crate::error::{Error, Result};

const MAX_OPEN_BRACKETS: usize = 1000;
const MAX_EXPANDED_BYTES: usize = 32 << 20;
/// Besides its text. The reader holds several copies of each value at once.
const BYTES_PER_VALUE: usize = 128;

/// Any other fault is left for the real reading to report.
pub fn check(text: &str) -> Result<()> {
    // The parser limits the depth only at its end, and until then its time grows with the square of the depth.
    // Brackets in quoted text count too, which is why this limit is far above the parser's.
    let mut open = 0_usize;
    for byte in text.bytes() {
        open = (open + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
        if open > MAX_OPEN_BRACKETS {
            return Err(Error::limit(format!("more than {MAX_OPEN_BRACKETS} brackets are open at once"))
                .hint("Check that this is the file you meant."));
        }
    }
    let bytes = Cell::new(0);
    let _ = SizeCounter(&bytes).deserialize(serde_yaml::Deserializer::from_str(text));
    if bytes.get() > MAX_EXPANDED_BYTES {
        return Err(Error::limit(format!("its aliases stand for more than {} MiB", MAX_EXPANDED_BYTES >> 20))
            .hint("Put a large text under `variables`, and refer to it with ${NAME}."));
    }
    Ok(())
}

/// Adds up the values, with every alias followed, and keeps none. It stops at the limit.
#[derive(Clone, Copy)]
struct SizeCounter<'a>(&'a Cell<usize>);

impl SizeCounter<'_> {
    fn add<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.0.update(|sum| sum + bytes);
        if self.0.get() > MAX_EXPANDED_BYTES { Err(E::custom("too large")) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for SizeCounter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.add::<D::Error>(BYTES_PER_VALUE)?;
        from.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($method:ident($($value:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $value)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for SizeCounter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    accept!(visit_unit(), visit_none(), visit_bool(bool), visit_f64(f64));
    accept!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.add(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while map.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    /// A value with a tag, such as `!name value`.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_count_as_what_they_stand_for() {
        let with_aliases = |number| {
            format!(
                "kinds: [~, true, -1, 1, 1.5, !tag x]\na: &a {{k: {}}}\nb: [{}]",
                "x".repeat(500_000),
                "*a,".repeat(number)
            )
        };
        check(&with_aliases(60)).unwrap();
        assert!(check(&with_aliases(20_000)).unwrap_err().message.contains("32 MiB"));
        assert!(check(&format!("a: &a [{}]\nb: [{}]", "{k: 1},".repeat(1000), "*a,".repeat(128))).is_err());
    }

    #[test]
    fn only_brackets_that_stay_open_count() {
        check(&"- {a: [b]}\n".repeat(2000)).unwrap();
        for opening in ["[", "{a: "] {
            assert!(check(&opening.repeat(100_000)).unwrap_err().message.contains("brackets"));
        }
    }
}
