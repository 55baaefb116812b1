//! `vsp move`

use super::changes::{WriteFlags, print_verdict};
use super::terminal::Terminal;
use super::{input, target};
use crate::abap::spelling;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::write::move_object::{self, Input};

/// Move an object to another package; `vsp undo` moves it back
#[derive(clap::Args)]
#[command(
    override_usage = "vsp move [OPTIONS] <OBJECT> <PACKAGE>",
    after_help = "Example:\n  vsp --sandbox move PROG ZDEMO_HELLO '$TMP' --dry-run"
)]
pub struct Args {
    /// The object, as CLAS ZCL_A, a name alone, an ADT URL or a file name; then its new package
    #[arg(required = true, value_name = "OBJECT", value_hint = clap::ValueHint::FilePath)]
    words: Vec<String>,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn run(Args { mut words, write_flags }: Args, terminal: &Terminal) -> Result<Verdict> {
    let (tool, write_options) = (terminal.tool(move_object::tool())?, write_flags.into_options()?);
    let Ok(package) = input::package(&words.pop().unwrap_or_default());
    let new_package = input::name("PACKAGE", Some(package))?.filter(|_| names_an_object(&words)).ok_or_else(|| {
        Error::invalid("the new package is missing")
            .hint("Name it last. A shell keeps the $ of a local package only in single quotes.")
    })?;
    let document = target::whole_document(terminal, &target::spelling_of(&words)?).await?;
    let object = document.object.clone();
    if !document.key.is_main() {
        return Err(Error::invalid(format!("{document} has no package of its own"))
            .hint(format!("Move {}, which takes it along.", object.owner_or_self())));
    }
    let input = Input { object_type: object.kind.to_string(), object_name: object.name, new_package, write_options };
    tool.show(input, |moved| print_verdict(&terminal.screen, &moved.0)).await
}

/// If a shell has dropped the package, what stands before the last word names none.
fn names_an_object(words: &[String]) -> bool {
    words.len() > 1 || words.first().is_some_and(|word| spelling::refuse_type_alone(word).is_ok())
}
