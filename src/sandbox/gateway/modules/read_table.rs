//! RFC_READ_TABLE on the sandbox's tables.

use serde_json::{Value, json};

use super::{Ran, Session, raise, raise_message, text};
use crate::sandbox::gateway::image::rows;
use crate::sandbox::state::{Field, Table};

const MAX_ROW_WIDTH: usize = 512;

pub fn read(session: &mut Session, variables: &mut Value) -> Ran {
    let name = text(&variables["QUERY_TABLE"]);
    let table = session.system.read(|db| db.table(&name))?;
    let table = table.ok_or_else(|| raise_message("TABLE_NOT_AVAILABLE", "DA", "131", &name))?;
    let fields = chosen(&table, rows(&variables["FIELDS"])).ok_or_else(|| raise("FIELD_NOT_VALID"))?;
    let delimiter = text(&variables["DELIMITER"]);
    let is_padded = variables["USE_ET_DATA_4_RETURN"] != "X";
    let mut offset = 0;
    let described = fields.iter().map(|field| {
        let row =
            json!({"FIELDNAME": field.name, "OFFSET": offset, "LENGTH": width(field), "TYPE": field.datatype.letter()});
        offset += width(field) + delimiter.chars().count();
        row
    });
    variables["FIELDS"] = described.collect();
    let has_string = fields.iter().any(|field| matches!(field.datatype.letter(), 'g' | 'y'));
    if is_padded && (has_string || offset > MAX_ROW_WIDTH + delimiter.chars().count()) {
        return Err(raise_message("DATA_BUFFER_EXCEEDED", "AD", "559", &name));
    }
    if variables["NO_DATA"] == "X" {
        return Ok(());
    }
    let count = |name: &str| variables[name].as_u64().unwrap_or_default() as usize;
    let (skipped, most) = (count("ROWSKIPS"), Some(count("ROWCOUNT")).filter(|most| *most > 0));
    let statement = statement(&table, &fields, rows(&variables["OPTIONS"]));
    let found = session.system.read(|db| db.select(&statement, most.map_or(usize::MAX, |most| most + skipped)));
    let found =
        found.ok().filter(|found| found.columns.len() == fields.len()).ok_or_else(|| raise("OPTION_NOT_VALID"))?;
    let (target, column) = if is_padded { ("DATA", "WA") } else { ("ET_DATA", "LINE") };
    let line = |row: Vec<String>| {
        let cells: Vec<_> = fields.iter().zip(row).map(|(field, cell)| written(field, cell, is_padded)).collect();
        json!({column: cells.join(&delimiter)})
    };
    variables[target] = found.rows.into_iter().skip(skipped).map(line).collect();
    Ok(())
}

fn chosen<'t>(table: &'t Table, wanted: &[Value]) -> Option<Vec<&'t Field>> {
    if wanted.is_empty() {
        return Some(table.fields.iter().collect());
    }
    wanted.iter().map(|row| table.fields.iter().find(|field| row["FIELDNAME"] == field.name)).collect()
}

fn statement(table: &Table, fields: &[&Field], options: &[Value]) -> String {
    let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
    let lines: Vec<String> = options.iter().map(|row| text(&row["TEXT"])).filter(|line| !line.is_empty()).collect();
    let condition = if lines.is_empty() { String::new() } else { format!("WHERE ( {}\n )", lines.join("\n ")) };
    format!("SELECT {} FROM {} {condition}", names.join(", "), table.name)
}

/// Characters in a row. A number needs room for its point and its sign, and a byte takes two hex digits.
fn width(Field { datatype, .. }: &Field) -> usize {
    match datatype.letter() {
        'F' => 24,
        'X' => 2 * datatype.length,
        _ if datatype.is_number() => datatype.length + 1 + usize::from(datatype.decimals > 0),
        _ => datatype.length,
    }
}

/// As ABAP moves it to a text: a number stands to the right, with its sign behind it.
fn written(field: &Field, cell: String, is_padded: bool) -> String {
    let is_number = field.datatype.is_number();
    let cell = match cell.strip_prefix('-') {
        Some(magnitude) if is_number => format!("{magnitude}-"),
        None if is_number => format!("{cell} "),
        _ => cell,
    };
    let blanks = " ".repeat(if is_padded { width(field).saturating_sub(cell.encode_utf16().count()) } else { 0 });
    if is_number { blanks + &cell } else { cell + &blanks }
}
