//! A text with its two ways of counting: the editor's, in UTF-16 units, and that of SAP and the lexer, in characters.

use std::ops;

use lsp_types::{Position, Range};

use crate::abap::symbol::Span;

const BOM: char = '\u{feff}';

pub struct Text {
    /// With LF line ends and no BOM.
    pub content: String,
    /// What ends a line in the editor.
    pub line_end: &'static str,
    /// An editor that sends a BOM also counts it.
    has_bom: bool,
    line_starts: Vec<usize>,
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || "_/%$".contains(c)
}

impl Text {
    pub fn new(text: &str) -> Self {
        let content = text.strip_prefix(BOM).unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(content.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        Self { content, line_end, has_bom: text.starts_with(BOM), line_starts }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Counted from 1, and empty where there is none.
    pub fn line(&self, line: usize) -> &str {
        let start = line.checked_sub(1).and_then(|index| self.line_starts.get(index));
        start.and_then(|start| self.content[*start..].split('\n').next()).unwrap_or_default()
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.content[self.offset(span.line, span.start)..self.offset(span.line, span.end)]
    }

    /// The byte at a line and column, or the nearest one.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start = self.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(self.content.len());
        start + self.line(line).chars().take(column).map(char::len_utf8).sum::<usize>()
    }

    /// The first line of these bytes.
    pub fn span_of(&self, bytes: &ops::Range<usize>) -> Span {
        let line = self.line_starts.partition_point(|start| *start <= bytes.start);
        let start = self.content[self.line_starts[line - 1]..bytes.start].chars().count();
        let length = self.content[bytes.clone()].chars().take_while(|c| *c != '\n').count();
        Span { line, start, end: start + length }
    }

    /// An editor's position, as an empty span.
    pub fn cursor(&self, position: Position) -> Span {
        let line = (position.line as usize).saturating_add(1);
        let mut units = usize::from(self.has_bom && line == 1);
        let is_before = |c: &char| {
            units += c.len_utf16();
            units <= position.character as usize
        };
        let start = self.line(line).chars().take_while(is_before).count();
        Span { line, start, end: start }
    }

    pub fn range(&self, span: Span) -> Range {
        let line = span.line.clamp(1, self.line_count());
        let position = |column| {
            let units: usize = self.line(line).chars().take(column).map(char::len_utf16).sum();
            Position::new(line as u32 - 1, units as u32 + u32::from(self.has_bom && line == 1))
        };
        Range::new(position(span.start), position(span.end))
    }

    pub fn range_of(&self, bytes: &ops::Range<usize>) -> Range {
        let position = |at| self.range(self.span_of(&(at..at))).start;
        Range::new(position(bytes.start), position(bytes.end))
    }

    /// The words of a line, also those in comments and literals. A field symbol keeps its brackets.
    pub fn words(&self, line: usize) -> Vec<Span> {
        let chars: Vec<_> = self.line(line).chars().collect();
        let (mut words, mut end) = (Vec::new(), 0);
        for run in chars.chunk_by(|a, b| is_name_char(*a) == is_name_char(*b)) {
            let start = end;
            end += run.len();
            let brackets = usize::from(start > 0 && chars[start - 1] == '<' && chars.get(end) == Some(&'>'));
            words.extend(is_name_char(run[0]).then(|| Span { line, start: start - brackets, end: end + brackets }));
        }
        words
    }

    /// The word that a cursor is in, or else right behind.
    pub fn word_at(&self, cursor: Span) -> Option<Span> {
        self.words(cursor.line).into_iter().rfind(|word| (word.start..=word.end).contains(&cursor.start))
    }

    /// Each place of a word in a line, in any letter case.
    pub fn mentions(&self, line: usize, word: &str) -> Vec<Span> {
        let mut words = self.words(line);
        words.retain(|span| self.slice(*span).eq_ignore_ascii_case(word));
        words
    }

    pub fn first_mention(&self, word: &str) -> Option<Span> {
        (1..=self.line_count()).find_map(|line| self.mentions(line, word).first().copied())
    }

    /// SAP may point to the start of the statement, so this is the name's next mention in the line, or else its last.
    pub fn mention_near(&self, cursor: Span, name: &str) -> Option<Span> {
        let mentions = self.mentions(cursor.line, name);
        mentions.iter().find(|mention| mention.end > cursor.start).or(mentions.last()).copied()
    }

    /// A line without the blanks around it.
    pub fn code_of(&self, line: usize) -> Span {
        let text = self.line(line).trim_end();
        Span { line, start: text.chars().take_while(|c| c.is_whitespace()).count(), end: text.chars().count() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_again_behind_a_bom_and_wide_characters() {
        let text = Text::new("\u{feff}a = '😀ä' && <b>-c.\r\nd\re");
        let word = |line, character| text.word_at(text.cursor(Position::new(line, character)));
        let field_symbol = word(0, 15).unwrap();
        assert_eq!(text.slice(field_symbol), "<b>");
        assert_eq!(text.range(field_symbol), Range::new(Position::new(0, 14), Position::new(0, 17)));
        assert_eq!([word(0, 0), word(1, 99), word(2, 0)].map(|span| text.slice(span.unwrap())), ["a", "d", "e"]);
        assert_eq!(word(u32::MAX, u32::MAX), None);
    }
}
