//! DECFLOAT16 and DECFLOAT34: IEEE 754 decimals, densely packed, with the bytes reversed.

use super::decimal::Decimal;

pub struct DecfloatFormat {
    bytes: usize,
    /// Groups of three digits after the leading one.
    declets: u32,
    /// Exponent bits outside the combination field.
    exponent_bits: u32,
    bias: i32,
}

pub const DECIMAL64: DecfloatFormat = DecfloatFormat { bytes: 8, declets: 5, exponent_bits: 8, bias: 398 };
pub const DECIMAL128: DecfloatFormat = DecfloatFormat { bytes: 16, declets: 11, exponent_bits: 12, bias: 6176 };

impl DecfloatFormat {
    pub fn precision(&self) -> i32 {
        3 * self.declets as i32 + 1
    }

    pub fn encode(&self, number: Decimal) -> Result<Vec<u8>, String> {
        let number = self.fitted(number).ok_or_else(|| {
            format!("does not fit a decimal float of {} digits, and vsp does not round", self.precision())
        })?;
        let mut leading = number.coefficient;
        let mut declets = 0;
        for index in 0..self.declets {
            declets |= u128::from(to_declet((leading % 1000) as u16)) << (10 * index);
            leading /= 1000;
        }
        let exponent = (number.exponent + self.bias) as u128;
        let (top, low) = (exponent >> self.exponent_bits, exponent & self.exponent_mask());
        let combination = if leading < 8 { top << 3 | leading } else { 0b11000 | top << 1 | leading & 1 };
        let head = (u128::from(number.is_negative) << 5 | combination) << self.exponent_bits | low;
        let bits = head << (10 * self.declets) | declets;
        Ok(bits.to_le_bytes().into_iter().take(self.bytes).collect())
    }

    /// Keeps the exponent as written wherever the format allows it.
    fn fitted(&self, number: Decimal) -> Option<Decimal> {
        let highest = (3 << self.exponent_bits) - 1 - self.bias;
        let excess = (number.digits() - self.precision()).max(0);
        let fitted = number.rescaled((number.exponent + excess).clamp(-self.bias, highest))?;
        (fitted.digits() <= self.precision()).then_some(fitted)
    }

    /// `None` for an infinity or a NaN, which ABAP cannot hold.
    pub fn decode(&self, bytes: &[u8]) -> Option<Decimal> {
        let bits = bytes.iter().rev().fold(0_u128, |bits, byte| bits << 8 | u128::from(*byte));
        let head = bits >> (10 * self.declets);
        let combination = head >> self.exponent_bits & 0b11111;
        let (top, leading) = match combination {
            0b11110.. => return None,
            0b11000.. => (combination >> 1 & 3, 8 | combination & 1),
            _ => (combination >> 3, combination & 7),
        };
        let coefficient = (0..self.declets)
            .rev()
            .fold(leading, |sum, index| sum * 1000 + u128::from(from_declet((bits >> (10 * index)) as u16 & 0x3ff)));
        Some(Decimal {
            is_negative: head >> (self.exponent_bits + 5) & 1 == 1,
            coefficient,
            exponent: (top << self.exponent_bits | head & self.exponent_mask()) as i32 - self.bias,
        })
    }

    fn exponent_mask(&self) -> u128 {
        (1 << self.exponent_bits) - 1
    }
}

/// Ten bits for three digits. The digits 8 and 9 keep only their lowest bit, which frees room
/// to say which of the three are that large.
fn to_declet(number: u16) -> u16 {
    let (a, b, c) = (number / 100, number / 10 % 10, number % 10);
    let (first, second, third) = match (a > 7, b > 7, c > 7) {
        (false, false, false) => (a >> 1, b >> 1, c >> 1),
        (false, false, true) => (a >> 1, b >> 1, 0b100),
        (false, true, false) => (a >> 1, c >> 1, 0b101),
        (true, false, false) => (c >> 1, b >> 1, 0b110),
        (true, true, false) => (c >> 1, 0b00, 0b111),
        (true, false, true) => (b >> 1, 0b01, 0b111),
        (false, true, true) => (a >> 1, 0b10, 0b111),
        (true, true, true) => (0b00, 0b11, 0b111),
    };
    first << 8 | (a & 1) << 7 | second << 5 | (b & 1) << 4 | third << 1 | c & 1
}

fn from_declet(declet: u16) -> u16 {
    const LARGE: u16 = 4;
    let (first, second, third) = (declet >> 8, declet >> 5 & 3, declet >> 1 & 7);
    let (a, b, c) = match (third, second) {
        (0..=3, _) => (first, second, third),
        (0b100, _) => (first, second, LARGE),
        (0b101, _) => (first, LARGE, second),
        (0b110, _) => (LARGE, second, first),
        (_, 0b00) => (LARGE, LARGE, first),
        (_, 0b01) => (LARGE, first, LARGE),
        (_, 0b10) => (first, LARGE, LARGE),
        _ => (LARGE, LARGE, LARGE),
    };
    (a << 1 | declet >> 7 & 1) * 100 + (b << 1 | declet >> 4 & 1) * 10 + (c << 1 | declet & 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_three_digits_have_a_declet_of_their_own() {
        assert!((0..1000).all(|number| from_declet(to_declet(number)) == number));
        assert_eq!([5, 9, 79, 80, 99, 555, 999].map(to_declet), [0x005, 0x009, 0x079, 0x00a, 0x05f, 0x2d5, 0x0ff]);
    }
}
