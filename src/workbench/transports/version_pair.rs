//! Which two versions of a source show what a request has changed.

use std::collections::HashMap;

use crate::adt::versions::{ACTIVE, DRAFT, Revision};

pub struct Pair<'a> {
    /// `None` for a new source.
    pub before: Option<&'a Revision>,
    pub after: &'a Revision,
    /// Why it is a guess.
    pub doubt: Option<&'static str>,
}

pub struct Reviewed<'a> {
    /// Of the request and its tasks.
    pub numbers: Vec<&'a str>,
    /// `YYYYMMDD`; `None` while it is open.
    pub released_on: Option<&'a str>,
    /// For the requests of [`Reviewed::deciding`] that could be read: whether each is a transport of copies.
    pub is_copies: HashMap<String, bool>,
}

impl Reviewed<'_> {
    fn owns(&self, version: &Revision) -> bool {
        self.numbers.contains(&version.transport.as_str())
    }

    fn is_foreign(&self, version: &Revision) -> bool {
        ![ACTIVE, DRAFT].contains(&version.version.as_str()) && !self.owns(version)
    }

    /// The place of the version after the change, and whether that names the request.
    fn after(&self, feed: &[Revision]) -> Option<(usize, bool)> {
        let first = |fits: &dyn Fn(&Revision) -> bool| feed.iter().position(|it| it.version != DRAFT && fits(it));
        if let Some(named) = first(&|version| self.owns(version)) {
            return Some((named, true));
        }
        let likely = first(&|version| match self.released_on {
            Some(day) => version.date.replace('-', "").get(..day.len()).is_some_and(|written| written <= day),
            None => version.version == ACTIVE,
        });
        Some((likely.or_else(|| first(&|_| true))?, false))
    }

    /// Other requests' versions that were written since the active text was last changed.
    fn passed_over<'f>(&self, feed: &'f [Revision]) -> Vec<&'f Revision> {
        let newer = self.after(feed).filter(|(at, _)| feed[*at].version == ACTIVE).map_or(0, |(at, _)| at);
        feed[..newer].iter().filter(|version| self.is_foreign(version)).collect()
    }

    /// The first other version below that place. A transport of copies holds work in progress, so it is no base.
    fn predecessor<'f>(&self, feed: &'f [Revision], at: usize) -> Option<&'f Revision> {
        feed[at + 1..].iter().find(|it| self.is_foreign(it) && self.is_copies.get(&it.transport) != Some(&true))
    }

    /// The versions for which it matters, as far as is known, whether a transport of copies wrote them.
    pub fn deciding<'f>(&self, feed: &'f [Revision]) -> Vec<&'f Revision> {
        let predecessor = self.after(feed).and_then(|(at, _)| self.predecessor(feed, at));
        self.passed_over(feed).into_iter().chain(predecessor).collect()
    }

    /// `feed` has the newest first. `None` if it has no active or released version.
    pub fn pair<'f>(&self, feed: &'f [Revision]) -> Option<Pair<'f>> {
        let (at, is_named) = self.after(feed)?;
        let after = &feed[at];
        let doubt = (!is_named).then_some("no version names the request");
        let pair = |before, own_doubt| Some(Pair { before, after, doubt: doubt.or(own_doubt) });
        // A request that holds a text without changing it must not be shown with the change of the one before.
        let passed = self.passed_over(feed);
        let is_copy = |version: &Revision| self.is_copies.get(&version.transport).copied();
        if let Some(released) = passed.iter().find(|version| is_copy(version) == Some(false)) {
            return pair(Some(released), None);
        }
        if let Some(before) = self.predecessor(feed, at) {
            let is_unsure = passed.iter().any(|version| is_copy(version).is_none());
            return pair(Some(before), is_unsure.then_some("a later version may already hold this change"));
        }
        let is_lower = |version: &&Revision| after.version == ACTIVE || version.version < after.version;
        let earlier = feed.iter().filter(|version| self.is_foreign(version) && is_copy(version) != Some(true));
        let lower = earlier.filter(is_lower).max_by_key(|version| &version.version);
        pair(lower, lower.map(|_| "the versions' times and numbers disagree"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each version is `number request day`. R is the request, T its task, K a released one, and C one of copies.
    fn pair(feed: &str, released_on: Option<&str>) -> String {
        let version = |text: &str| {
            let [number, request, day] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
            let (version, date) = (format!("{number:0>5}"), format!("2025-01-0{day}T10:00:00Z"));
            let [uri, version_title, author] = Default::default();
            Revision { uri, version, version_title, date, author, transport: request.replace('-', "") }
        };
        let feed: Vec<_> = feed.split(", ").map(version).collect();
        let is_copies = [("K".into(), false), ("C".into(), true)].into();
        let Some(pair) = Reviewed { numbers: vec!["R", "T"], released_on, is_copies }.pair(&feed) else {
            return "none".into();
        };
        let before = pair.before.map_or("new", |before| &before.version);
        format!("{before} {}{}", pair.after.version, if pair.doubt.is_some() { " guess" } else { "" })
    }

    #[test]
    fn an_open_request_ends_in_the_active_text() {
        for (feed, expected) in [
            ("99999 R 5, 0 T 4, 2 K 3, 1 - 1", "00002 00000"),
            ("0 R 4, 1 - 1", "00001 00000"),
            ("0 R 4", "new 00000"),
            ("99999 R 4", "none"),
            ("0 - 4, 1 K 1", "00001 00000 guess"),
            ("2 K 5, 0 R 4, 1 K 1", "00002 00000"),
            ("2 C 5, 0 R 4, 1 K 1", "00001 00000"),
            ("1 C 5, 0 R 4", "new 00000"),
            ("0 R 6, 3 C 5, 2 C 4, 1 K 1", "00001 00000"),
            ("2 UNREAD 5, 0 R 4, 1 K 1", "00001 00000 guess"),
            ("1 UNREAD 5, 0 R 4", "00001 00000 guess"),
        ] {
            assert_eq!(pair(feed, None), expected, "{feed}");
        }
    }

    #[test]
    fn a_released_request_ends_in_its_own_version() {
        for (feed, expected) in [
            ("4 K 7, 3 R 5, 0 - 4, 2 T 3, 1 K 1", "00001 00003"),
            ("2 K 7, 0 - 6, 1 R 5", "new 00001"),
            ("2 R 5, 1 C 4, 0 - 3", "new 00002"),
            ("1 K 7, 2 R 5", "00001 00002 guess"),
            ("3 K 7, 2 - 5, 1 K 1", "00001 00002 guess"),
        ] {
            assert_eq!(pair(feed, Some("20250105")), expected, "{feed}");
        }
    }
}
