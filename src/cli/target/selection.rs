//! What `vsp test` and `vsp atc` run on: an object in any spelling, or packages.

use clap::builder::Resettable;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::abap::spelling::HELP;
use crate::cli::report::SelectionFlags;

pub struct ObjectOrPackages {
    /// Its words, as one spelling.
    pub object: Option<String>,
    pub flags: SelectionFlags,
}

impl Args for ObjectOrPackages {
    fn augment_args(command: Command) -> Command {
        SelectionFlags::augment_args(command)
            .mut_arg("kind", |arg| arg.requires(Resettable::Reset).value_name("OBJECT").help(HELP))
            .mut_arg("name", |arg| arg.help("The object's name, after a type such as CLAS, PROG, FUGR or DEVC"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ObjectOrPackages {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let words = ["kind", "name"].iter().filter_map(|id| matches.get_one::<String>(id).cloned());
        let object = words.reduce(|kind, name| format!("{kind} {name}"));
        Ok(Self { object, flags: SelectionFlags::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
