//! JSON on standard output, also where one list in it is too large to hold.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Screen;
use crate::sync::lock;

const MAX_HELD_JSON_BYTES: usize = 1 << 20;

/// A list in the JSON object that is printed next.
#[derive(Default)]
pub(super) enum JsonList {
    #[default]
    None,
    Held {
        field: &'static str,
        items: Vec<Value>,
        bytes: usize,
    },
    /// The object's start and the items so far are printed.
    Printed,
}

impl Screen {
    /// Adds to a list in the object that [`Screen::json`] prints next. A large list is printed as it grows.
    pub fn json_list_item(&self, field: &'static str, item: &impl Serialize) {
        let list = std::mem::replace(&mut lock(&self.state).list, JsonList::Printed);
        let (mut items, bytes) = match list {
            JsonList::None => (Vec::new(), 0),
            JsonList::Held { items, bytes, .. } => (items, bytes),
            JsonList::Printed => return self.print_json_after(",", item),
        };
        let item = json!(item);
        let bytes = bytes + item.to_string().len();
        items.push(item);
        if bytes <= MAX_HELD_JSON_BYTES {
            lock(&self.state).list = JsonList::Held { field, items, bytes };
            return;
        }
        let start = format!("{{\"{field}\":[");
        items.iter().enumerate().for_each(|(at, item)| self.print_json_after(if at == 0 { &start } else { "," }, item));
    }

    /// Prints it piece by piece, so that its text is never held as a whole.
    fn print_json_after(&self, separator: &str, value: &impl Serialize) {
        struct Pieces<'a>(&'a Screen);
        impl Write for Pieces<'_> {
            fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
                self.0.print(&self.0.plain(&String::from_utf8_lossy(piece)));
                Ok(piece.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        self.print(separator);
        let _ = serde_json::to_writer(Pieces(self), value);
    }

    pub fn json(&self, value: &impl Serialize) {
        let list = std::mem::take(&mut lock(&self.state).list);
        match list {
            JsonList::None => self.whole_json(value),
            JsonList::Held { field, items, .. } => {
                let mut object = json!(value);
                object[field] = items.into();
                self.whole_json(&object);
            }
            JsonList::Printed => {
                let object = serde_json::to_string(value).unwrap_or_default();
                self.print("],");
                self.text(object.strip_prefix('{').unwrap_or_default());
            }
        }
    }

    fn whole_json(&self, value: &impl Serialize) {
        let text = if self.is_terminal { serde_json::to_string_pretty(value) } else { serde_json::to_string(value) };
        self.text(&text.unwrap_or_default());
    }
}
