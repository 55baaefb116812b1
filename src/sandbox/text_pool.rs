//! The text elements of a program, class or function group, in the form in which ADT sends them.

use std::collections::BTreeMap;

use super::fault::{Fault, Outcome};

pub const SYMBOLS: &str = "symbols";
pub const SELECTIONS: &str = "selections";
pub const HEADINGS: &str = "headings";
/// Stands for the text of a selection field that has none.
pub const NO_TEXT: &str = "?...";
pub const LIST_HEADER: &str = "listHeader";

const FROM_DICTIONARY: &str = "@DDICReference";
const MAX_LENGTH: &str = "@MaxLength:";
const COLUMN_HEADERS: [&str; 4] = ["columnHeader_1", "columnHeader_2", "columnHeader_3", "columnHeader_4"];

#[derive(Default)]
pub struct Entry {
    pub text: String,
    /// Of a symbol.
    pub max_length: usize,
    /// A selection text that is the dictionary's label.
    pub from_dictionary: bool,
}

/// The entries of one part, by key.
pub type Pool = BTreeMap<String, Entry>;

pub fn parse(part: &str, text: &str) -> Outcome<Pool> {
    let (mut pool, mut entry, mut after_blank) = (Pool::new(), Entry::default(), false);
    for line in text.lines().map(str::trim_end) {
        let refused = |number, reason: &str| {
            Fault::new(406, "ExceptionResourceNotAcceptable", format!("{reason}: {line}")).key(&["SEDX_ADT", number])
        };
        if std::mem::replace(&mut after_blank, line.is_empty())
            && COLUMN_HEADERS[1..].iter().any(|c| line.starts_with(c))
        {
            return Err(refused("110", "The column headings must follow each other"));
        }
        if let Some(length) = line.strip_prefix(MAX_LENGTH).filter(|_| part == SYMBOLS) {
            let length = length.trim().parse().ok().filter(|length| (1..=255).contains(length));
            entry.max_length = length.ok_or_else(|| refused("102", "The maximum length is not valid"))?;
        } else if line == FROM_DICTIONARY && part == SELECTIONS {
            entry.from_dictionary = true;
        } else if !line.is_empty() {
            let (key, text) = line.split_once('=').ok_or_else(|| refused("101", "The line is no text element"))?;
            let (key, longest) = limits(part, key, &entry).ok_or_else(|| refused("101", "The key is not valid"))?;
            if longest == 0 {
                return Err(refused("102", "The text symbol has no maximum length"));
            }
            if text.chars().count() > longest {
                return Err(refused("106", &format!("The text is longer than {longest} characters")));
            }
            if pool.insert(key, Entry { text: text.into(), ..std::mem::take(&mut entry) }).is_some() {
                return Err(refused("101", "The key is used twice"));
            }
        }
    }
    pool.retain(|_, entry| part == SYMBOLS || entry.from_dictionary || !["", NO_TEXT].contains(&entry.text.as_str()));
    Ok(pool)
}

/// The key as it is stored, if this part can have it, and the longest text.
fn limits(part: &str, key: &str, entry: &Entry) -> Option<(String, usize)> {
    let is_name = |name: &str| !name.contains([' ', '@']);
    match part {
        SYMBOLS => (key.chars().count() == 3 && is_name(key)).then(|| (key.to_uppercase(), entry.max_length)),
        SELECTIONS => {
            let name = key.trim_end();
            ((1..=8).contains(&name.chars().count()) && is_name(name)).then(|| (name.to_uppercase(), 30))
        }
        _ if key == LIST_HEADER => Some((key.into(), 70)),
        _ => COLUMN_HEADERS.contains(&key).then(|| (key.into(), 255)),
    }
}

pub fn write(part: &str, pool: &Pool) -> String {
    let line = |key: &str| format!("{key}={}\r\n", pool.get(key).map_or("", |entry| &entry.text));
    if part == HEADINGS && !pool.is_empty() {
        return format!("{}\r\n{}", line(LIST_HEADER), COLUMN_HEADERS.map(line).concat());
    }
    let entries = pool.iter().map(|(key, Entry { text, max_length, from_dictionary })| match part {
        SYMBOLS => format!("{MAX_LENGTH}{max_length}\r\n{key}={text}\r\n"),
        _ if *from_dictionary => format!("{FROM_DICTIONARY}\r\n{key:8}={text}\r\n"),
        _ => format!("{key:8}={text}\r\n"),
    });
    entries.collect::<Vec<_>>().join("\r\n")
}
