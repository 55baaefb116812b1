//! Turns abapGit's text pool into the parts that ADT shows.

use roxmltree::Node;

use crate::sandbox::text_pool::{self, Entry, HEADINGS, LIST_HEADER, SELECTIONS, SYMBOLS};
use crate::sandbox::xml::Lookup;

pub fn part(part: &str, file: Node) -> String {
    let entries = file.rows("TPOOL").filter_map(|item| {
        let key = match (part, item.value("ID")) {
            (SYMBOLS, "I") | (SELECTIONS, "S") => item.value("KEY").to_owned(),
            (HEADINGS, "T") => LIST_HEADER.to_owned(),
            (HEADINGS, "H") => format!("columnHeader_{}", item.value("KEY").trim_start_matches('0')),
            _ => return None,
        };
        let text = item.value("ENTRY").trim_end();
        let max_length = item.value("LENGTH").trim().parse().unwrap_or(1).max(text.chars().count());
        Some((key, Entry { text: text.into(), max_length, from_dictionary: item.value("SPLIT") == "D" }))
    });
    text_pool::write(part, &entries.collect())
}
