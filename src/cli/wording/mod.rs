//! Tools speak of tools and parameters. This puts their messages in the terminal's words: commands and flags.
//!
//! Only vsp's own ways of naming them are rewritten: a tool's name as a word, a parameter in backticks, and the fixed
//! phrases of [`vocabulary`]. Text in quotes, indented lists and words that the user typed stay as they are.

#[cfg(test)]
mod tests;
mod vocabulary;

use std::sync::LazyLock;

use regex::{Captures, Regex};

use self::vocabulary::{COMMANDS, FLAGS, OWN_PHRASES, PHRASES};
use crate::error::{Code, Error};
use crate::tools::registry;

/// Their users name tools and parameters themselves.
const COMMANDS_OF_TOOLS: [&str; 8] = ["call", "tools", "workflow", "mcp", "lsp", "keys", "proposals", "config"];

/// At each place, the first alternative that matches wins.
static PIECE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let phrases = PHRASES.iter().map(|(phrase, _)| regex::escape(phrase)).collect::<Vec<_>>().join("|");
    let alternatives = [
        r#"\n[ \t].*|"(?:[^"\\]|\\.)*"|\B'[^'\n]*'\B"#,
        &format!("(?<phrase>{phrases})"),
        // Both spellings, as in: `force` (--force), SearchObject (`vsp search`), `vsp history` (ListChanges).
        r"`[a-z]\w*` \((?<flag>--?[a-z-]+)\)",
        r"(?:[A-Z][a-z]+[A-Z]\w+|op \w+ and \w+ \S+) \((?<command>`vsp [^`]+`)\)",
        r"(?<command_first>`vsp [^`]+`) \([A-Z][a-z]+[A-Z]\w+\)",
        r"`(?<parameter>[a-z]\w*)`|`[^`\n]*`",
        r"(?<tool>[A-Z][a-z]+[A-Z][A-Za-z]+)(?<after>[,.;:]?(?: |$))",
        // Any other word is passed over whole, so that no part of a name or path is taken for one of the above.
        r"[\w$/\\#][\w$/\\#.~=>-]*",
    ];
    Regex::new(&format!("(?m){}", alternatives.join("|"))).ok()
});

/// The command that calls this tool, if one does.
pub fn command_of(tool: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|(name, _)| *name == tool).map(|(_, command)| *command)
}

pub struct Wording {
    /// The command that runs, with only its own arguments.
    command: clap::Command,
    typed: Vec<String>,
}

impl Wording {
    /// `None` for a command that keeps the tools' words. `path` is such as `rfc call`.
    pub fn of<Cli: clap::CommandFactory>(path: &str, typed: &[String]) -> Option<Self> {
        let first = path.split(' ').next().filter(|first| !first.is_empty() && !COMMANDS_OF_TOOLS.contains(first))?;
        let root = Cli::command();
        let top = root.find_subcommand(first)?;
        let command = path.split(' ').skip(1).try_fold(top, |command, name| command.find_subcommand(name))?;
        Some(Self { command: command.clone(), typed: typed.to_vec() })
    }

    pub fn error(&self, mut error: Error) -> Error {
        // A setting may have a parameter's name.
        if error.code == Code::Config {
            return error;
        }
        let is_saps = error.status().is_some() || matches!(error.code, Code::SapError | Code::AbapException);
        if !is_saps {
            error.message = self.text(&error.message);
        }
        error.hint = error.hint.as_deref().map(|hint| self.text(hint));
        error
    }

    pub fn text(&self, text: &str) -> String {
        let Some(piece) = PIECE.as_ref() else { return text.into() };
        piece.replace_all(text, |found: &Captures| self.reword(found).unwrap_or_else(|| found[0].into())).into_owned()
    }

    fn reword(&self, found: &Captures) -> Option<String> {
        let part = |name: &str| found.name(name).map(|part| part.as_str());
        if let Some(own) = ["flag", "command", "command_first"].into_iter().find_map(part) {
            return Some(own.into());
        }
        if let Some(phrase) = part("phrase") {
            let own = OWN_PHRASES.iter().filter(|it| it.0 == self.command.get_name()).map(|it| (it.1, it.2));
            return own
                .chain(PHRASES.iter().copied())
                .find(|(known, _)| *known == phrase)
                .map(|(_, plain)| plain.into());
        }
        let word = part("parameter").or(part("tool"))?;
        if self.typed.iter().any(|typed| typed == word) {
            return None;
        }
        match part("after") {
            Some(after) => command_for(word).map(|command| command + after),
            None => self.argument_for(word),
        }
    }

    fn argument_for(&self, parameter: &str) -> Option<String> {
        let spelt = parameter.replace('_', "-");
        let others = FLAGS.iter().filter(|(name, _)| *name == parameter).map(|(_, flag)| *flag);
        std::iter::once(spelt.as_str()).chain(others).find_map(|name| {
            let is_named = |arg: &&clap::Arg| arg.get_long().unwrap_or(arg.get_id().as_str()) == name;
            let is_positional = self.command.get_arguments().find(is_named)?.is_positional();
            Some(if is_positional { name.to_uppercase() } else { format!("--{name}") })
        })
    }
}

fn command_for(tool: &str) -> Option<String> {
    match command_of(tool) {
        Some(command) => Some(format!("`vsp {command}`")),
        None => registry::all().iter().any(|known| known.name == tool).then(|| format!("`vsp call {tool}`")),
    }
}
