//! What a shell did to an argument before vsp saw it, and how to prevent that.
//!
//! No hint repeats an argument, which may be a password.

use std::path::Path;

use super::folder::FOLDER_IS_MISSING;
use crate::error::{Code, Error};

const VARIABLE: &str = "If you typed a name such as $ZDEMO, the shell took it for a variable: \
    put it in single quotes, as in '$ZDEMO'.";
const QUOTES: &str = "An argument came with its single quotes, as cmd.exe passes them on: \
    use double quotes there, or none.";
const ARROW: &str = "If you typed a method after an arrow, the shell took > for a redirection, and has made or \
    emptied a file of the method's name: put it in quotes, as in \"ZCL_A=>RUN\".";
const PATH: &str = "Git Bash has turned a name that starts with / into a path: \
    put MSYS_NO_PATHCONV=1 before the command.";

/// Adds the likely cause to an error's hint.
pub fn explain(error: Error, arguments: &[String]) -> Error {
    if !matches!(error.code, Code::InvalidInput | Code::NotFound) {
        return error;
    }
    let is_named = |value: &str| error.message.to_uppercase().contains(&value.to_uppercase());
    let is_about = |quoted: &str| {
        error.message.starts_with("unexpected argument") || is_named(quoted) || error.message.contains(r"contains '\''")
    };
    let cause = if has_rewritten_path(arguments) {
        PATH
    } else if quoted(arguments).is_some_and(is_about) {
        QUOTES
    } else if values(arguments).any(|value| ends_in_half_an_arrow(value) && is_named(value)) {
        ARROW
    } else if may_have_lost_a_name(&error, arguments) {
        VARIABLE
    } else {
        return error;
    };
    let hint = error.hint.as_ref().map_or(cause.into(), |hint| format!("{cause}\n{hint}"));
    error.hint(hint)
}

/// Why a search may have found nothing.
pub fn for_no_hits(command: &str, arguments: &[String]) -> Option<&'static str> {
    // Elsewhere, a pattern in quotes is a search for a literal.
    let minds_quotes = command == "search" || (command == "grep" && cfg!(windows));
    if minds_quotes && quoted(arguments).is_some() {
        return Some(QUOTES);
    }
    has_rewritten_path(arguments).then_some(PATH)
}

fn values(arguments: &[String]) -> impl Iterator<Item = &str> {
    arguments
        .iter()
        .map(|text| text.strip_prefix("--").and_then(|flag| flag.split_once('=')).map_or(&**text, |it| it.1))
}

/// The argument that opens a pair of single quotes. At blanks, cmd.exe splits such a pair into several.
fn quoted(arguments: &[String]) -> Option<&str> {
    let mut from_opening = values(arguments).skip_while(|value| !value.starts_with('\'')).peekable();
    let opening = *from_opening.peek()?;
    from_opening.any(|value| value.len() > 1 && value.ends_with('\'')).then_some(opening)
}

fn ends_in_half_an_arrow(value: &str) -> bool {
    value.strip_suffix(['=', '-']).is_some_and(|name| name.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_'))
}

/// Git Bash puts its own folder before what looks like a Unix path.
fn has_rewritten_path(arguments: &[String]) -> bool {
    values(arguments).any(|value| {
        let is_in_its_folder = ["Git/", "/git/", "/msys64/"].iter().any(|folder| value.contains(folder));
        value.get(1..3) == Some(":/") && is_in_its_folder && !Path::new(value).exists()
    })
}

/// A variable that is not set leaves a gap, or in double quotes an empty argument. `$TMP` is often set.
fn may_have_lost_a_name(error: &Error, arguments: &[String]) -> bool {
    let temporary = std::env::var("TMP").ok().filter(|folder| !folder.is_empty());
    if values(arguments).any(|value| Some(value) == temporary.as_deref()) {
        return true;
    }
    if values(arguments).any(|value| value.starts_with('$')) {
        return false;
    }
    let is_typed = |words: &[&str]| arguments.iter().any(|it| words.iter().any(|word| it.eq_ignore_ascii_case(word)));
    let is_about_package = error.message.to_lowercase().contains("package");
    // These take the package without a flag. In `pull`, the folder then moves into its place.
    let takes_bare_package = error.code == Code::InvalidInput && is_typed(&["ls", "deploy"]);
    let from_pull_on = arguments.iter().skip_while(|it| *it != "pull");
    let pulls_one_word = from_pull_on.filter(|it| !it.starts_with('-')).count() == 2;
    let is_missing = ["a value is required", "the following required"].iter().any(|it| error.message.starts_with(it));
    let is_last = arguments.last().is_some_and(|last| last.eq_ignore_ascii_case("DEVC"));
    is_last
        || pulls_one_word
        || error.message == FOLDER_IS_MISSING
        || (is_missing && is_typed(&["--package", "--allowed-packages", "DEVC", "create"]))
        || (is_about_package && (takes_bare_package || values(arguments).any(str::is_empty)))
        || (is_typed(&["DEVC"]) && values(arguments).any(str::is_empty))
}
