//! `vsp rfc`, and `vsp get IDOC`.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::call::json_input;
use super::input::{by_schema, number, text};
use super::query::{Format, print_rows};
use super::screen::Screen;
use super::terminal::Terminal;
use super::{assignments, nested, rfc_view};
use crate::error::{Error, Result};
use crate::tools::rfc::{self, Input, Op, RfcResult, idoc};
use crate::tools::{Verdict, fit_free_form};
use crate::workbench::background::Report;

/// Call function modules, read tables and run reports over classic RFC
///
/// Classic RFC is not encrypted, so use it only in a network that you trust.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox rfc call Z_DOUBLE N=21")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the system's name, release and database
    #[command(after_help = "Example:\n  vsp --sandbox rfc info")]
    Info,
    /// Check the gateway and the logon
    #[command(after_help = "Example:\n  vsp --sandbox rfc ping")]
    Ping,
    /// Find remote-enabled function modules by name
    #[command(after_help = "Example:\n  vsp --sandbox rfc search 'BAPI_USER_*'")]
    Search {
        /// A name with * for any text; without * it may stand anywhere in the name
        mask: String,
        /// Also modules that are not remote-enabled
        #[arg(long)]
        all: bool,
        /// The most modules to list [default: 100]
        #[arg(long, visible_alias = "max", value_name = "N")]
        top: Option<usize>,
        #[command(flatten)]
        layout: Layout,
    },
    /// Show a function module's interface; in a pipe, as JSON Schema
    #[command(after_help = "Example:\n  vsp --sandbox rfc describe STFC_CONNECTION")]
    Describe {
        /// The function module
        function: String,
    },
    /// Call a function module and show its outputs; in a pipe, as JSON
    #[command(after_help = "Examples:\n  vsp --sandbox rfc call Z_DOUBLE N=21\n  \
        vsp --sandbox rfc call Z_DOUBLE '{\"N\": 21}'")]
    Call {
        /// The function module
        function: String,
        /// NAME=VALUE, STRUCTURE.FIELD=VALUE or TABLE.1.FIELD=VALUE; a JSON object; or - for JSON on standard input
        #[arg(value_name = "NAME=VALUE|JSON")]
        arguments: Vec<String>,
        /// Read the arguments from this file
        #[arg(short, long)]
        file: Option<PathBuf>,
        /// Read the arguments from standard input
        #[arg(long, conflicts_with = "file")]
        stdin: bool,
        /// Commit afterwards, unless RETURN holds an error
        #[arg(long)]
        commit: bool,
    },
    /// Read a table's rows
    #[command(after_help = "Example:\n  vsp --sandbox rfc read-table T000 --fields MANDT,MTEXT --top 5")]
    #[command(alias = "read_table")]
    ReadTable {
        /// The table or view
        table: String,
        /// These fields, separated by commas [default: all]
        #[arg(long)]
        fields: Option<String>,
        /// An ABAP SQL condition
        #[arg(long = "where", value_name = "CONDITION")]
        condition: Option<String>,
        /// The most rows to read [default: all]
        #[arg(long, visible_alias = "max", value_name = "N")]
        top: Option<usize>,
        #[command(flatten)]
        layout: Layout,
    },
    /// Run a report as a background job, and print its list
    #[command(after_help = "Example:\n  vsp --sandbox rfc run ZDEMO_ORDER_LIST -p P_STATUS=N")]
    Run {
        /// The report
        report: String,
        /// A saved variant of its selection screen
        #[arg(long)]
        variant: Option<String>,
        /// A selection; repeat a name to give a select-option several values
        #[arg(short, long = "param", value_name = "NAME=VALUE")]
        params: Vec<String>,
        /// Read the selections from this JSON file, which can also hold ranges
        #[arg(short, long, conflicts_with = "params")]
        file: Option<PathBuf>,
        /// The job's name [default: VSP_ and the report's]
        #[arg(long, value_name = "NAME")]
        job_name: Option<String>,
        #[command(flatten)]
        job_flags: JobFlags,
    },
    /// Show a job's status, list and log
    #[command(after_help = "Example:\n  vsp rfc job VSP_ZREPORT 12345678 --wait 60", alias = "spool")]
    Job {
        /// The job's name
        name: String,
        /// The job's count, which `rfc run` prints
        count: String,
        /// The step whose list to print [default: 1]
        #[arg(long, value_name = "N")]
        step: Option<u32>,
        #[command(flatten)]
        job_flags: JobFlags,
    },
}

#[derive(clap::Args)]
struct Layout {
    /// How to print the rows [default: table on a terminal, else json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
}

#[derive(clap::Args)]
struct JobFlags {
    /// Seconds to wait for the job's end, at most 300 [default: 60 for run, 0 for job]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<u64>,
    /// Do not read the spool list
    #[arg(long)]
    no_spool: bool,
    /// The Go vsp's flag for what is the default here
    #[arg(long, hide = true, conflicts_with = "no_spool")]
    spool: bool,
    /// Do not read the job log
    #[arg(long)]
    no_joblog: bool,
}

impl JobFlags {
    fn added_to(self, input: Input) -> Input {
        Input { wait: self.wait, spool: Some(self.spool || !self.no_spool), joblog: Some(!self.no_joblog), ..input }
    }
}

