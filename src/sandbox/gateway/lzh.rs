//! SAP's LZH stream: DEFLATE behind a few extra bits.
//!
//! It allows no stored blocks and no distance over 16 KiB, which a DEFLATE library cannot be held to. So this writes
//! one block with the fixed codes, and shortens only runs of one character, which is what rows are padded with.

const END_OF_BLOCK: u32 = 256;
const SHORTEST_RUN: usize = 3;
const LONGEST_RUN: usize = 257;
/// One UTF-16 character back, and the code for that.
const DISTANCE: (usize, u32) = (2, 1);

pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut bits = Bits::default();
    // One bit of padding is announced and given. Then: the last block, with fixed codes.
    bits.put(0b001, 3);
    bits.put(0b011, 3);
    let mut at = 0;
    while let Some(byte) = plain.get(at) {
        let earlier = at.checked_sub(DISTANCE.0).map_or(&[][..], |start| &plain[start..]);
        let run = plain[at..].iter().zip(earlier).take(LONGEST_RUN).take_while(|(now, before)| now == before).count();
        if run < SHORTEST_RUN {
            bits.symbol((*byte).into());
            at += 1;
            continue;
        }
        let length = (run - SHORTEST_RUN) as u32;
        let extra = length.max(4).ilog2() - 2;
        bits.symbol(END_OF_BLOCK + 1 + 4 * extra + (length >> extra));
        bits.put(length & ((1 << extra) - 1), extra);
        bits.code(DISTANCE.1, 5);
        at += run;
    }
    bits.symbol(END_OF_BLOCK);
    bits.put(0, 7);
    bits.bytes
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    pending: u32,
    count: u32,
}

impl Bits {
    /// Lowest bit first.
    fn put(&mut self, value: u32, width: u32) {
        self.pending |= value << self.count;
        self.count += width;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            (self.pending, self.count) = (self.pending >> 8, self.count - 8);
        }
    }

    /// Highest bit first.
    fn code(&mut self, code: u32, width: u32) {
        self.put(code.reverse_bits() >> (32 - width), width);
    }

    /// The fixed codes of RFC 1951, section 3.2.6.
    fn symbol(&mut self, symbol: u32) {
        match symbol {
            ..144 => self.code(0x30 + symbol, 8),
            144..256 => self.code(0x190 + symbol - 144, 9),
            256..280 => self.code(symbol - 256, 7),
            _ => self.code(0xc0 + symbol - 280, 8),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_deflate_library_reads_every_byte_and_every_length_of_run() {
        let plain: Vec<u8> = (0..600).flat_map(|n: usize| [vec![n as u8, 1], b" \0".repeat(n)].concat()).collect();
        let stream = compress(&plain);
        let following = stream.iter().skip(1).chain(&[0]);
        let deflate: Vec<u8> = stream.iter().zip(following).map(|(low, high)| low >> 3 | high << 5).collect();
        let mut read = Vec::new();
        flate2::read::DeflateDecoder::new(deflate.as_slice()).read_to_end(&mut read).unwrap();
        assert!(read == plain && stream.len() < plain.len() / 10);
    }
}
