//! A diff as one line for each file, as `git diff --stat` prints it.

use crate::cli::screen::{DIM, GREEN, RED, Screen};

struct FileChange<'a> {
    name: &'a str,
    /// Empty for a file that is there before and after.
    fate: &'static str,
    added: usize,
    removed: usize,
}

pub fn print(screen: &Screen, diff: &str) {
    let files = files(diff);
    let width = files.iter().map(|file| file.name.len()).max().unwrap_or_default();
    for FileChange { name, fate, added, removed } in files {
        let counts = [(GREEN, '+', added), (RED, '-', removed)].into_iter().filter(|(.., lines)| *lines > 0);
        let counts: Vec<_> =
            counts.map(|(style, sign, lines)| screen.paint(style, &format!("{sign}{lines}"))).collect();
        screen.line(format!(" {:width$} | {}{}", screen.plain(name), counts.join(" "), screen.paint(DIM, fate)));
    }
}

fn files(diff: &str) -> Vec<FileChange<'_>> {
    let (lines, mut files): (Vec<_>, _) = (diff.lines().collect(), Vec::new());
    let mut rest = &lines[..];
    while let [line, after @ ..] = rest {
        rest = after;
        if let [new, hunk, ..] = after
            && let Some(names) = line.strip_prefix("--- ").zip(new.strip_prefix("+++ "))
            && hunk.starts_with("@@ ")
        {
            let (name, fate) = match names {
                ("/dev/null", new) => (new, " created"),
                (old, "/dev/null") => (old, " deleted"),
                (_, new) => (new, ""),
            };
            files.push(FileChange { name: name.get(2..).unwrap_or(name), fate, added: 0, removed: 0 });
            rest = &after[1..];
        } else if let Some(file) = files.last_mut() {
            file.added += usize::from(line.starts_with('+'));
            file.removed += usize::from(line.starts_with('-'));
        }
    }
    files
}
