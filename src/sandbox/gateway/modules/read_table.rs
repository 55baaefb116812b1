//! RFC_READ_TABLE on the sandbox's tables.

use serde_json::{Value, json};

use super::{ModuleFailure, ModuleResult, RfcSession, raise, raise_message, text};
use crate::sandbox::datatype::Datatype;
use crate::sandbox::gateway::image::rows;
use crate::sandbox::state::{Field, Table};

const MAX_ROW_WIDTH: usize = 512;
/// ET_DATA passes a RAW value through a buffer of this many characters.
const MAX_RAW_DIGITS: usize = 255;

pub fn read(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let name = text(&variables["QUERY_TABLE"]);
    let table = session.system.read(|db| db.readable_table(&name))?;
    let table = table.ok_or_else(|| raise_message("TABLE_NOT_AVAILABLE", "DA", "131", &name))?;
    let release = session.system.release;
    let unknown_field = || match release.is_old() {
        true => raise("FIELD_NOT_VALID"),
        false => raise_message("TABLE_WITHOUT_DATA", "AD", "718", &name),
    };
    let mut fields = chosen(&table, rows(&variables["FIELDS"])).ok_or_else(unknown_field)?;
    let delimiter = text(&variables["DELIMITER"]);
    let is_padded = variables["USE_ET_DATA_4_RETURN"] != "X";
    let is_string = |field: &&Field| matches!(field.datatype.letter(), 'g' | 'y');
    // Systems either dump at a string or leave it out, and the sandbox shows both.
    if is_padded && release.is_740() && fields.iter().any(is_string) {
        return Err(ModuleFailure::Dump("ASSIGN_CASTING_ILLEGAL_CAST", "Error with ASSIGN ... CASTING".to_owned()));
    }
    fields.retain(|field| !(is_padded && is_string(field)));
    if fields.is_empty() {
        return Err(raise_message("TABLE_WITHOUT_DATA", "AD", "718", &name));
    }
    let mut offset = 0;
    let described = fields.iter().map(|Field { name, datatype, .. }| {
        let row = json!({"FIELDNAME": name, "OFFSET": offset, "LENGTH": datatype.length, "TYPE": datatype.letter()});
        offset += datatype.length + delimiter.chars().count();
        row
    });
    variables["FIELDS"] = described.collect();
    if is_padded && offset > MAX_ROW_WIDTH + delimiter.chars().count() {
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
    let write = if is_padded { in_its_width } else { in_user_format };
    let line = |row: Vec<String>| {
        let cells: Vec<_> = fields.iter().zip(row).map(|(field, cell)| write(&field.datatype, &cell)).collect();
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

/// For DATA: as ABAP moves a value to a text of the dictionary's length, which counts only digits or bytes.
fn in_its_width(datatype: &Datatype, cell: &str) -> String {
    let width = datatype.length;
    match datatype.letter() {
        'X' => format!("{cell:0<width$.width$}"),
        'F' => format!("{:>width$}", scientific(cell, width - "-1.E+00".len())),
        _ if datatype.is_number() => {
            let number = with_sign_behind(cell);
            match number.len().checked_sub(width) {
                None => format!("{number:>width$}"),
                Some(0) => number,
                // The blank of a positive number goes first, and then the leading digits.
                Some(1) if number.ends_with(' ') => cell.to_owned(),
                Some(_) => format!("*{}", &number.trim_end()[number.trim_end().len() + 1 - width.max(1)..]),
            }
        }
        _ => cell.to_owned() + &" ".repeat(width.saturating_sub(cell.encode_utf16().count())),
    }
}

/// For ET_DATA: as ABAP writes a value for a user with SAP's default notation, 1.234,56.
fn in_user_format(datatype: &Datatype, cell: &str) -> String {
    match datatype.letter() {
        'X' => format!("{cell:0<0$.0$}", MAX_RAW_DIGITS.min(2 * datatype.length)),
        'F' => scientific(cell, 16).replace('.', ","),
        _ if datatype.is_number() => {
            let number = with_sign_behind(cell).replace('.', ",");
            let (whole, rest) = number.split_at(number.find([',', '-', ' ']).unwrap_or_default());
            let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
            groups.join(".") + rest.trim_end()
        }
        _ => cell.to_owned(),
    }
}

fn with_sign_behind(number: &str) -> String {
    number.strip_prefix('-').map_or_else(|| format!("{number} "), |magnitude| format!("{magnitude}-"))
}

fn scientific(number: &str, decimals: usize) -> String {
    let text = format!("{:.decimals$e}", number.parse::<f64>().unwrap_or_default());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{mantissa}E{:+03}", exponent.parse::<i32>().unwrap_or_default())
}
