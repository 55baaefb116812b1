//! Follows a place from one version of a text to another, such as from SAP's to the file's.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

use super::text::Text;
use crate::abap::symbol::Span;

/// After this, the comparison settles for larger changed stretches.
const TIME_TO_COMPARE: Duration = Duration::from_millis(500);

pub struct LineMap<'a> {
    from: &'a Text,
    to: &'a Text,
    steps: Vec<DiffOp>,
}

pub fn compare<T: Eq + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(Instant::now() + TIME_TO_COMPARE))
}

/// What the pretty printer leaves alone.
fn essence(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl<'a> LineMap<'a> {
    pub fn new(from: &'a Text, to: &'a Text) -> Self {
        let lines = |text: &Text| text.content.split('\n').map(essence).collect::<Vec<_>>();
        let steps = match from.content == to.content {
            true => vec![DiffOp::Equal { old_index: 0, new_index: 0, len: from.line_count() }],
            false => compare(&lines(from), &lines(to)),
        };
        Self { from, to, steps }
    }

    /// The place, if its line is still where it was among the others.
    pub fn unchanged(&self, span: Span) -> Option<Span> {
        let (tag, old, new) = self.step(span)?.as_tag_tuple();
        (tag == DiffTag::Equal).then(|| self.in_line(span, span.line - old.start + new.start))
    }

    /// The place, also if its line was moved, or edited and still has the word.
    pub fn follow(&self, span: Span) -> Option<Span> {
        self.unchanged(span).or_else(|| Some(self.in_line(span, self.moved(span).or_else(|| self.edited(span))?)))
    }

    /// The place, or else the line that stands where it was.
    pub fn nearest(&self, span: Span) -> Span {
        let line = || self.step(span).map_or(span.line, |step| step.new_range().start + 1);
        self.follow(span).unwrap_or_else(|| self.to.code_of(line()))
    }

    fn step(&self, span: Span) -> Option<&DiffOp> {
        let index = span.line.checked_sub(1)?;
        self.steps.iter().find(|step| step.old_range().contains(&index))
    }

    fn moved(&self, span: Span) -> Option<usize> {
        let wanted = essence(self.from.line(span.line));
        let added = self.steps.iter().filter(|step| step.tag() != DiffTag::Equal).flat_map(DiffOp::new_range);
        let mut same = added.map(|index| index + 1).filter(|line| essence(self.to.line(*line)) == wanted);
        same.next().filter(|_| same.next().is_none())
    }

    fn edited(&self, span: Span) -> Option<usize> {
        let (old, word) = (essence(self.from.line(span.line)), self.from.slice(span));
        let likeness = |line: &usize| strsim::sorensen_dice(&old, &essence(self.to.line(*line)));
        let lines = self.step(span)?.new_range().map(|index| index + 1);
        lines
            .filter(|line| !self.to.mentions(*line, word).is_empty())
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }

    fn in_line(&self, span: Span, line: usize) -> Span {
        if self.from.line(span.line) == self.to.line(line) {
            return Span { line, ..span };
        }
        let word = self.from.slice(span);
        let earlier = self.from.mentions(span.line, word).iter().filter(|mention| mention.start < span.start).count();
        let mentions = self.to.mentions(line, word);
        mentions.get(earlier).or(mentions.last()).copied().unwrap_or_else(|| self.to.code_of(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_followed_through_shifts_edits_and_moves() {
        let from = Text::new("m = run.\na.\nb.\nx = run + run.\nc.\ny = run.\nd.\nz = run.\ne.");
        let to = Text::new("new.\na.\nb.\n   X = RUN + RUN.\nc.\nother.\ny = 1 + run.\nd.\ne.\nm = run.");
        let map = LineMap::new(&from, &to);
        let follow = |line, start| map.follow(Span { line, start, end: start + 3 }).map(|span| (span.line, span.start));
        assert_eq!([follow(1, 4), follow(4, 10), follow(6, 4)], [Some((10, 4)), Some((4, 13)), Some((7, 8))]);
        assert_eq!(follow(8, 4), None);
        assert_eq!(map.nearest(Span { line: 8, start: 4, end: 7 }).line, 9);
    }
}
