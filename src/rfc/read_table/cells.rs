//! One cell of RFC_READ_TABLE as a value. SAP reports no loss, so the text has to show it.

use crate::rfc::value::{Scalar, Type};
use crate::text::with_sign_in_front;

/// A float needs this many digits to be told from its neighbours.
const FLOAT_DIGITS: usize = 17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellLoss {
    Cut,
    /// It is in the user's format, and could mean more than one value.
    Notation,
    BadText,
}

/// A value, or what is wrong with the text.
type Cell = Result<String, (CellLoss, String)>;

/// How a column is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellFormat {
    Text,
    /// STRING or RAWSTRING.
    String,
    /// With the number of its digits.
    DateOrTime(usize),
    /// With the number of its bytes.
    Raw(usize),
    Integer,
    /// With the number of its decimals.
    Packed(usize),
    /// A number whose decimals are not fixed, or not known.
    Decimal,
    Float,
}

impl CellFormat {
    pub fn of(of: &Type) -> Self {
        let Type::Scalar(scalar) = of else { return Self::Text };
        match *scalar {
            Scalar::Char(_) | Scalar::Numc(_) | Scalar::UtcLong => Self::Text,
            Scalar::String | Scalar::XString => Self::String,
            Scalar::Date => Self::DateOrTime(8),
            Scalar::Time => Self::DateOrTime(6),
            Scalar::Raw(bytes) => Self::Raw(bytes),
            Scalar::Int1 | Scalar::Int2 | Scalar::Int4 | Scalar::Int8 => Self::Integer,
            Scalar::Packed { decimals, .. } => Self::Packed(decimals),
            Scalar::DecFloat16 | Scalar::DecFloat34 => Self::Decimal,
            Scalar::Float => Self::Float,
        }
    }

    /// From a row of FIELDS, which gives no decimals.
    pub fn of_letter(letter: &str, length: usize) -> Self {
        match letter {
            "P" => Self::Decimal,
            _ => Scalar::from_letter(letter, length, 0).map_or(Self::Text, |scalar| Self::of(&Type::Scalar(scalar))),
        }
    }

    /// Whether DATA can be expected to hold such values whole.
    pub fn can_fit_data(self) -> bool {
        !matches!(self, Self::String | Self::Raw(_) | Self::Float)
    }

    /// A cell of DATA, without its trailing blanks. Text keeps its leading ones.
    ///
    /// ABAP marks a number that it cuts on the left with `*`. Some releases that have ET_DATA cut a packed one
    /// on the right instead, unmarked, so there one that fills its column with no sign in sight is doubted.
    pub fn read_padded(self, text: String, width: usize, has_et_data: bool) -> Cell {
        let number = text.trim_start();
        let is_cut = match self {
            Self::Text | Self::String | Self::DateOrTime(_) => return Ok(text),
            Self::Raw(bytes) => return whole_bytes(text, bytes),
            _ if number.contains('*') => true,
            Self::Integer => false,
            Self::Packed(_) => has_et_data && text.len() >= width && !text.ends_with('-'),
            // These are rounded to fit.
            Self::Decimal => number.len() + 1 >= width,
            Self::Float => {
                let mantissa = number.split('E').next().unwrap_or_default();
                let digits = mantissa.bytes().filter(u8::is_ascii_digit);
                number.len() + 1 >= width && digits.clone().count() < FLOAT_DIGITS && digits.max() > Some(b'0')
            }
        };
        match self {
            _ if is_cut => Err((CellLoss::Cut, number.to_owned())),
            Self::Float => float(number).ok_or_else(|| (CellLoss::Notation, number.to_owned())),
            _ => Ok(with_sign_in_front(number)),
        }
    }

    /// A cell of ET_DATA, whose numbers may have the separators of the user's profile.
    pub fn read_delimited(self, text: &str) -> Cell {
        let trimmed = text.trim();
        let value = match self {
            Self::String => return Ok(text.to_owned()),
            Self::Text => return Ok(text.trim_end_matches(' ').to_owned()),
            Self::Raw(bytes) => return whole_bytes(trimmed.to_owned(), bytes),
            Self::DateOrTime(digits) => Some(text.trim_end().replace(':', "")).filter(|text| text.len() <= digits),
            _ if trimmed.contains('*') => return Err((CellLoss::Cut, trimmed.to_owned())),
            Self::Integer => fixed_point(trimmed, 0),
            Self::Packed(decimals) => fixed_point(trimmed, decimals),
            Self::Decimal => decimal(trimmed),
            Self::Float => float(trimmed),
        };
        value.ok_or_else(|| (CellLoss::Notation, trimmed.to_owned()))
    }
}

