//! Exact decimal numbers: their text, and their packed form. No float is involved.

use std::fmt;

/// `coefficient` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decimal {
    pub is_negative: bool,
    pub coefficient: u128,
    pub exponent: i32,
}

/// The most that any ABAP number holds.
const MAX_DIGITS: usize = 34;

impl Decimal {
    /// Reads `-12.5`, `1.25E+3`, and `12.5-` as SAP prints it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let malformed = || "is not a decimal number; write it like -1234.56, without separators".to_owned();
        let text = text.trim();
        let (is_negative, text) = match text.strip_prefix('-').or_else(|| text.strip_suffix('-')) {
            Some(magnitude) => (true, magnitude),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| malformed())?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        let digits = digits.trim_start_matches('0');
        let (kept, dropped) = digits.split_at(digits.len().min(MAX_DIGITS));
        let too_long = || format!("has more than {MAX_DIGITS} digits");
        if dropped.bytes().any(|byte| byte != b'0') {
            return Err(too_long());
        }
        let count = |part: &str| i16::try_from(part.len()).map(i32::from).map_err(|_| too_long());
        Ok(Self {
            is_negative,
            coefficient: kept.parse().unwrap_or_default(),
            exponent: i32::from(exponent) - count(fraction)? + count(dropped)?,
        })
    }

    pub fn digits(self) -> i32 {
        self.coefficient.checked_ilog10().map_or(0, |log| log as i32 + 1)
    }

    /// The same number with another exponent, if no digit is lost.
    pub fn rescaled(self, exponent: i32) -> Option<Self> {
        let factor = 10_u128.checked_pow(self.exponent.abs_diff(exponent));
        let coefficient = match (self.coefficient, factor) {
            (0, _) => 0,
            (coefficient, factor) if self.exponent >= exponent => coefficient.checked_mul(factor?)?,
            (coefficient, Some(factor)) if coefficient.is_multiple_of(factor) => coefficient / factor,
            _ => return None,
        };
        Some(Self { coefficient, exponent, ..self })
    }

    pub fn to_packed(self, bytes: usize, decimals: usize) -> Result<Vec<u8>, String> {
        let (places, exponent) = (2 * bytes - 1, -(decimals as i32));
        let scaled = match self.rescaled(exponent) {
            Some(scaled) if scaled.digits() as usize <= places => scaled,
            None if self.exponent < exponent => {
                return Err(format!("has more than {decimals} decimal places, and vsp does not round"));
            }
            _ => return Err(format!("has more than {} digits before the point", places.saturating_sub(decimals))),
        };
        let sign = if scaled.is_negative && scaled.coefficient != 0 { 0x0d } else { 0x0c };
        let digits = format!("{:0places$}", scaled.coefficient);
        let nibbles: Vec<u8> = digits.bytes().map(|digit| digit - b'0').chain([sign]).collect();
        Ok(nibbles.as_chunks().0.iter().map(|[high, low]| high << 4 | low).collect())
    }

    /// `None` if the bytes are not a packed number.
    pub fn from_packed(bytes: &[u8], decimals: usize) -> Option<Self> {
        let mut nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0x0f]);
        let sign = nibbles.next_back()?;
        let coefficient = nibbles
            .try_fold(0_u128, |sum, digit| (digit < 10).then_some(sum)?.checked_mul(10)?.checked_add(digit.into()))?;
        let is_negative = matches!(sign, 0x0b | 0x0d) && coefficient != 0;
        let is_signed = sign >= 0x0a || (sign, coefficient) == (0, 0);
        is_signed.then_some(Self { is_negative, coefficient, exponent: -(decimals as i32) })
    }
}

/// Plain digits, as long as that needs no zeros beyond the coefficient's own precision.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative { "-" } else { "" };
        let decimals = self.exponent.unsigned_abs() as usize;
        match self.exponent {
            0 => write!(f, "{sign}{}", self.coefficient),
            ..0 if decimals <= MAX_DIGITS => {
                let digits = format!("{:0width$}", self.coefficient, width = decimals + 1);
                let (whole, fraction) = digits.split_at(digits.len() - decimals);
                write!(f, "{sign}{whole}.{fraction}")
            }
            _ if self.coefficient == 0 => write!(f, "0"),
            exponent => write!(f, "{sign}{}E{exponent:+}", self.coefficient),
        }
    }
}
