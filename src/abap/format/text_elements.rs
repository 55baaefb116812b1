//! Text symbols, selection texts and list headings, as ADT writes them.

use std::collections::BTreeMap;

use super::{Canonical, Format};
use crate::error::{Error, Result};
use crate::text::excerpt;

const MAX_LENGTH: &str = "@MaxLength:";
const FROM_DICTIONARY: &str = "@DDICReference";
/// SAP lists every parameter of the source, with this in place of a missing text.
const NO_TEXT: &str = "?...";
pub const HEADINGS: [&str; 5] = ["listHeader", "columnHeader_1", "columnHeader_2", "columnHeader_3", "columnHeader_4"];

#[derive(Clone, Copy, PartialEq)]
pub enum TextElements {
    Symbols,
    Selections,
    Headings,
}

#[derive(Clone, Default, PartialEq)]
pub struct TextElement {
    pub text: String,
    /// Of a symbol: the room for its translations.
    pub max_length: usize,
    /// Of a selection text.
    pub is_from_dictionary: bool,
}

/// By key.
pub type Entries = BTreeMap<String, TextElement>;

impl TextElements {
    /// An error names the line.
    pub fn parse(self, text: &str) -> Result<Entries> {
        let (mut entries, mut next) = (Entries::new(), TextElement::default());
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let wrong = |why: String| {
                Error::invalid(format!("line {} is wrong: {why}", index + 1))
                    .hint(self.form())
                    .detail("line", index + 1)
            };
            match (self, line.trim().strip_prefix(MAX_LENGTH), line.split_once('=')) {
                (Self::Symbols, Some(length), _) => {
                    let length = length.trim().parse().ok().filter(|length| *length <= 255);
                    next.max_length = length.ok_or_else(|| wrong("the length must be a number up to 255".into()))?;
                }
                (Self::Selections, ..) if line.trim() == FROM_DICTIONARY => next.is_from_dictionary = true,
                (.., Some((key, text))) => {
                    next.text = text.trim_end().into();
                    let key = self.checked_key(key.trim(), &mut next).map_err(wrong)?;
                    if entries.insert(key.clone(), std::mem::take(&mut next)).is_some() {
                        return Err(wrong(format!("{key} has a text already")));
                    }
                }
                _ => return Err(wrong(format!("{:?} is no entry", excerpt(line, 40)))),
            }
        }
        entries.retain(|_, entry| {
            self == Self::Symbols || entry.is_from_dictionary || !["", NO_TEXT].contains(&entry.text.as_str())
        });
        Ok(entries)
    }

    fn checked_key(self, key: &str, entry: &mut TextElement) -> Result<String, String> {
        let (length, key_length) = (entry.text.encode_utf16().count(), key.chars().count());
        let (key, most) = match self {
            Self::Symbols if key_length == 3 && !key.contains(' ') => {
                entry.max_length = if entry.max_length == 0 { length.clamp(1, 255) } else { entry.max_length };
                (key.to_uppercase(), entry.max_length)
            }
            Self::Symbols => return Err("a symbol's key has three characters".into()),
            Self::Selections if entry.is_from_dictionary && key_length <= 8 => (key.to_uppercase(), usize::MAX),
            Self::Selections if (1..=8).contains(&key_length) => (key.to_uppercase(), 30),
            Self::Selections => return Err("a parameter's name has up to eight characters".into()),
            Self::Headings => match HEADINGS.iter().position(|known| known.eq_ignore_ascii_case(key)) {
                Some(index) => (HEADINGS[index].into(), if index == 0 { 70 } else { 255 }),
                None => return Err(format!("use one of {}", HEADINGS.join(", "))),
            },
        };
        if length > most {
            Err(format!("the text has {length} characters, and there is room for {most}"))
        } else {
            Ok(key)
        }
    }

    fn form(self) -> &'static str {
        match self {
            Self::Symbols => "Write each symbol as a line @MaxLength:20 and a line 001=Text.",
            Self::Selections => {
                "Write each as P_NAME=Text. A line @DDICReference before it takes the dictionary's label."
            }
            Self::Headings => "Write lines such as listHeader=Text and columnHeader_1=Text.",
        }
    }

    pub fn print(self, entries: &Entries) -> Canonical {
        let block = |(key, entry): (&String, &TextElement)| match self {
            Self::Symbols => format!("{MAX_LENGTH}{}\n{key}={}\n", entry.max_length, entry.text),
            _ if entry.is_from_dictionary && entry.text.is_empty() => format!("{FROM_DICTIONARY}\n{key:8}={NO_TEXT}\n"),
            _ if entry.is_from_dictionary => format!("{FROM_DICTIONARY}\n{key:8}={}\n", entry.text),
            _ => format!("{key:8}={}\n", entry.text),
        };
        let heading = |key: &&str| format!("{key}={}\n", entries.get(*key).map_or("", |entry| &entry.text));
        let blocks: Vec<_> = match self {
            Self::Headings if !entries.is_empty() => {
                vec![heading(&HEADINGS[0]), HEADINGS[1..].iter().map(heading).collect()]
            }
            _ => entries.iter().map(block).collect(),
        };
        Canonical(blocks.join("\n"))
    }
}

