//! Whether a file lacks an edit that reached the folder from SAP, as it does after a switch to an older branch.

use std::collections::HashSet;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// An edit from SAP. Indentation and blank lines do not count.
pub struct Arrival<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
    passages: Vec<Passage<'a>>,
}

/// One changed place, by the lines that only one of the two texts has.
struct Passage<'a> {
    removed: Vec<&'a str>,
    added: Vec<&'a str>,
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn edits(old: &[&str], new: &[&str]) -> impl Iterator<Item = DiffOp> + use<> {
    capture_diff_slices(Algorithm::Myers, old, new).into_iter().filter(|edit| edit.tag() != DiffTag::Equal)
}

fn distance(old: &[&str], new: &[&str]) -> usize {
    edits(old, new).map(|edit| edit.old_range().len() + edit.new_range().len()).sum()
}

impl<'a> Arrival<'a> {
    /// `own` is the edited file that it was merged into. Where that differed already, a line tells nothing of a file's age.
    pub fn new(before: &'a str, after: &'a str, own: Option<&'a str>) -> Self {
        let own: HashSet<_> = lines(own.unwrap_or(before)).into_iter().collect();
        let (before, after) = (lines(before), lines(after));
        let [old, new] = [&before, &after].map(|lines| lines.iter().copied().collect::<HashSet<_>>());
        let passage = |edit: DiffOp| Passage {
            removed: before[edit.old_range()]
                .iter()
                .copied()
                .filter(|it| own.contains(it) && !new.contains(it))
                .collect(),
            added: after[edit.new_range()]
                .iter()
                .copied()
                .filter(|it| !own.contains(it) && !old.contains(it))
                .collect(),
        };
        let passages = edits(&before, &after).map(passage).filter(|it| it.removed.len() + it.added.len() > 0).collect();
        Self { before, after, passages }
    }

    /// For a file from another branch, where other words may be an edit of the old passage as well as of the new one.
    pub fn distrust_rewrites(&mut self) {
        self.passages
            .iter_mut()
            .filter(|passage| !passage.added.is_empty())
            .for_each(|passage| passage.removed.clear());
    }

    /// Whether `file` takes back a whole passage that each of the `accepted` texts has.
    /// A passage that was rewritten in other words is no longer the old one, so that is an ordinary edit.
    pub fn is_lacked_by(&self, file: &str, accepted: &[&str]) -> bool {
        let lacking = self.taken_back(file);
        let accepted: Vec<_> = accepted.iter().filter(|_| !lacking.is_empty()).map(|it| self.taken_back(it)).collect();
        lacking.iter().any(|passage| accepted.iter().all(|other| !other.contains(passage)))
    }

    fn taken_back(&self, text: &str) -> Vec<usize> {
        let text = lines(text);
        // Lines were only moved or repeated, so the whole text has to tell.
        if self.passages.is_empty() {
            return if distance(&self.before, &text) < distance(&self.after, &text) { vec![0] } else { Vec::new() };
        }
        let text: HashSet<_> = text.into_iter().collect();
        let is_taken_back = |Passage { removed, added }: &Passage| {
            removed.iter().all(|line| text.contains(line)) && !added.iter().any(|line| text.contains(line))
        };
        (0..self.passages.len()).filter(|index| is_taken_back(&self.passages[*index])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a line.
    fn lacks(before: &str, after: &str, own: &str, accepted: &str, file: &str) -> bool {
        let text = |letters: &str| letters.chars().map(|letter| format!("{letter}\n")).collect::<String>();
        let [before, after, own, accepted, file] = [before, after, own, accepted, file].map(text);
        Arrival::new(&before, &after, Some(&*own).filter(|own| !own.is_empty())).is_lacked_by(&file, &[&accepted])
    }

    #[test]
    fn an_older_file_is_told_from_an_edited_one() {
        for (after, older, edited) in [
            ("abXcd", &["abcd", "Mabcd", "abMcd", "aMd"][..], &["MabXcd", "abXMcd", "aXd", "Xabcd"][..]),
            ("abXYcd", &["abcdM"], &["abXcd", "abXMcd"]),
            ("aXcd", &["abcd", "abMcd"], &["aMcd", "acd", "aXbcd"]),
            ("acd", &["abcd", "abcM"], &["aMcd", "ad"]),
            ("XabcdY", &["abcd", "Xabcd"], &["XaMdY"]),
            ("acbd", &["abcd", "abcdM"], &["acbdM", "ad"]),
            ("abcda", &["abcd", "Mabcd"], &["aMcda"]),
            ("ab cd", &[], &["abcd"]),
        ] {
            older.iter().for_each(|file| assert!(lacks("abcd", after, "", after, file), "{after} {file}"));
            edited.iter().for_each(|file| assert!(!lacks("abcd", after, "", after, file), "{after} {file}"));
        }
    }

    #[test]
    fn what_an_accepted_text_lacks_is_not_missed() {
        assert!(!lacks("abcd", "XabcdY", "", "Xabcd", "XaMcd"));
        assert!(lacks("abcd", "XabcdY", "", "Xabcd", "abcd"));
    }

    #[test]
    fn the_file_from_before_a_merge_lacks_it_whatever_its_own_edits() {
        assert!(lacks("ab", "aMXb", "aMb", "aMXb", "aMb"));
        assert!(lacks("abc", "aXc", "aMc", "aXc", "aMc"));
    }
}
