//! `vsp create`

use super::changes::{WriteFlags, show};
use super::input::{name, text};
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::object::{self, CreateInput};

const EXAMPLE: &str = "Example:\n  vsp --sandbox create package '$ZDEMO_UI' --parent '$ZDEMO' --description 'Screens'";

/// Create a package; `vsp write` creates any other object
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Create a package
    #[command(after_help = EXAMPLE, aliases = ["DEVC", "devc"])]
    Package(PackageArgs),
}

#[derive(clap::Args)]
struct PackageArgs {
    /// Its name; that of a local one starts with $
    name: String,
    /// Its description [default: its name]
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The package above it
    #[arg(long, value_name = "PACKAGE", alias = "package", value_parser = super::input::package)]
    parent: Option<String>,
    /// Its software component [default: that of the package above]
    #[arg(long, value_name = "NAME")]
    software_component: Option<String>,
    /// Its transport layer
    #[arg(long, value_name = "NAME", requires = "software_component")]
    transport_layer: Option<String>,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn run(Args { what: What::Package(args) }: Args, terminal: &Terminal) -> Result<Verdict> {
    let input = |write_options| {
        Ok(CreateInput {
            object_type: Kind::Package.to_string(),
            name: PackageName::new(&args.name)?.into(),
            description: text(args.description),
            package_name: name("--parent", args.parent)?,
            parent_name: None,
            software_component: text(args.software_component),
            transport_layer: text(args.transport_layer),
            write_options,
        })
    };
    show(terminal, object::create_tool(), args.write_flags, input).await
}
