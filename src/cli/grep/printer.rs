//! Hits as grep and ripgrep print them.

use regex::Regex;

use crate::cli::paths::Paths;
use crate::cli::screen::{CYAN, DIM, GREEN, MAGENTA, RED, Screen};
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
            let number = self.screen.paint(GREEN, &hit.line_number.to_string());
            let text = self.marked(&hit.matched_line) + &enclosing(self.screen, hit.enclosing.as_deref());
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
        for (number, (line, hit)) in hits.lines() {
            if self.form == Form::LinesWithContext && self.has_printed && next != Some(number) {
                screen.line(screen.paint(CYAN, "--"));
            }
            let (sign, text) = match hit {
                Some(hit) => (':', self.marked(line) + &enclosing(screen, hit.enclosing.as_deref())),
                None => ('-', screen.plain(line).into_owned()),
            };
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

/// What follows a hit's text, which so keeps its place and its indentation.
pub fn enclosing(screen: &Screen, name: Option<&str>) -> String {
    name.map(|name| format!("  {}", screen.paint(DIM, &format!("[{name}]")))).unwrap_or_default()
}
