//! `vsp get`

use super::get_view;
use super::input;
use super::rfc::{IdocFlags, get_idoc};
use super::target::{self, Target};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::read::source;

/// Print an object's source, or an IDoc: `get IDOC NUMBER`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox get CLAS ZCL_DEMO_ORDER --include testclasses")]
pub struct Args {
    #[command(flatten)]
    pub target: Target,
    /// Only this method, from whichever include holds it; also OBJECT=>METHOD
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
    let Args { target, method, context, version, format, idoc } = args;
    let (include, parent) = (&target.part.include, &target.part.parent);
    let is_idoc = target.object.kind.trim().eq_ignore_ascii_case("IDOC");
    if is_idoc && (context || [include, parent, &method, &version, &format].iter().any(|option| option.is_some())) {
        return Err(Error::invalid("an IDoc takes only --segment, --all-fields, --raw and --max-segments"));
    } else if is_idoc {
        return get_idoc(target.object.name.as_deref().unwrap_or_default(), idoc, terminal).await;
    } else if idoc != IdocFlags::default() {
        return Err(Error::invalid("--segment, --all-fields, --raw and --max-segments go with IDOC"));
    }
    let has_format = format.is_some();
    let (version, format) = (input::by_schema("--version", version)?, input::by_schema("--format", format)?);
    let tool = terminal.tool(source::tool())?;
    let (kind, spelling) = target::with_kind(terminal, target.spelling(method)?).await?;
    let input = source::Input {
        version,
        format,
        include_hash: terminal.wants_json(),
        include_context: context,
        ..source::Input::of(kind, spelling)
    };
    tool.show(input, |content| get_view::show(&terminal.screen, content, has_format)).await
}
