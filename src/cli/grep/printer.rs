//! Hits as grep and ripgrep print them.

use std::collections::BTreeMap;

use regex::Regex;

use crate::cli::paths::Paths;
use crate::cli::screen::{CYAN, GREEN, MAGENTA, RED, Screen};
use crate::tools::read::grep::Hits;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Lines,
    LinesWithContext,
    Names,
    Counts,
    /// Each match by itself, with its column.
    Vimgrep,
}

pub struct Printer<'a> {
    pub screen: &'a Screen,
    pub form: Form,
    pub regex: Regex,
    pub paths: Paths,
    pub has_printed: bool,
}

impl Printer<'_> {
    pub fn print(&mut self, hits: &Hits) {
        let screen = self.screen;
        let file = screen.paint(MAGENTA, self.paths.of(&hits.file_name));
        match self.form {
            Form::Names => screen.line(file),
            Form::Counts => screen.line(format!("{file}:{}", hits.match_count)),
            Form::Vimgrep => self.print_matches(&file, hits),
            Form::Lines | Form::LinesWithContext => self.print_lines(&file, hits),
        }
    }

    /// Columns count bytes, as Vim does.
    fn print_matches(&self, file: &str, hits: &Hits) {
        for hit in &hits.matches {
            let (number, text) =
                (self.screen.paint(GREEN, &hit.line_number.to_string()), self.marked(&hit.matched_line));
            for found in self.regex.find_iter(&hit.matched_line) {
                self.screen.line(format!("{file}:{number}:{}:{text}", found.start() + 1));
                if found.is_empty() {
                    break;
                }
            }
        }
    }

    fn print_lines(&mut self, file: &str, hits: &Hits) {
        let (screen, mut next) = (self.screen, None);
        for (number, (line, is_hit)) in merged(hits) {
            if self.form == Form::LinesWithContext && self.has_printed && next != Some(number) {
                screen.line(screen.paint(CYAN, "--"));
            }
            let (sign, text) = if is_hit { (':', self.marked(line)) } else { ('-', screen.plain(line).into_owned()) };
            screen.line(format!("{file}{sign}{}{sign}{text}", screen.paint(GREEN, &number.to_string())));
            (next, self.has_printed) = (Some(number + 1), true);
        }
    }

    fn marked(&self, line: &str) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for found in self.regex.find_iter(line).filter(|found| !found.is_empty()) {
            text += &self.screen.plain(&line[done..found.start()]);
            text += &self.screen.paint(RED.bold(), found.as_str());
            done = found.end();
        }
        text + &self.screen.plain(&line[done..])
    }
}

/// Each line once, by number, with whether it is a hit.
fn merged(hits: &Hits) -> BTreeMap<usize, (&str, bool)> {
    let mut lines = BTreeMap::new();
    for found in &hits.matches {
        let before = (found.line_number - found.context_before.len()..).zip(&found.context_before);
        for (number, line) in before.chain((found.line_number + 1..).zip(&found.context_after)) {
            lines.entry(number).or_insert((line.as_str(), false));
        }
        lines.insert(found.line_number, (found.matched_line.as_str(), true));
    }
    lines
}
