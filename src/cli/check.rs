//! `vsp check`

use std::path::{Path, PathBuf};

use super::paths::Paths;
use super::screen::{RED, Screen, YELLOW};
use super::target::{self, PartFlags};
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::Document;
use crate::error::{Error, Result};
use crate::text::{count, excerpt};
use crate::tools::Verdict;
use crate::tools::read::check::{self, Finding};
use crate::tools::read::list::List;
use crate::tools::write::folder::check::{self as files, Checked};

/// Check the syntax of files, or of an object, and save nothing
///
/// Without arguments, it checks the files that you have edited in the working copy.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vsp --sandbox check CLAS ZCL_DEMO_ORDER\n  vsp check src/zcl_order.clas.abap")]
pub struct Args {
    /// Files and folders; or one object in SAP: CLAS ZCL_A, a name alone, or an ADT URL
    #[arg(value_name = "PATH|OBJECT", value_hint = clap::ValueHint::AnyPath)]
    words: Vec<String>,
    #[command(flatten)]
    part: PartFlags,
    /// Check this file's text as the object's source; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
}

impl Args {
    fn names_files(&self) -> bool {
        let is_path = |word: &String| Path::new(word).exists();
        // A type and a name mean the object, whatever folders there are.
        let is_object = |word: &String| ObjectName::new(word).is_ok() || !is_path(word);
        let has_kind = matches!(&self.words[..], [kind, name] if kind.parse::<Kind>().is_ok() && is_object(name));
        let has_flags = self.file.is_some() || self.part.include.is_some() || self.part.parent.is_some();
        !has_flags && !has_kind && (self.words.is_empty() || self.words.iter().any(is_path))
    }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    if args.names_files() {
        let render = |checked: &Checked| {
            checked.items.iter().for_each(|item| print_finding_in(screen, &item.path, &item.finding));
            match (checked.items.is_empty(), checked.checked_files) {
                (true, 0) => screen.note("No file was checked."),
                (true, files) => screen.note(&format!("No syntax errors in {}.", count(files, "file"))),
                _ => {}
            }
        };
        return terminal.tool(files::tool())?.show(files::Input { paths: args.words }, render).await;
    }
    if let [first, _, ..] = &args.words[..]
        && first.parse::<Kind>().is_err()
    {
        let first = excerpt(first, 70);
        return Err(Error::invalid(format!("check takes one object, or files, and {first:?} is not an object type"))
            .hint("Name one object, as in CLAS ZCL_A, or files that exist, without options."));
    }
    let content = args.file.as_deref().map(|path| terminal.read_input(path)).transpose()?;
    if let ([word], None) = (&args.words[..], &content)
        && Path::new(word).extension().is_some()
    {
        screen.note(&format!("There is no file {word}, so the object's text in SAP is checked."));
    }
    let object_url = target::resolve(terminal, &args.words, &args.part).await?.object_url();
    // The lines of another text are not those of the object's file.
    let paths = if content.is_none() { Paths::shown_on(screen) } else { Paths::default() };
    let render = |findings: &List<Finding>| {
        findings.items.iter().for_each(|finding| print_finding_in(screen, paths.of(&file_name(finding)), finding));
        if findings.items.is_empty() {
            screen.note("No syntax errors.");
        }
    };
    terminal.tool(check::tool())?.show(check::Input { object_url, content }, render).await
}

pub fn file_name(finding: &Finding) -> String {
    Document::from_url(&finding.uri).map_or_else(|_| finding.uri.clone(), |document| document.file_name())
}

/// In the form that editors and CI pages link: `file:line:column: severity: text`.
pub fn print_finding_in(screen: &Screen, file: &str, finding: &Finding) {
    let severity = match finding.severity.as_str() {
        _ if finding.is_error() => screen.paint(RED.bold(), "error"),
        "W" => screen.paint(YELLOW, "warning"),
        _ => "note".into(),
    };
    screen.line(format!(
        "{}:{}:{}: {severity}: {}",
        screen.plain(file),
        finding.line,
        finding.offset.saturating_add(1),
        screen.plain(&finding.text)
    ));
}
