//! `vsp log`

use super::table;
use super::target::{self, Target};
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::system::versions::{self, ListInput, Listed};
use crate::tools::{Verdict, Window};
use crate::workbench::compare::texts::Wanted;

/// List the versions that SAP keeps of an object, the newest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox log CLAS ZCL_DEMO_PRICING")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The most versions to list; 0 is all
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    max: u32,
}

pub async fn run(Args { target, max }: Args, terminal: &Terminal) -> Result<Verdict> {
    let window = Window { limit: (max > 0).then_some(max as usize), ..Window::default() };
    let tool = terminal.tool(versions::list_tool())?.window(window);
    let spelling = target.spelling(None)?;
    let document = target::whole_document(terminal, &spelling).await?;
    let include = spelling.include.map(|_| document.key.to_string());
    let (object, screen) = (document.object.clone(), &terminal.screen);
    let input = ListInput {
        r#type: object.kind.to_string(),
        name: object.name,
        include,
        parent: object.group,
        all_parts: true,
    };
    let mut outcome = tool.run(input).await?;
    let page = outcome.page.take_if(|_| !terminal.wants_json());
    Ok(terminal.present(&outcome, || {
        let items = &outcome.output.items;
        let has_parts = items.iter().any(|item| item.part.is_some());
        let titles = ["VERSION", "PART", "TIME", "AUTHOR", "REQUEST", "TITLE"];
        let titles: Vec<_> = titles.into_iter().filter(|title| has_parts || *title != "PART").collect();
        if items.is_empty() {
            screen.note(&format!("SAP keeps no version of {document}."));
        } else {
            table::print(screen, &titles, &items.iter().map(row).collect::<Vec<_>>());
        }
        if let Some(page) = page {
            screen.note(&format!("These are the latest {} of {}; --max 0 lists all.", page.returned, page.total));
        }
    }))
}

/// The version as `vsp compare --version` takes it.
fn row(Listed { part, revision }: &Listed) -> Vec<String> {
    let version = match revision.version.parse() {
        Ok(Wanted::Active) => "active".into(),
        Ok(Wanted::Draft) => "draft".into(),
        Ok(Wanted::Number(number)) => number.to_string(),
        _ => revision.version.clone(),
    };
    let rest = [&revision.date, &revision.author, &revision.transport, &revision.version_title];
    [version].into_iter().chain(part.clone()).chain(rest.map(String::clone)).collect()
}
