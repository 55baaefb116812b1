//! A where-used list and its summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::filter::type_of;
use crate::adt::usages::UsingObject;
use crate::text::count;
use crate::tools::hit_lines::HitLines;
use crate::tools::output::Json;
use crate::tools::{Output, Page, Verdict, Window};

/// A list of more objects starts with its summary.
const SHORT_LIST: usize = 40;
const FIRST_PACKAGES: usize = 12;

#[derive(Serialize)]
pub struct References {
    /// Of the whole list. Only its first page has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Summary>,
    pub items: Vec<UsingObject>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub verdict: Verdict,
    /// How many objects from the offset on have their lines, where the page's size decides that.
    #[serde(skip)]
    pub(super) shown: Option<usize>,
}

/// Counts of using objects.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub objects: usize,
    only_in_tests: usize,
    types: Counts,
    packages: Counts,
    /// Those with the fewest, which `packages` does not list.
    further_packages: usize,
    #[serde(skip)]
    is_alone: bool,
}

/// The largest first.
struct Counts(Vec<(String, usize)>);

impl Counts {
    fn of(names: impl Iterator<Item = String>) -> Self {
        let mut counts = BTreeMap::new();
        names.for_each(|name| *counts.entry(name).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, number)| Reverse(*number));
        Self(counts)
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, number)| (name, number)))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|(name, number)| format!("{name} {number}")).collect::<Vec<_>>().join(", "))
    }
}

impl Summary {
    /// One that stands alone names every package.
    pub(super) fn of(users: &[UsingObject], is_alone: bool) -> Self {
        let mut packages = Counts::of(users.iter().map(|user| user.package_name.clone()));
        let all = packages.0.len();
        packages.0.truncate(if is_alone { all } else { FIRST_PACKAGES });
        Self {
            objects: users.len(),
            only_in_tests: users.iter().filter(|user| user.usages.iter().all(|part| part.is_test)).count(),
            types: Counts::of(users.iter().map(type_of)),
            further_packages: all - packages.0.len(),
            packages,
            is_alone,
        }
    }

    pub fn is_long(&self) -> bool {
        self.objects > SHORT_LIST
    }

    pub(super) fn with_advice(&self) -> String {
        format!("{self}\nTo narrow the list: `packages`, `object_types`, `exclude_tests`.")
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Used in {}", count(self.objects, "object"))?;
        if self.objects > 0 {
            write!(f, " ({}), {} only in tests. By package: {}", self.types, self.only_in_tests, self.packages)?;
        }
        if self.further_packages > 0 {
            write!(f, " and {} more", self.further_packages)?;
        }
        f.write_str(".")
    }
}

fn write(lines: &mut HitLines, user: &UsingObject) {
    let object = format!("{} {}", type_of(user), user.name);
    // SAP lists a line once for each use in it.
    for same in user.usages.chunk_by(|a, b| {
        let [a, b] = [a, b].map(|it| (&it.place.file, it.place.line, it.place.line_in_method, &it.place.method));
        a == b
    }) {
        lines.at(&same[0].place, &object, same[0].enclosing.as_deref(), &same[0].text);
    }
}

pub fn size(user: &UsingObject, is_compact: bool) -> usize {
    if !is_compact {
        return serde_json::to_vec(user).map_or(0, |bytes| bytes.len());
    }
    let mut lines = HitLines::default();
    write(&mut lines, user);
    lines.finish().len()
}

impl References {
    fn summary_alone(&self) -> Option<&Summary> {
        self.summary.as_ref().filter(|summary| summary.is_alone)
    }
}

impl Output for References {
    fn text(&self) -> String {
        self.summary_alone().map_or_else(|| self.items.json().to_string(), Summary::to_string)
    }

    fn compact(&self) -> String {
        let mut lines = HitLines::after(&match &self.summary {
            Some(summary) if summary.is_alone => summary.to_string(),
            Some(summary) if summary.is_long() => summary.with_advice(),
            Some(summary) => format!("Used in {}.", count(summary.objects, "object")),
            None => String::new(),
        });
        self.items.iter().for_each(|user| write(&mut lines, user));
        lines.finish()
    }

    fn verdict(&self) -> Verdict {
        self.verdict
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        let window = Window { limit: self.shown.or(window.limit), ..window };
        window.cut("items", &mut self.items, |user| size(user, window.is_compact))
    }
}
