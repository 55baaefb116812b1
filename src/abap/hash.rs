//! The source hash: equal for texts that differ only in ways that SAP does not keep.

use sha2::{Digest, Sha256};

use crate::text::hex;

/// The text with LF line ends, no blanks at line ends and no final line breaks.
pub fn normalize(source: &str) -> String {
    let mut normal = String::with_capacity(source.len());
    for line in source.lines() {
        normal.push_str(line.trim_end_matches([' ', '\t']));
        normal.push('\n');
    }
    normal.truncate(normal.trim_end_matches('\n').len());
    normal
}

/// Whether two texts have the same source hash.
pub fn is_same_text(a: &str, b: &str) -> bool {
    a == b || normalize(a) == normalize(b)
}

/// `sha256:` and the digest of the normalized text.
pub fn source_hash(source: &str) -> String {
    format!("sha256:{}", sha256_hex(&normalize(source)))
}

pub fn sha256_hex(text: &str) -> String {
    hex(&Sha256::digest(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_do_not_change_the_hash() {
        let expected = "sha256:24ea5c3ea8009bac43aa9c9f0b72adb6dd46173a82cd8a280d94ec77749e91db";
        for source in ["REPORT z.\r\n\r\n", "REPORT z.", "REPORT z. \t\n  \n"] {
            assert_eq!(source_hash(source), expected);
        }
        assert_ne!(source_hash(" REPORT z."), expected);
    }
}
