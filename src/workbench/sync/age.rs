//! Whether a file lacks an edit that its base has gained, as it does after a switch to an older branch.
//!
//! Indentation and blank lines do not count.

use std::collections::HashSet;

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// From this likeness on, a line is a correction of another.
const MIN_LIKENESS: f64 = 0.85;
/// Comparing each new line with each old one is for small edits only.
const MAX_COMPARED_LINES: usize = 400;

/// One move of the base.
pub struct Step {
    pub before: String,
    pub after: String,
    /// The edited file that it was merged into.
    pub own: Option<String>,
    /// The file as it was last resolved. What that lacks was left out on purpose.
    pub resolved: Option<String>,
    /// It was sent from this folder, so its author may take it back.
    pub is_sent: bool,
    /// git has gone to another branch since, so a file is more likely to be older than to be edited.
    pub is_from_other_branch: bool,
}

/// One changed place, by the lines that only one of the two texts has.
struct Passage<'a> {
    removed: Vec<&'a str>,
    added: Vec<&'a str>,
}

/// If `file` lacks an edit: the step before which it left the base. The steps come oldest first.
/// `accepted` is a text that may lack what it lacks.
pub fn first_lacked(steps: &[Step], base: &str, accepted: Option<&str>, file: &str) -> Option<usize> {
    let (base, accepted) = (lines(base), accepted.map(lines));
    // An old line that is back is no correction, however like the new one it is.
    let earlier: HashSet<_> =
        steps.iter().flat_map(|step| step.own.iter().chain([&step.before])).flat_map(|it| lines(it)).collect();
    let (exact, corrected) = (lines(file), without_corrections(&base, lines(file), &earlier));
    let is_guarded = |step: &Step| !step.is_sent || step.is_from_other_branch;
    let file_for = |step: &Step| if step.is_from_other_branch { &exact } else { &corrected };
    let by_passage = steps.iter().position(|step| {
        let resolved = step.resolved.as_deref().map(lines);
        is_guarded(step) && step.is_taken_back(file_for(step), resolved.iter().chain(&accepted).chain([&base]))
    });
    // Later edits can hide a passage, and moved lines make none. Then the whole text has to tell.
    let resolved = steps.iter().rev().find_map(|step| step.resolved.as_deref()).map(lines);
    let file = steps.last().map(file_for)?;
    let to_present = resolved.iter().chain(&accepted).chain([&base]).map(|text| distance(text, file)).min()?;
    let to_past = steps.iter().enumerate().rev().filter(|(_, step)| !step.before.is_empty());
    let nearest = to_past.map(|(index, step)| (index, distance(&lines(&step.before), file))).min_by_key(|it| it.1);
    let by_whole = nearest.filter(|(index, far)| *far < to_present && steps[*index..].iter().any(is_guarded));
    [by_passage, by_whole.map(|(index, _)| index)].into_iter().flatten().min()
}

impl Step {
    /// Whether `file` takes back most of a passage that each of the `accepted` texts has.
    fn is_taken_back<'a>(&self, file: &[&str], accepted: impl Iterator<Item = &'a Vec<&'a str>>) -> bool {
        let (file, accepted): (_, Vec<_>) = (set(file), accepted.map(|text| set(text)).collect());
        let lacks = |text: &HashSet<&str>, Passage { removed, added }: &Passage| {
            let gone = added.iter().filter(|line| !text.contains(*line)).count();
            let back = removed.iter().filter(|line| text.contains(*line)).count();
            // A third wording is a draw: it may be an edit of the old passage as well as of the new one.
            2 * (gone + back) > added.len() + removed.len() || (self.is_from_other_branch && 2 * gone > added.len())
        };
        self.passages().iter().any(|passage| lacks(&file, passage) && !accepted.iter().any(|text| lacks(text, passage)))
    }

    /// Where the edited file differed already, a line tells nothing of a file's age.
    fn passages(&self) -> Vec<Passage<'_>> {
        let (before, after) = (lines(&self.before), lines(&self.after));
        let (old, new, own) = (set(&before), set(&after), set(&lines(self.own.as_ref().unwrap_or(&self.before))));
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
        edits(&before, &after).map(passage).collect()
    }
}

/// The file, with the base's line in the place of each that only corrects or extends it.
fn without_corrections<'a>(base: &[&'a str], mut file: Vec<&'a str>, earlier: &HashSet<&str>) -> Vec<&'a str> {
    let is_small = |edit: &DiffOp| edit.old_range().len() * edit.new_range().len() <= MAX_COMPARED_LINES;
    for edit in edits(base, &file).filter(is_small) {
        for line in file[edit.new_range()].iter_mut().filter(|line| !earlier.contains(**line)) {
            *line = base[edit.old_range()].iter().copied().find(|old| is_correction(old, line)).unwrap_or(line);
        }
    }
    file
}

/// Lines with other numbers are mostly neighbours in a list.
fn is_correction(old: &str, new: &str) -> bool {
    let digits = |line: &str| line.matches(char::is_numeric).collect::<String>();
    new.strip_prefix(old).is_some_and(|rest| rest.starts_with(' '))
        || (digits(old) == digits(new)
            && old.len().max(new.len()) <= 255
            && strsim::normalized_levenshtein(old, new) >= MIN_LIKENESS)
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn set<'a>(lines: &[&'a str]) -> HashSet<&'a str> {
    lines.iter().copied().collect()
}

fn edits(old: &[&str], new: &[&str]) -> impl Iterator<Item = DiffOp> + use<> {
    capture_diff_slices(Algorithm::Myers, old, new).into_iter().filter(|edit| edit.tag() != DiffTag::Equal)
}

fn distance(old: &[&str], new: &[&str]) -> usize {
    edits(old, new).map(|edit| edit.old_range().len() + edit.new_range().len()).sum()
}

#[cfg(test)]
mod tests;
