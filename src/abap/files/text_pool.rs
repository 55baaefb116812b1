//! A program's text pool, which holds its title and its text elements.

use super::{Context, XmlMapping};
use crate::abap::format::text_elements::{Entries, HEADINGS, TextElement, TextElements};
use crate::abap::object::Document;
use crate::error::Result;
use crate::xml::Tree;

pub const TABLE: &str = "TPOOL";
const TITLE: &str = "R";
/// In the pool, a selection text follows this many characters of flags.
const FLAGS_LENGTH: usize = 8;

pub struct TextPool(pub TextElements);

impl TextPool {
    fn ids(&self) -> &'static [&'static str] {
        match self.0 {
            TextElements::Symbols => &["I"],
            TextElements::Selections => &["S"],
            TextElements::Headings => &["T", "H"],
        }
    }

    fn entry(&self, row: &Tree) -> Option<(String, TextElement)> {
        let (key, text) = (row.value("KEY"), row.value("ENTRY").trim_end());
        let mut entry = TextElement { text: text.into(), ..TextElement::default() };
        let key = match Some(row.value("ID")).filter(|id| self.ids().contains(id))? {
            "T" => HEADINGS[0],
            "H" => HEADINGS.get(key.parse::<usize>().ok().filter(|column| *column > 0)?)?,
            "S" if row.value("SPLIT").starts_with('D') => {
                entry = TextElement { is_from_dictionary: true, ..TextElement::default() };
                key
            }
            "S" => key,
            _ => {
                entry.max_length = row.value("LENGTH").parse().unwrap_or(0).max(length(text));
                key
            }
        };
        Some((key.into(), entry))
    }

    fn row(&self, key: &str, entry: &TextElement) -> Tree {
        let text = if entry.is_from_dictionary { "." } else { &entry.text };
        let (id, key, length) = match (self.0, HEADINGS.iter().position(|heading| *heading == key)) {
            (TextElements::Symbols, _) => ("I", key.into(), entry.max_length),
            (TextElements::Headings, Some(0)) => ("T", String::new(), length(text)),
            (TextElements::Headings, Some(column)) => ("H", format!("{column:03}"), length(text)),
            _ => ("S", key.into(), length(text) + FLAGS_LENGTH),
        };
        let flags = if entry.is_from_dictionary { "D" } else { "" };
        Tree::record(
            "item",
            &[("ID", id), ("KEY", &key), ("ENTRY", text), ("LENGTH", &length.to_string()), ("SPLIT", flags)],
        )
    }
}

impl XmlMapping for TextPool {
    fn read(&self, _document: &Document, values: &Tree, _context: &Context) -> Option<String> {
        let entries: Entries = values.rows(TABLE).filter_map(|row| self.entry(row)).collect();
        Some(self.0.print(&entries).into())
    }

    fn write(&self, _document: &Document, text: &str, values: &mut Tree, _context: &Context) -> Result<()> {
        let row = |(key, entry): (&String, &TextElement)| {
            let new = self.row(key, entry);
            values.rows(TABLE).find(|old| self.entry(old) == self.entry(&new)).cloned().unwrap_or(new)
        };
        let rows = self.0.parse(text)?.iter().map(row).collect();
        replace(values, self.ids(), rows);
        Ok(())
    }

    fn remove(&self, _document: &Document, values: &mut Tree) {
        replace(values, self.ids(), Vec::new());
    }

    fn covers(&self) -> Vec<&'static str> {
        vec![TABLE]
    }
}

pub(super) fn title(values: &Tree) -> &str {
    values.rows(TABLE).find(|row| row.value("ID") == TITLE).map_or("", |row| row.value("ENTRY"))
}

pub(super) fn set_title(values: &mut Tree, text: &str) {
    if title(values) != text {
        let row = Tree::record("item", &[("ID", TITLE), ("ENTRY", text), ("LENGTH", &length(text).to_string())]);
        replace(values, &[TITLE], Vec::from_iter((!text.is_empty()).then_some(row)));
    }
}

fn replace(values: &mut Tree, ids: &[&str], mut rows: Vec<Tree>) {
    rows.extend(values.rows(TABLE).filter(|row| !ids.contains(&row.value("ID"))).cloned());
    rows.sort_by(|a, b| (a.value("ID"), a.value("KEY")).cmp(&(b.value("ID"), b.value("KEY"))));
    values.set_rows(TABLE, &["VSEOCLASS", "PROGDIR", "DYNPROS", "CUA"], rows);
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
