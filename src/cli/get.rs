//! `vsp get`

use super::get_view;
use super::input::{self, text};
use super::rfc::{IdocFlags, get_idoc};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::read::source;

/// Print an object's source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox get CLAS ZCL_DEMO_ORDER --include testclasses")]
pub struct Args {
    /// The object's type: PROG, CLAS, INTF, FUNC, DDLS, TABL, MSAG, IDOC, …
    pub kind: String,
    /// The object's name, or an IDoc's number
    pub name: String,
    /// A class's include, such as testclasses; or attributes, text_symbols, selection_texts, list_headings, settings
    #[arg(long)]
    pub include: Option<String>,
    /// The function group of a module or include; looked up if left out
    #[arg(long, value_name = "GROUP")]
    pub parent: Option<String>,
    /// Only this method
    #[arg(long)]
    pub method: Option<String>,
    /// Append the public signatures of what the source uses
    #[arg(long)]
    pub context: bool,
    /// active or inactive [default: the inactive draft if there is one]
    #[arg(long = "version", id = "source_version", value_name = "VERSION")]
    pub version: Option<String>,
    /// aff: the text that `write` and `edit` take, which for a kind without source is JSON
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<String>,
    #[command(flatten)]
    pub idoc: IdocFlags,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let Args { kind, name, include, parent, method, context, version, format, idoc } = args;
    let is_idoc = kind.trim().eq_ignore_ascii_case("IDOC");
    if is_idoc && (context || [&include, &parent, &method, &version, &format].iter().any(|option| option.is_some())) {
        return Err(Error::invalid("an IDoc takes only --segment, --all-fields, --raw and --max-segments"));
    } else if is_idoc {
        return get_idoc(&name, idoc, terminal).await;
    } else if idoc != IdocFlags::default() {
        return Err(Error::invalid("--segment, --all-fields, --raw and --max-segments go with IDOC"));
    }
    let (version, format) = (input::by_schema("--version", version)?, input::by_schema("--format", format)?);
    let tool = terminal.tool(source::tool())?;
    let input = source::Input {
        object_type: kind,
        name,
        parent: input::name("--parent", parent)?,
        include: text(include),
        method: text(method),
        version,
        format,
        include_hash: terminal.wants_json(),
        include_context: context,
        ..source::Input::default()
    };
    tool.show(input, |content| get_view::show(terminal, content)).await
}
