//! The answer to a command line that runs no command: help, the version, or what is wrong with it.

use clap::builder::StyledStr;
use clap::error::ErrorKind;

use super::screen::Screen;
use super::{command, documented, help, signals, spellings};
use crate::config::holds_password_flag;
use crate::error::{Error, Result};
use crate::tools::Verdict;

pub fn print_help(screen: &Screen, help: &StyledStr) -> Verdict {
    screen.print(&if screen.has_color() { help.ansi().to_string() } else { help.to_string() });
    Verdict::Done
}

/// clap reports `--help` and `--version` as errors too.
pub fn answer(request: &clap::Error, screen: &Screen, typed: &[String]) -> Result<Verdict> {
    if request.kind() == ErrorKind::DisplayHelp {
        if screen.is_terminal() && !typed.iter().any(|argument| argument == "--no-pager") {
            signals::ignore();
            screen.page();
        }
        let request = help::with_pages(command(), documented()).try_get_matches().err();
        return Ok(print_help(screen, &request.as_ref().map(clap::Error::render).unwrap_or_default()));
    }
    if !request.use_stderr() {
        let _ = request.print();
        return Ok(Verdict::Done);
    }
    if request.kind() == ErrorKind::InvalidSubcommand
        && let Ok(matches) = command().allow_external_subcommands(true).try_get_matches()
        && let Some(error) = matches.subcommand_name().and_then(spellings::left_behind)
    {
        return Err(error);
    }
    // clap would repeat the argument that it does not understand, which is then the password.
    let hides_password = |argument: &str| {
        ["-pass", "-password"].contains(&argument) || (argument.starts_with('-') && holds_password_flag(argument))
    };
    if typed.iter().any(|argument| hides_password(argument)) {
        return Err(Error::invalid("an argument is not understood, and is not shown since it may hold a password")
            .hint("Write --password with two dashes, and make each flag and each value an argument of its own."));
    }
    let text = request.to_string();
    match text.trim().strip_prefix("error: ").map(|text| text.split_once("\n\n").unwrap_or((text, ""))) {
        Some((message, usage)) => Err(Error::invalid(message).hint(usage.trim())),
        None => Err(Error::invalid("a command or an argument is missing").hint(text.trim())),
    }
}
