//! Rows as aligned columns, and as CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};

use super::screen::{BOLD, CYAN, Screen, visible};

/// Less room is unreadable, however narrow the terminal.
const MIN_WIDTH: usize = 18;

/// A column's title, and whether it holds numbers.
pub type Heading<'a> = (&'a str, bool);

/// Prints text columns under their titles.
pub fn print(screen: &Screen, titles: &[&str], rows: &[Vec<String>]) {
    print_typed(screen, &titles.iter().map(|title| (*title, false)).collect::<Vec<_>>(), rows);
}

pub fn print_typed(screen: &Screen, headings: &[Heading], rows: &[Vec<String>]) {
    print_indented(screen, 0, headings, rows);
}

pub fn print_indented(screen: &Screen, indent: usize, headings: &[Heading], rows: &[Vec<String>]) {
    let width = room(screen, indent);
    let longest_word = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column)).map(String::as_str).chain([headings[column].0]);
        cells.flat_map(str::split_whitespace).map(|word| word.chars().count()).max().unwrap_or_default()
    };
    // A name that is cut in two cannot be copied, so such a table is shown one record at a time.
    let is_too_wide = |width: u16| (0..headings.len()).map(|at| longest_word(at) + 2).sum::<usize>() > width.into();
    if width.is_some_and(is_too_wide) {
        return print_records(screen, indent, headings, rows);
    }
    let mut lines = layout(headings, rows, width).into_iter();
    if let Some(titles) = lines.next() {
        screen.line(format!("{:indent$}{}", "", screen.paint(BOLD, &titles)));
    }
    lines.for_each(|line| screen.line(format!("{:indent$}{line}", "")));
}

/// Prints names and their values. A long value goes on below its start.
pub fn print_fields(screen: &Screen, indent: usize, fields: &[(&str, String)]) {
    let width = fields.iter().map(|(name, _)| one_line(name).chars().count()).max().unwrap_or_default();
    for (name, value) in fields {
        let lines = layout(&[(value, false)], &[], room(screen, indent + width + 2).filter(|_| value.contains(' ')));
        for (index, line) in lines.iter().enumerate() {
            let name = if index == 0 { one_line(name) } else { String::new() };
            screen.line(format!("{:indent$}{}  {line}", "", screen.paint(CYAN, &format!("{name:width$}"))).trim_end());
        }
    }
}

fn room(screen: &Screen, taken: usize) -> Option<u16> {
    screen.width().map(|width| usize::from(width).saturating_sub(taken).max(MIN_WIDTH) as u16)
}

fn layout(headings: &[Heading], rows: &[Vec<String>], width: Option<u16>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.iter().map(|(title, _)| one_line(title)));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| one_line(cell))));
    if let Some(width) = width {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    for (column, (_, is_number)) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if *is_number { CellAlignment::Right } else { CellAlignment::Left });
    }
    table.lines().map(|line| line.trim_end().to_owned()).collect()
}

fn print_records(screen: &Screen, indent: usize, headings: &[Heading], rows: &[Vec<String>]) {
    if rows.is_empty() {
        let titles: Vec<_> = headings.iter().map(|(title, _)| *title).collect();
        print_fields(screen, indent, &[("No rows of", titles.join(", "))]);
    }
    for (index, row) in rows.iter().enumerate() {
        if index > 0 {
            screen.line("");
        }
        let fields: Vec<_> = headings.iter().zip(row).map(|((title, _), cell)| (*title, cell.clone())).collect();
        print_fields(screen, indent, &fields);
    }
}

pub fn one_line(text: &str) -> String {
    visible(text).replace('\n', "\\n").replace('\t', " ")
}

pub fn print_csv(screen: &Screen, headings: &[Heading], rows: &[Vec<String>]) {
    let print_row = |cells: Vec<Cow<str>>| screen.line(screen.plain(&cells.join(",")));
    print_row(headings.iter().map(|(title, _)| csv_cell(title, false)).collect());
    for row in rows {
        print_row(row.iter().zip(headings).map(|(cell, (_, is_number))| csv_cell(cell, *is_number)).collect());
    }
}

/// Text that a spreadsheet would run as a formula gets a leading apostrophe.
fn csv_cell(text: &str, is_number_column: bool) -> Cow<'_, str> {
    let is_number = is_number_column && text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula =
        !is_number && (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']));
    let text: Cow<str> = if is_formula { format!("'{text}").into() } else { text.into() };
    // Many locales split at semicolons.
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_never_becomes_a_formula_and_numbers_stay_numbers() {
        for (text, is_number, cell) in [
            ("=1+1", false, "'=1+1"),
            ("-5", false, "'-5"),
            ("-5.10", true, "-5.10"),
            ("-1+cmd", true, "'-1+cmd"),
            (" @x", false, "' @x"),
            ("a,\"b\"", false, "\"a,\"\"b\"\"\""),
            ("007", false, "007"),
        ] {
            assert_eq!(csv_cell(text, is_number), cell);
        }
    }

    #[test]
    fn wide_characters_stay_aligned_and_tables_fit_the_width() {
        let rows = [vec!["東京".to_owned(), "1".to_owned()], vec!["Köln\x1b".to_owned(), "20".to_owned()]];
        assert_eq!(
            layout(&[("CITY", false), ("N", true)], &rows, None),
            ["CITY         N", "東京         1", "Köln\\u{1b}  20"]
        );
        let long = [vec!["word ".repeat(30), "x".to_owned()]];
        assert!(layout(&[("A", false), ("B", false)], &long, Some(40)).iter().all(|line| line.len() <= 40));
    }
}