fn whole_bytes(hex: String, bytes: usize) -> Cell {
    if hex.len() < 2 * bytes { Err((CellLoss::Cut, hex)) } else { Ok(hex) }
}

fn float(text: &str) -> Option<String> {
    let number: f64 = with_sign_in_front(text).replace(',', ".").parse().ok()?;
    number.is_finite().then(|| number.to_string())
}

/// The number of decimals says which separator is the point, whatever the notation.
fn fixed_point(text: &str, decimals: usize) -> Option<String> {
    let text = with_sign_in_front(text);
    let (sign, magnitude) = text.strip_prefix('-').map_or(("", text.as_str()), |magnitude| ("-", magnitude));
    let (whole, fraction) = if decimals == 0 { (magnitude, "") } else { magnitude.rsplit_once(['.', ','])? };
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}']).collect();
    let is_grouped = groups.iter().skip(1).all(|group| group.len() == 3);
    let whole = groups.concat();
    let is_number = is_grouped && !whole.is_empty() && is_digits(&whole) && is_digits(fraction);
    let point = if decimals == 0 { "" } else { "." };
    (is_number && fraction.len() == decimals).then(|| format!("{sign}{whole}{point}{fraction}"))
}

/// `None` for `1.234`, which is a thousand times more in one notation than in the other.
fn decimal(text: &str) -> Option<String> {
    if text.contains('E') {
        return Some(with_sign_in_front(text).replace(',', "."));
    }
    let magnitude = text.trim_matches('-');
    let Some(last) = magnitude.rfind(['.', ',']) else { return fixed_point(text, 0) };
    let (whole, (separator, fraction)) = (&magnitude[..last], magnitude[last..].split_at(1));
    if whole.contains(separator) {
        return fixed_point(text, 0);
    }
    let could_be_thousands = fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
    if could_be_thousands { None } else { fixed_point(text, fraction.len()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_every_notation_and_never_guessed() {
        for (form, text, value) in [
            (CellFormat::Integer, "22.201", Some("22201")),
            (CellFormat::Integer, "1 022 201-", Some("-1022201")),
            (CellFormat::Integer, "22.5", None),
            (CellFormat::Packed(0), "20.260.131.093.000", Some("20260131093000")),
            (CellFormat::Packed(2), "1,234.50-", Some("-1234.50")),
            (CellFormat::Packed(2), "1234.50 ", Some("1234.50")),
            (CellFormat::Packed(3), "1.234", Some("1.234")),
            (CellFormat::Packed(3), "1 234,500", Some("1234.500")),
            (CellFormat::Packed(2), "123.450", None),
            (CellFormat::Packed(2), "", None),
            (CellFormat::Decimal, "1.234", None),
            (CellFormat::Decimal, "0,234", Some("0.234")),
            (CellFormat::Decimal, "1.234.567", Some("1234567")),
            (CellFormat::Decimal, "1.234,567-", Some("-1234.567")),
            (CellFormat::Decimal, "1,5E+40", Some("1.5E+40")),
            (CellFormat::Float, "-1,5000000000000000E+00", Some("-1.5")),
            (CellFormat::DateOrTime(6), "09:30:00", Some("093000")),
            (CellFormat::DateOrTime(8), "01.02.2026", None),
        ] {
            assert_eq!(form.read_delimited(text).ok().as_deref(), value, "{form:?} {text}");
        }
    }

    #[test]
    fn a_raw_value_is_whole_by_its_dictionary_length_and_a_full_packed_column_is_doubted() {
        let read =
            |form: CellFormat, text: &str, has_et_data| form.read_padded(text.into(), text.len(), has_et_data).is_ok();
        assert!(
            read(CellFormat::Raw(8), "0123456789ABCDEF", false)
                && !read(CellFormat::Raw(16), "0123456789ABCDEF", false)
        );
        assert!(read(CellFormat::Packed(2), "1234.56", false) && !read(CellFormat::Packed(2), "1234.56", true));
        assert!(read(CellFormat::Packed(2), "123.45-", true) && !read(CellFormat::Packed(1), "*.0", false));
    }
}
