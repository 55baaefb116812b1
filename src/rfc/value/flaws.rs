//! The fields of a reply that hold no value of their type. They are named, and the rest is still read.

use std::collections::HashMap;
use std::fmt::Write;

use crate::rfc::error::Result;
use crate::text::count;

#[derive(Default)]
pub struct Flaws {
    /// Of the value that is being read.
    path: String,
    /// One note for each field, however many rows have the flaw, with the number of further rows.
    notes: Vec<(String, usize)>,
    /// The place in `notes`, by path without row numbers.
    places: HashMap<String, usize>,
}

impl Flaws {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().map(|(note, more)| match more {
            0 => format!("{note}."),
            _ => format!("{note}. The same goes for {}.", count(*more, "more row")),
        })
    }

    /// Reads a parameter or a field, whose name also goes into the path of an error.
    pub(in crate::rfc) fn in_field<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let length = self.path.len();
        self.path.extend([if length == 0 { "" } else { "." }, name]);
        let value = read(self);
        self.path.truncate(length);
        value.map_err(|error| error.within(name))
    }

    pub(super) fn in_row<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let length = self.path.len();
        write!(self.path, "[{index}]").ok();
        let value = read(self);
        self.path.truncate(length);
        value.map_err(|error| error.in_row(index))
    }

    pub(super) fn note_no_value(&mut self) {
        self.note(|path| format!("Shown as null: {path}: SAP sent no valid value of its type"));
    }

    pub(super) fn note_bad_text(&mut self) {
        self.note(|path| format!("{path} holds bytes that are no valid text, shown as U+FFFD"));
    }

    fn note(&mut self, words: impl FnOnce(&str) -> String) {
        let field = self.path.split(['[', ']']).step_by(2).collect();
        let place = *self.places.entry(field).or_insert(self.notes.len());
        match self.notes.get_mut(place) {
            Some((_, more)) => *more += 1,
            None => self.notes.push((words(&self.path), 0)),
        }
    }
}
