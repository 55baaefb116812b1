//! ABAP's dates, times and UTCLONG stamps. Its calendar is Julian up to 1582-10-04.

const TICKS_PER_SECOND: i64 = 10_000_000;
const TICKS_PER_DAY: i64 = 86_400 * TICKS_PER_SECOND;
/// Julian day numbers of 0001-01-01 and 1582-10-15.
const FIRST_DAY: i64 = 1_721_424;
const FIRST_GREGORIAN_DAY: i64 = 2_299_161;

type Date = (i64, i64, i64);

/// The Julian day number, if the date exists.
fn day_number(date: Date) -> Option<i64> {
    let (year, month, day) = date;
    let is_early = i64::from(month < 3);
    let (years, months) = (year + 4800 - is_early, month + 12 * is_early - 3);
    let days = day + (153 * months + 2) / 5 + 365 * years + years / 4;
    let number = if date >= (1582, 10, 15) { days - years / 100 + years / 400 - 32_045 } else { days - 32_083 };
    (year >= 1 && date_of(number) == date).then_some(number)
}

fn date_of(number: i64) -> Date {
    let (centuries, days) = if number >= FIRST_GREGORIAN_DAY {
        let centuries = (4 * (number + 32_044) + 3) / 146_097;
        (centuries, number + 32_044 - 146_097 * centuries / 4)
    } else {
        (0, number + 32_082)
    };
    let years = (4 * days + 3) / 1461;
    let day_of_year = days - 1461 * years / 4;
    let months = (5 * day_of_year + 2) / 153;
    let year = 100 * centuries + years - 4800 + months / 10;
    (year, months + 3 - 12 * (months / 10), day_of_year - (153 * months + 2) / 5 + 1)
}

/// Three numbers, the last two of two digits, written together or with the separator.
fn three_numbers(text: &str, first_width: usize, separator: char) -> Option<(i64, i64, i64)> {
    let (first, rest) = text.split_at_checked(first_width)?;
    let (second, third) = match rest.strip_prefix(separator) {
        Some(rest) => rest.split_once(separator)?,
        None => rest.split_at_checked(2)?,
    };
    (second.len() == 2 && third.len() == 2).then_some((digits(first)?, digits(second)?, digits(third)?))
}

fn digits(text: &str) -> Option<i64> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// `YYYYMMDD` from that form or from `YYYY-MM-DD`.
pub fn date(text: &str) -> Option<String> {
    let date @ (year, month, day) = three_numbers(text, 4, '-')?;
    (date == (0, 0, 0) || day_number(date).is_some()).then(|| format!("{year:04}{month:02}{day:02}"))
}

/// `HHMMSS` from that form or from `HH:MM:SS`. SAP writes the end of a day as 24:00:00.
pub fn time(text: &str) -> Option<String> {
    let time @ (hour, minute, second) = three_numbers(text, 2, ':')?;
    (time <= (24, 0, 0) && minute < 60 && second < 60).then(|| format!("{hour:02}{minute:02}{second:02}"))
}

/// The ticks of `YYYY-MM-DDTHH:MM:SS.fffffff`; the fraction and a final `Z` are optional.
pub fn ticks(stamp: &str) -> Option<i64> {
    let (date, time) = stamp.strip_suffix('Z').unwrap_or(stamp).split_once(['T', ' '])?;
    let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let (hour, minute, second) = three_numbers(time, 2, ':')?;
    let fraction = fraction.trim_end_matches('0');
    if hour > 23 || minute > 59 || second > 59 || fraction.len() > 7 {
        return None;
    }
    let days = day_number(three_numbers(date, 4, '-')?)? - FIRST_DAY;
    let seconds = (hour * 60 + minute) * 60 + second;
    Some(1 + days * TICKS_PER_DAY + seconds * TICKS_PER_SECOND + digits(&format!("{fraction:0<7}"))?)
}

/// The stamp for a tick count; empty for the initial value.
pub fn stamp(ticks: i64) -> Option<String> {
    if ticks <= 0 {
        return (ticks == 0).then(String::new);
    }
    let (days, rest) = ((ticks - 1) / TICKS_PER_DAY, (ticks - 1) % TICKS_PER_DAY);
    let (year, month, day) = date_of(FIRST_DAY + days);
    let (seconds, fraction) = (rest / TICKS_PER_SECOND, rest % TICKS_PER_SECOND);
    let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    (year <= 9999).then(|| format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{fraction:07}"))
}
