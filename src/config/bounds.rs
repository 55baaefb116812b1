//! Numbers of `config.toml` that have a least and a greatest value.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// A number with its bounds, checked while its line is still known.
pub fn within<'de, D: Deserializer<'de>, T: TryFrom<i64>, const LEAST: i64, const MOST: i64>(
    value: D,
) -> Result<T, D::Error> {
    let number = i64::deserialize(value).ok().filter(|number| (LEAST..=MOST).contains(number));
    let wrong = || D::Error::custom(format!("expected a whole number from {LEAST} to {MOST}, without quotes"));
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(wrong)
}
