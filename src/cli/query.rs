//! `vsp query`

use super::screen::Screen;
use super::terminal::Terminal;
use super::{input, table, target};
use crate::abap::spelling::Spelling;
use crate::error::{Error, Result};
use crate::tools::read::rows::{self, ContentsInput, QueryInput, Rows};
use crate::tools::{Verdict, Window};

/// Run a SELECT, or read a table's rows
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox query 'SELECT * FROM zdemo_customer' --format csv")]
pub struct Args {
    /// One ABAP SQL SELECT, the name of a table or view, or - to read the SELECT from standard input
    #[arg(value_name = "SQL|TABLE")]
    source: String,
    /// The table's name, after a type such as TABL
    name: Option<String>,
    /// The most rows to read [default: 100, or the query's LIMIT]
    #[arg(long, visible_alias = "top", alias = "max-rows", value_name = "N")]
    max: Option<usize>,
    /// Rows to skip
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// For a table: these fields, separated by commas
    #[arg(long)]
    fields: Option<String>,
    /// For a table: an ABAP SQL condition
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// For a table: fields to sort by, each perhaps with DESC
    #[arg(long, value_name = "FIELDS")]
    order: Option<String>,
    /// How to print the rows
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Yaml,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let Args { source, name, max, skip, fields, condition, order, format } = args;
    let source = if source == "-" { terminal.read_input("-".as_ref())? } else { source };
    let (max_rows, window) =
        (max.map(input::number), Window { offset: skip.map_or(0, input::number), ..Window::default() });
    let render = |rows: &Rows| print_rows(&terminal.screen, rows, format);
    let is_table = name.is_some() || !source.trim().contains(char::is_whitespace) || source.parse::<Spelling>().is_ok();
    if is_table {
        let table = match name {
            Some(name) => target::spelling_of(&[source, name])
                .map_err(|error| error.hint("Name a table, as in TABL ZT, or put a SELECT in quotes."))?,
            None => source.parse()?,
        };
        table.refuse_method("this command")?;
        let tool = terminal.tool(rows::contents_tool())?.window(window);
        let input = ContentsInput {
            table_name: table.name,
            max_rows,
            fields: input::by_schema("--fields", fields)?.unwrap_or_default(),
            r#where: input::text(condition),
            order_by: input::by_schema("--order", order)?.unwrap_or_default(),
            sql_query: None,
            columns_only: false,
        };
        tool.show(input, render).await
    } else if fields.is_none() && condition.is_none() && order.is_none() {
        terminal.tool(rows::query_tool())?.window(window).show(QueryInput { sql_query: source, max_rows }, render).await
    } else {
        Err(Error::invalid("--fields, --where and --order go with a table's name, not with a SELECT"))
    }
}

pub fn print_rows(screen: &Screen, rows: &Rows, format: Format) {
    let headings: Vec<_> = rows.columns.iter().map(|column| (column.name.as_str(), column.is_number())).collect();
    match format {
        Format::Table => table::print_typed(screen, &headings, &rows.rows),
        Format::Csv => table::print_csv(screen, &headings, &rows.rows),
        Format::Json => screen.json(&rows.records()),
        Format::Yaml => screen.text(&serde_yaml::to_string(&rows.records()).unwrap_or_default()),
    }
}
