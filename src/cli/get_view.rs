//! How `vsp get` shows what it has read.

use super::terminal::Terminal;
use crate::tools::read::source::Content;

pub fn show(terminal: &Terminal, content: &Content) {
    match content {
        Content::Source(source) => {
            terminal.screen.text(&source.source);
            source.context.iter().for_each(|context| terminal.screen.text(&format!("\n{context}")));
        }
        other => terminal.screen.json(other),
    }
}
