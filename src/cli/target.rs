//! How commands name an object.

use std::path::Path;

use super::input;
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::abap::object::Document;
use crate::abap::spelling::{self, Spelling};
use crate::error::{Error, Result};
use crate::workbench::locate;
use crate::workbench::sync::working_copy;

pub const OBJECT_HELP: &str = spelling::HELP;

/// How commands name one source.
#[derive(clap::Args)]
pub struct Target {
    #[command(flatten)]
    pub object: ObjectWords,
    #[command(flatten)]
    pub part: PartFlags,
}

#[derive(clap::Args)]
pub struct ObjectWords {
    #[arg(value_name = "OBJECT", help = OBJECT_HELP, value_hint = clap::ValueHint::FilePath)]
    pub kind: String,
    /// The object's name, after a type such as PROG, CLAS, INTF, FUNC, DDLS or TABL
    pub name: Option<String>,
}

#[derive(clap::Args)]
pub struct PartFlags {
    /// A class's include, such as testclasses; or attributes, text_symbols, selection_texts, list_headings, settings
    #[arg(long)]
    pub include: Option<String>,
    /// The function group of a module or include; looked up if left out
    #[arg(long, value_name = "GROUP")]
    pub parent: Option<String>,
}

impl ObjectWords {
    pub fn spelling(&self) -> Result<Spelling> {
        spelling_of(&[self.kind.clone()].into_iter().chain(self.name.clone()).collect::<Vec<_>>())
    }
}

impl PartFlags {
    pub fn add_to(&self, spelling: Spelling) -> Result<Spelling> {
        let parent = input::name("--parent", self.parent.clone())?;
        spelling.with(input::text(self.include.clone()).as_deref(), parent, None)
    }
}

impl Target {
    /// With the value of `--method`, for a command that works on a method too.
    pub fn spelling(&self, method: Option<String>) -> Result<Spelling> {
        self.part.add_to(self.object.spelling()?)?.with(None, None, input::text(method).as_deref())
    }

    /// The `object_url` that tools take.
    pub async fn url(&self, terminal: &Terminal) -> Result<String> {
        Ok(whole_document(terminal, &self.spelling(None)?).await?.object_url())
    }
}

/// The one object that words such as `["CLAS", "ZCL_A"]` or `["ZCL_A"]` name. This asks nothing of SAP.
pub fn spelling_of(words: &[String]) -> Result<Spelling> {
    if let [kind, _] = words {
        kind.parse::<Kind>()?;
    }
    match spelling::first_in(words)? {
        (spelling, []) => Ok(spelling),
        _ => Err(Error::invalid("more than one object is named").hint(spelling::EXAMPLES)),
    }
}

/// The same with `--include` and `--parent`, as SAP knows it.
pub async fn resolve(terminal: &Terminal, words: &[String], part: &PartFlags) -> Result<Document> {
    whole_document(terminal, &part.add_to(spelling_of(words)?)?).await
}

/// For a command that works on no single method.
pub async fn whole_document(terminal: &Terminal, spelling: &Spelling) -> Result<Document> {
    spelling.refuse_method("this command")?;
    document(terminal, spelling).await
}

pub async fn document(terminal: &Terminal, spelling: &Spelling) -> Result<Document> {
    locate::document(&*terminal.toolbox.bench(None)?, spelling).await
}

/// The spelling's kind, and the spelling with what SAP has told of it.
pub async fn with_kind(terminal: &Terminal, spelling: Spelling) -> Result<(Kind, Spelling)> {
    let (kind, group) = locate::kind_and_group(&*terminal.toolbox.bench(None)?, &spelling).await?;
    Ok((kind, Spelling { kind: Some(kind), group, ..spelling }))
}

/// Runs a change, and runs it again if its method is in an include and not in the main source.
pub async fn change_where_method_is<T>(
    terminal: &Terminal,
    spelling: Spelling,
    change: impl AsyncFn(Kind, Spelling) -> Result<T>,
) -> Result<T> {
    let (kind, spelling) = with_kind(terminal, spelling).await?;
    let failure = match change(kind, spelling.clone()).await {
        Err(failure) => failure,
        done => return done,
    };
    match locate::method_after_failure(&*terminal.toolbox.bench(None)?, &spelling, &failure).await? {
        Some(in_include) => change(kind, in_include).await,
        None => Err(failure),
    }
}

/// The object of `def` and `refs`, and the name in it: the next word, or else the object's method.
pub fn with_symbol(words: &[String], part: &PartFlags) -> Result<(Spelling, Option<String>)> {
    if let [kind, _, _] = words {
        kind.parse::<Kind>()?;
    }
    let (spelling, rest) = spelling::first_in(words)?;
    let symbol = match (rest, &spelling.method) {
        ([], method) => method.clone(),
        ([symbol], None) => input::text(Some(symbol.clone())),
        _ => return Err(Error::invalid("more than one name is given").hint("Write ZCL_A=>NAME, or ZCL_A NAME.")),
    };
    Ok((part.add_to(spelling)?, symbol))
}

/// The top package of the working copy that holds `path`, which must belong to the chosen system.
pub fn package_around(terminal: &Terminal, path: &Path) -> Result<Option<PackageName>> {
    let Some(root) = working_copy::root_around(path) else { return Ok(None) };
    let Some(package) = working_copy::package_of(&root)? else { return Ok(None) };
    working_copy::require_system(&root, &terminal.toolbox.bench(None)?.system)?;
    Ok(Some(package))
}
