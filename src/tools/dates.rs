//! Days as parameters.

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Span, Timestamp};

use crate::error::{Error, Result};
use crate::text::excerpt;

/// A parameter's name and value.
type Given<'a> = (&'a str, Option<String>);

pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// The first and the last day, each as a date, `today`, `yesterday` or a time ago.
pub fn range(from: Given, to: Given) -> Result<(Option<Date>, Option<Date>)> {
    match (day(&from)?, day(&to)?) {
        (Some(first), Some(last)) if first > last => Err(Error::invalid(format!("`{}` is after `{}`", from.0, to.0))),
        days => Ok(days),
    }
}

fn day((name, text): &Given) -> Result<Option<Date>> {
    let parse = |text: &String| {
        day_at(Timestamp::now(), &text.trim().to_lowercase()).ok_or_else(|| {
            Error::invalid(format!("`{name}` is not a date: {:?}", excerpt(text, 30)))
                .hint("Write YYYYMMDD or YYYY-MM-DD, today, yesterday, or a time ago such as 2h, 3d or 1w.")
        })
    };
    text.as_ref().map(parse).transpose()
}

fn day_at(now: Timestamp, text: &str) -> Option<Date> {
    let ago = match text {
        "today" => Span::new(),
        "yesterday" => Span::new().days(1),
        _ if text.ends_with(char::is_alphabetic) && text.parse::<Date>().is_err() => text.parse::<Span>().ok()?.abs(),
        _ => return text.parse().ok(),
    };
    Some(Offset::UTC.to_datetime(now).checked_sub(ago).ok()?.date())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_a_date_a_word_or_a_time_ago() {
        let day = |text| day_at("2026-03-01T01:00:00Z".parse().unwrap(), text).map(|day| day.to_string());
        for (text, expected) in [
            ("20260105", "2026-01-05"),
            ("today", "2026-03-01"),
            ("yesterday", "2026-02-28"),
            ("30m", "2026-03-01"),
            ("2h", "2026-02-28"),
            ("3 days ago", "2026-02-26"),
            ("1w", "2026-02-22"),
        ] {
            assert_eq!(day(text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!([day("soon"), day("3"), day("99999999999d"), day("19000y")], [None, None, None, None]);
    }
}
