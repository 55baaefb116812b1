//! Data preview: one SELECT in, columns of text out.

use std::time::Instant;

use super::call::{Call, Reply, media_type};
use crate::abap::kind::Kind;
use crate::sandbox::constants::SAP;
use crate::sandbox::dictionary;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::sql::Rows;
use crate::sandbox::state::Field;
use crate::sandbox::xml::Xml;

/// SAP puts the statement into lines of ABAP source, and silently drops what does not fit.
const LINE_LENGTH: usize = 255;
const DEFAULT_ROWS: usize = 100;
/// Release 7.40 takes a higher number for none.
const MAX_ROWS_IN_740: usize = 5000;

pub fn freestyle(call: &Call) -> Outcome<Reply> {
    let ceiling = if call.system.release.is_740() { MAX_ROWS_IN_740 } else { usize::MAX };
    let most = call.number("rowNumber")?.filter(|rows| (1..=ceiling).contains(rows)).unwrap_or(DEFAULT_ROWS);
    preview(call, call.text()?, most, true)
}

/// Gives one row more than was asked for, no total, and all rows for 0, as SAP does.
pub fn entity(call: &Call) -> Outcome<Reply> {
    let whole = format!("SELECT * FROM {}", call.required("ddicEntityName")?);
    let statement = Some(call.text()?).filter(|text| !text.trim().is_empty()).unwrap_or(&whole);
    let rows = call.number("rowNumber")?.unwrap_or(DEFAULT_ROWS);
    preview(call, statement, if rows == 0 { usize::MAX } else { rows.saturating_add(1) }, false)
}

fn preview(call: &Call, statement: &str, most: usize, with_total: bool) -> Outcome<Reply> {
    let media_type = call.negotiate(&[media_type("datapreview.table.v1")])?;
    let code = statement.lines().filter(|line| !line.trim_start().starts_with('*'));
    let lines: Vec<_> = code.map(|line| format!("{line:.LINE_LENGTH$}")).collect();
    if call.system.release.is_cloud() {
        require_released(call, &lines)?;
    }
    let started = Instant::now();
    let Rows { columns, rows, total } = call.db.select(&lines.join("\n"), most)?;
    let columns = columns.iter().enumerate().map(|(index, field)| {
        let cells = rows.iter().filter_map(|row| row.get(index));
        let data = cells.fold(Xml::new("dataPreview:dataSet"), |data, cell| match cell.strip_prefix('-') {
            _ if !field.datatype.is_number() => data.leaf("dataPreview:data", cell),
            // ABAP writes the sign, or a blank, after the number.
            Some(digits) => data.leaf("dataPreview:data", format!("{digits}-")),
            None => data.leaf("dataPreview:data", format!("{cell} ")),
        });
        Xml::new("dataPreview:columns").child(column_metadata(field)).child(data)
    });
    let total = Xml::new("dataPreview:totalRows").text(if with_total { total } else { 0 }.to_string());
    let table = Xml::new("dataPreview:tableData")
        .namespace("dataPreview", "adt/dataPreview")
        .children((!call.system.release.is_740()).then_some(total))
        .leaf("dataPreview:isHanaAnalyticalView", "false")
        .leaf(
            "dataPreview:executedQueryString",
            format!("{} INTO TABLE @DATA(LT_RESULT) UP TO {most} ROWS .", lines.join(" ")),
        )
        .leaf("dataPreview:queryExecutionTime", format!("{:.7}", started.elapsed().as_secs_f64() * 1000.0))
        .children(columns);
    Ok(Reply::xml(&media_type, &table))
}

/// The cloud shows none of SAP's own tables.
fn require_released(call: &Call, lines: &[String]) -> Outcome<()> {
    let words: Vec<_> = lines.iter().flat_map(|line| line.split_whitespace()).map(str::to_uppercase).collect();
    for pair in words.windows(2).filter(|pair| ["FROM", "JOIN"].contains(&&*pair[0])) {
        let is_saps = call.db.find(Kind::Table, &pair[1])?.is_some_and(|table| table.author == SAP);
        if is_saps || dictionary::has_table(&pair[1]) {
            let refusal = Fault::new(400, "ExceptionDataPreviewGeneral", "No authorization to view data");
            return Err(refusal.key(&["ADT_DATAPREVIEW_MSG", "023"]));
        }
    }
    Ok(())
}

fn column_metadata(field: &Field) -> Xml {
    Xml::new("dataPreview:metadata")
        .attr("dataPreview:name", &field.name)
        .attr("dataPreview:type", field.datatype.letter().to_string())
        .attr("dataPreview:description", &field.name)
        .flag("dataPreview:keyAttribute", false)
        .attr("dataPreview:colType", "")
        .flag("dataPreview:isKeyFigure", false)
}