impl Format for TextElements {
    /// What vsp does not understand is shown as it is, and cannot be written back by mistake.
    fn decode(&self, body: &str) -> Result<Canonical> {
        Ok(self.parse(body).map_or_else(|_| Canonical(crate::text::with_lf(body)), |entries| self.print(&entries)))
    }

    fn encode(&self, new: &Canonical, _current: &str) -> Result<String> {
        Ok(new.trim_end_matches('\n').replace('\n', "\r\n"))
    }

    fn accept(&self, text: &str) -> Result<Canonical> {
        Ok(self.print(&self.parse(&self.accept_passage(text)?)?))
    }

    /// The dictionary's label is not the program's text.
    fn same(&self, known: &str, found: &str) -> bool {
        let meaning = |text| {
            let mut entries = self.parse(text).ok()?;
            entries.values_mut().filter(|entry| entry.is_from_dictionary).for_each(|entry| entry.text.clear());
            Some(entries)
        };
        known == found || meaning(known).is_some_and(|known| Some(known) == meaning(found))
    }
}

#[cfg(test)]
mod tests {
    use super::TextElements::*;
    use super::*;

    #[test]
    fn placeholders_are_no_texts_and_entries_get_saps_form() {
        assert_eq!(&*Headings.decode("listHeader=\r\n\r\ncolumnHeader_1=\r\n").unwrap(), "");
        let selections = Selections.decode("S_B     =?...\r\n\r\n@DDICReference\r\nP_A     =Client").unwrap();
        assert_eq!(&*selections, "@DDICReference\nP_A     =Client\n");
        assert!(Selections.same("@DDICReference\nP_A=", &selections) && !Selections.same("P_A=Client", &selections));
        let symbols = Symbols.accept("b02= a=b\n@MaxLength:9\n001=One").unwrap();
        assert_eq!(Symbols.encode(&symbols, "").unwrap(), "@MaxLength:9\r\n001=One\r\n\r\n@MaxLength:4\r\nB02= a=b");
    }

    #[test]
    fn a_wrong_entry_is_refused_with_its_line() {
        for (part, text) in [
            (Symbols, "@MaxLength:2\n001=One"),
            (Symbols, "001=One\n1=One"),
            (Symbols, "001=One\n001=Two"),
            (Selections, "\n@DDICReference:MANDT"),
            (Selections, "\nP_TOO_LONG=A"),
            (Headings, "\ncolumnHeader_5=A"),
        ] {
            assert!(part.accept(text).unwrap_err().message.starts_with("line 2 is wrong"), "{text}");
        }
    }
}
