//! Data preview: one ABAP SQL SELECT, answered column by column.

use serde::Serialize;

use super::capabilities::Feature;
use super::connection::Connection;
use super::fault;
use super::request::{PLAIN_TEXT, Request, media_type};
use crate::error::{Code, Error, Result};
use crate::text::with_sign_in_front;
use crate::xml::{self, Lookup};

/// Release 7.40 sends no more rows than this.
pub const OLD_ROW_LIMIT: usize = 5000;
/// What 7.40 may send when it is asked for more than its limit.
const DEFAULT_ROWS: usize = 100;
const MAX_REPLY_BYTES: usize = 256 << 20;
/// Columns of unequal length are padded, which must not multiply a small reply.
const MAX_CELLS: usize = 6_000_000;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Column {
    pub name: String,
    /// The ABAP type kind, such as `C`, `N` or `P`.
    pub r#type: String,
    pub description: String,
    pub length: u32,
    pub is_key: bool,
}

impl Column {
    pub fn is_number(&self) -> bool {
        matches!(self.r#type.as_str(), "I" | "b" | "s" | "8" | "P" | "F" | "a" | "e")
    }
}

#[derive(Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    /// Every row has one cell per column. Cells stay text, so keys keep their zeros.
    pub rows: Vec<Vec<String>>,
    /// SAP's count of matching rows, which is missing or wrong for some statements.
    pub total_rows: Option<usize>,
    pub messages: Vec<String>,
    /// The system's own limit may have kept rows back.
    pub is_cut: bool,
}

/// Runs a statement that `abap::sql::prepare` has laid out. SAP sends at most `max_rows` rows.
pub async fn select(sap: &Connection, statement: &str, max_rows: usize) -> Result<Table> {
    if max_rows <= OLD_ROW_LIMIT {
        return ask(sap, statement, max_rows).await;
    }
    let stops_at = |table: &Table, rows| table.rows.len() == rows && table.total_rows != Some(rows);
    let is_limited = sap.capabilities().lacks(Feature::LongPreview);
    let mut table = ask(sap, statement, if is_limited { OLD_ROW_LIMIT } else { max_rows }).await?;
    if !is_limited && stops_at(&table, DEFAULT_ROWS) {
        table = ask(sap, statement, OLD_ROW_LIMIT).await?;
        if table.rows.len() > DEFAULT_ROWS {
            sap.capabilities().note_lack(Feature::LongPreview);
        }
    }
    Ok(Table { is_cut: stops_at(&table, OLD_ROW_LIMIT), ..table })
}

async fn ask(sap: &Connection, statement: &str, max_rows: usize) -> Result<Table> {
    let request = Request::ask("datapreview/freestyle")
        .query("rowNumber", max_rows.max(1))
        .slow()
        .accept(format!("application/xml, {}", media_type("datapreview.table.v1")))
        .body(PLAIN_TEXT, statement)
        .reply_limit(MAX_REPLY_BYTES);
    let reply = sap.send(request).await.map_err(|error| {
        // A missing table is a 400, so a 404 is about the service.
        if error.code != Code::NotFound && !fault::is_missing_service(&error) {
            return error;
        }
        Error::not_supported("this system has no data preview").hint("`vsp rfc read-table` reads tables over RFC.")
    })?;
    parse(&reply.body)
}

pub fn parse(text: &str) -> Result<Table> {
    let document = xml::parse(text, &["tableData"])?;
    let root = document.root_element();
    let mut table = Table { total_rows: root.child_text("totalRows").trim().parse().ok(), ..Table::default() };
    let width = root.children_named("columns").count();
    for (index, node) in root.children_named("columns").enumerate() {
        let metadata = node.child("metadata").ok_or_else(|| xml::unexpected("a column has no name"))?;
        let column = Column {
            name: metadata.attr("name").into(),
            r#type: metadata.attr("type").into(),
            description: metadata.attr("description").into(),
            length: metadata.attr("length").trim().parse().unwrap_or_default(),
            is_key: metadata.attr("keyAttribute") == "true",
        };
        for (row, cell) in node.all_named("data").enumerate() {
            if row == table.rows.len() {
                if row * width >= MAX_CELLS {
                    return Err(Error::limit(format!("the result has more than {MAX_CELLS} cells"))
                        .hint("Select fewer rows or columns."));
                }
                table.rows.push(vec![String::new(); width]);
            }
            let text = cell.text().unwrap_or_default();
            table.rows[row][index] = if column.is_number() { with_sign_in_front(text.trim()) } else { text.to_owned() };
        }
        table.columns.push(column);
    }
    let messages = root.children_named("message");
    let failed = table.columns.is_empty() || root.children_named("message").any(|node| node.attr("severity") == "E");
    table.messages = messages.map(|node| node.attr("text").to_owned()).collect();
    if failed {
        return Err(Error::sap(format!("SAP did not run the query. {}", table.messages.join(" ")).trim_end()));
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(file: &str) -> Table {
        parse(&crate::recordings::load(&format!("adt/core/{file}"))).unwrap()
    }

    fn cells<'a>(table: &'a Table, column: &str) -> Vec<&'a str> {
        let index = table.columns.iter().position(|found| found.name == column).unwrap();
        table.rows.iter().map(|row| row[index].as_str()).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_results_give_their_shape() {
        for (file, rows, total) in [
            ("datapreview-t000.xml", 2, Some(2)),
            ("datapreview-capped.xml", 1, Some(2)),
            ("datapreview-no-total.xml", 4, None),
            ("datapreview-count-zero.xml", 1, Some(0)),
            ("datapreview-count.xml", 1, Some(250)),
            ("datapreview-no-rows.xml", 0, Some(0)),
            ("datapreview-union-with-message.xml", 40, Some(0)),
        ] {
            let table = recorded(file);
            assert_eq!((table.rows.len(), table.total_rows), (rows, total), "{file}");
        }
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_cells_keep_their_place_and_their_zeros() {
        let clients = recorded("datapreview-t000.xml");
        assert_eq!(clients.columns.len(), 17);
        assert_eq!(cells(&clients, "LOGSYS"), ["", "NPLCLNT001"]);
        assert_eq!(cells(&clients, "CHANGEDATE"), ["20171218", "00000000"]);
        assert_eq!(cells(&recorded("datapreview-capped.xml"), "MANDT"), ["000"]);
        assert_eq!(cells(&recorded("datapreview-count.xml"), "N"), ["250"]);
        assert_eq!(recorded("datapreview-count-zero.xml").rows, [["0"]]);
        assert_eq!(recorded("datapreview-empty-cells.xml").rows, [["SCARR", "TRANSP", "", "", "", ""]]);
        let union = recorded("datapreview-union-with-message.xml");
        assert_eq!((cells(&union, "LAND1")[0], cells(&union, "LAND1")[39], union.messages.len()), ("BA", "CZ", 1));
    }

    #[test]
    fn short_columns_are_padded_and_a_trailing_minus_moves_to_the_front() {
        let text = r#"<tableData>
            <columns><metadata name="A" type="C"/><dataSet><data>1-</data></dataSet></columns>
            <columns><metadata name="B" type="P"/><dataSet><data>1.50-</data><data>2 </data></dataSet></columns></tableData>"#;
        assert_eq!(parse(text).unwrap().rows, [["1-", "-1.50"], ["", "2"]]);
    }

    #[test]
    fn a_message_in_place_of_columns_is_a_failure() {
        let error = parse(r#"<tableData><message text="View has parameters" severity="I"/></tableData>"#).unwrap_err();
        assert!(error.message.ends_with("View has parameters"));
    }
}