fn input_for(op: Op, target: Option<String>) -> Input {
    Input { op: Some(op.name().into()), target: text(target), ..Input::default() }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    let mut format = if screen.width().is_some() { Format::Table } else { Format::Json };
    let is_interface = screen.is_terminal() && matches!(args.action, Action::Describe { .. });
    let input = match args.action {
        Action::Info => input_for(Op::Info, None),
        Action::Ping => input_for(Op::Ping, None),
        Action::Describe { function } => input_for(Op::Describe, Some(function)),
        Action::Search { mask, all, top, layout } => {
            format = layout.format.unwrap_or(format);
            Input { all: Some(all), top: top.map(number), ..input_for(Op::Search, Some(mask)) }
        }
        Action::ReadTable { table, fields, condition, top, layout } => {
            format = layout.format.unwrap_or(format);
            let (fields, r#where) = (by_schema("--fields", fields)?, text(condition));
            Input { fields, r#where, top: top.map(number), ..input_for(Op::ReadTable, Some(table)) }
        }
        Action::Call { function, arguments, file, stdin, commit } => {
            let arguments = call_arguments(terminal, arguments, file, stdin)?;
            Input {
                args: fit_free_form("args", arguments)?,
                commit: Some(commit),
                ..input_for(Op::Call, Some(function))
            }
        }
        Action::Run { report, variant, params, file, job_name, job_flags } => {
            let params = if file.is_some() { json_input(terminal, None, file)? } else { selections(&params)? };
            let (params, variant, job_name) = (fit_free_form("params", params)?, text(variant), text(job_name));
            job_flags.added_to(Input { params, variant, job_name, ..input_for(Op::Run, Some(report)) })
        }
        Action::Job { name, count, step, job_flags } => {
            job_flags.added_to(Input { job_count: text(Some(count)), step, ..input_for(Op::Job, Some(name)) })
        }
    };
    let render = |answer: &RfcResult| match answer {
        RfcResult::Values(answer) if is_interface => rfc_view::print_interface(screen, &answer.values),
        RfcResult::Values(answer) => nested::show(screen, &answer.values),
        RfcResult::Rows(rows) => print_rows(screen, &rows.0, format),
        RfcResult::Job(report) => print_job(screen, report),
    };
    terminal.tool(rfc::tool())?.show(input, render).await
}

/// At most one piece of JSON, and the assignments on top of it.
fn call_arguments(terminal: &Terminal, typed: Vec<String>, file: Option<PathBuf>, stdin: bool) -> Result<Value> {
    let mut others: Vec<_> = typed.iter().filter(|text| assignments::split(text).is_none()).cloned().collect();
    others.extend(stdin.then(|| "-".into()));
    if others.len() + usize::from(file.is_some()) > 1 {
        return Err(Error::invalid("JSON can be given only once, and every other argument must be NAME=VALUE")
            .hint("Put an argument with blanks in quotes, as in 'TEXT=two words'."));
    }
    let mut arguments = json_input(terminal, others.pop(), file)?;
    for (name, value) in typed.iter().filter_map(|text| assignments::split(text)) {
        assignments::add(&mut arguments, name, value)?;
    }
    Ok(arguments)
}

fn selections(pairs: &[String]) -> Result<Value> {
    let mut fields = Map::new();
    for pair in pairs {
        let malformed = || Error::invalid("-p takes NAME=VALUE").hint("Write it like -p P_WERKS=1000.");
        let (name, value) = pair.split_once('=').ok_or_else(malformed)?;
        match fields.entry(name.trim().to_uppercase()).or_insert(Value::Null) {
            unset @ Value::Null => *unset = value.into(),
            Value::Array(values) => values.push(value.into()),
            first => *first = json!([first, value]),
        }
    }
    Ok(fields.into())
}

/// The list alone is data, so that it can be saved to a file.
fn print_job(screen: &Screen, report: &Report) {
    screen.text(report.spool.as_deref().unwrap_or_default());
    for entry in report.job_log.iter().flatten() {
        screen.note_verbatim(&format!("{} {} {:1} {}", entry.date, entry.time, entry.severity, entry.text));
    }
    screen.note(&format!("Job {} {}: {}", report.job_name, report.job_count, report.status_text));
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "IDocs")]
pub struct IdocFlags {
    /// Only segment types that start like this
    #[arg(long, value_name = "PREFIX")]
    segment: Option<String>,
    /// Also fields that are empty
    #[arg(long)]
    all_fields: bool,
    /// The segments' data, not cut into fields
    #[arg(long)]
    raw: bool,
    /// The most segments to print [default: 500]
    #[arg(long, value_name = "N")]
    max_segments: Option<usize>,
}

pub async fn get_idoc(idoc_number: &str, flags: IdocFlags, terminal: &Terminal) -> Result<Verdict> {
    let IdocFlags { segment, all_fields, raw, max_segments } = flags;
    let (segment, max_segments) = (segment.unwrap_or_default(), max_segments.map(number));
    let input = idoc::Input { number: idoc_number.into(), segment, all_fields, raw, max_segments };
    let screen = &terminal.screen;
    let render = |idoc: &_| if screen.is_terminal() { rfc_view::print_idoc(screen, idoc) } else { screen.json(idoc) };
    terminal.tool(idoc::tool())?.show(input, render).await
}
