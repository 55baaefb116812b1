//! A list of items that have a compact form of their own.

use std::ops::Deref;

use serde::Serialize;

use crate::abap::kind::Kind;
use crate::tools::{Items, Output, Page, Verdict, Window, compact};

pub trait Item: Serialize + Sized + Send + Sync + 'static {
    fn compact(items: &[Self]) -> String;
}

/// [`Items`] in every other respect.
#[derive(Serialize)]
#[serde(transparent)]
pub struct List<T>(pub Items<T>);

impl<T> Deref for List<T> {
    type Target = Items<T>;

    fn deref(&self) -> &Items<T> {
        &self.0
    }
}

impl<T: Item> Output for List<T> {
    fn text(&self) -> String {
        self.0.text()
    }

    fn compact(&self) -> String {
        T::compact(&self.items)
    }

    fn verdict(&self) -> Verdict {
        self.0.verdict
    }

    fn notes(&self) -> &[String] {
        &self.0.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        if !window.is_compact {
            return self.0.page(window);
        }
        window.cut("items", &mut self.0.items, |item| T::compact(std::slice::from_ref(item)).len())
    }
}

/// A line of TSV that starts with the object as tools take it, such as `CLAS ZCL_A`.
pub fn object_line(adt_type: &str, name: &str, cells: &[&str]) -> String {
    let object = format!("{} {name}", Kind::from_adt_type(adt_type).map_or(adt_type, |kind| kind.spec().code));
    compact::row([object.as_str()].iter().chain(cells)).trim_end().into()
}
