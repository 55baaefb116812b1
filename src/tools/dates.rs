//! Days as parameters.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use crate::error::{Error, Result};
use crate::text::excerpt;

/// A parameter's name and value.
type Given<'a> = (&'a str, Option<String>);

pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// The first and the last day, each as YYYYMMDD or YYYY-MM-DD.
pub fn range(from: Given, to: Given) -> Result<(Option<Date>, Option<Date>)> {
    match (day(&from)?, day(&to)?) {
        (Some(first), Some(last)) if first > last => Err(Error::invalid(format!("`{}` is after `{}`", from.0, to.0))),
        days => Ok(days),
    }
}

fn day((name, text): &Given) -> Result<Option<Date>> {
    let parse = |text: &String| {
        text.trim().parse().map_err(|_| {
            Error::invalid(format!("`{name}` is not a date: {:?}", excerpt(text, 30)))
                .hint("Write YYYYMMDD or YYYY-MM-DD.")
        })
    };
    text.as_ref().map(parse).transpose()
}
