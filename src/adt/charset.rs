//! A reply's bytes as text, in the charset that its `Content-Type` names.

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use mime::Mime;

use crate::error::{Error, Result};
use crate::text::excerpt;

const CHECK_PROXY: &str = "Check whether a proxy between vsp and SAP changes the encoding.";

/// Never changes a character, since the text may be written back.
pub fn decode(content_type: Option<&str>, bytes: &[u8]) -> Result<String> {
    let encoding = match content_type.and_then(charset).filter(|_| !bytes.is_empty()) {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::sap(format!("SAP's reply is in the unknown charset {:?}", excerpt(&label, 40))).hint(CHECK_PROXY)
        })?,
        None => UTF_8,
    };
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, used, true) => Err(malformed(used, bytes)),
    }
}

/// For an error page, whose status counts even if its text cannot be decoded. A bad byte is shown as `\xf6`.
pub fn escape(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// Each parameter is read by itself, so that a malformed one does not hide the charset.
fn charset(content_type: &str) -> Option<String> {
    let parameters =
        content_type.split(';').filter_map(|one| format!("text/plain;{}", one.trim()).parse::<Mime>().ok());
    parameters.filter_map(|parsed| Some(parsed.get_param(mime::CHARSET)?.to_string())).next()
}

/// Names the first bytes that are no character.
fn malformed(encoding: &'static Encoding, bytes: &[u8]) -> Error {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut before = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
    let mut message = format!("SAP's reply is not valid {}", encoding.name());
    if let (DecoderResult::Malformed(length, after), read) =
        decoder.decode_to_string_without_replacement(bytes, &mut before, true)
    {
        let start = read.saturating_sub(usize::from(length + after));
        let shown: String = bytes.iter().skip(start).take(length.into()).map(|byte| format!("\\x{byte:02x}")).collect();
        message += &format!(": line {} holds {shown}", before.matches('\n').count() + 1);
    }
    Error::sap(message).hint(CHECK_PROXY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_charset_is_found_however_the_header_is_spelt() {
        for header in [
            "text/plain;charset=iso-8859-1",
            "text/plain; version=a b; charset=iso-8859-1; dataname=a/b",
            "Text/Plain ;\tCHARSET=\"Windows-1252\";",
            "application/vnd.sap.as+xml; dataname=\"a;charset=utf-8\"; charset=latin1",
        ] {
            assert_eq!(decode(Some(header), b"K\xf6ln").unwrap(), "Köln", "{header}");
        }
        assert_eq!(decode(Some("no media type"), "\u{feff}Köln".as_bytes()).unwrap(), "Köln");
    }

    #[test]
    fn bad_bytes_are_named_with_their_line() {
        let message = |header, bytes| decode(header, bytes).unwrap_err().message;
        assert_eq!(message(None, b"a\nK\xf6ln"), r"SAP's reply is not valid UTF-8: line 2 holds \xf6");
        let cut = message(Some("text/plain; charset=utf-16le"), b"a\0b");
        assert_eq!(cut, r"SAP's reply is not valid UTF-16LE: line 1 holds \x62");
        assert_eq!(escape(b"\"K\xf6ln\"\n\xc3\xb6"), "\"K\\xf6ln\"\nö");
    }

    #[test]
    fn an_unknown_charset_matters_only_where_there_is_text() {
        let header = Some("text/plain; charset=iso-2022-kr");
        assert!(decode(header, b"a").unwrap_err().message.ends_with("unknown charset \"iso-2022-kr\""));
        assert_eq!(decode(header, b"").unwrap(), "");
    }
}
