//! How commands name an object.

use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::error::Result;
use crate::workbench::locate;

/// How commands name one source.
#[derive(clap::Args)]
pub struct Target {
    /// The object's type: PROG, CLAS, INTF, FUNC, DDLS, …
    pub kind: String,
    /// The object's name
    pub name: String,
    /// A class's include, such as testclasses; or attributes, text_symbols, selection_texts, list_headings, settings
    #[arg(long)]
    pub include: Option<String>,
    /// The function group of a module or include; looked up if left out
    #[arg(long, value_name = "GROUP")]
    pub parent: Option<String>,
}

impl Target {
    /// The `object_url` that tools take.
    pub async fn url(&self, terminal: &Terminal) -> Result<String> {
        let (kind, name) = (self.kind.parse::<Kind>()?, self.name.parse()?);
        let parent = self.parent.as_deref().map(str::parse).transpose()?;
        let bench = terminal.toolbox.bench(None)?;
        Ok(locate::object(&bench, kind, name, parent).await?.named_document(self.include.as_deref())?.object_url())
    }
}
