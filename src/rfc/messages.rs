//! Texts that SAP keeps in tables, one row for each language: T100's messages above all.

use super::error::{Result, RfcError};
use super::fault::FaultKind;
use super::read_table::Query;
use super::session::Session;
use crate::abap::sql::literal;

/// Adds the text from T100 to an exception that names only its message, as newer kernels do.
pub async fn with_text(session: &mut Session, mut error: RfcError) -> RfcError {
    if let RfcError::Abap(fault) = &mut error
        && fault.kind == FaultKind::Exception
        && fault.text.is_empty()
        && !fault.class.is_empty()
        && let Ok(Some(template)) = template(session, &fault.class, &fault.number).await
    {
        fault.text = fill_placeholders(&template, &fault.variables);
    }
    error
}

/// The template of a message, if T100 has one.
pub async fn template(session: &mut Session, class: &str, number: &str) -> Result<Option<String>> {
    let condition = format!("ARBGB = {} AND MSGNR = {}", literal(class)?, literal(number)?);
    let rows = Query::new("T100", &["SPRSL", "TEXT"], &condition).texts(session).await?;
    Ok(in_best_language(session.language(), rows.iter().map(Vec::as_slice)))
}

/// From rows that start with a language key and a text: the text in `own`, else English, else German.
pub fn in_best_language<'a>(own: &str, rows: impl Iterator<Item = &'a [String]>) -> Option<String> {
    let ranked = rows.filter_map(|row| match row {
        [language, text, ..] => Some(([own, "E", "D"].iter().position(|key| key == language)?, text)),
        _ => None,
    });
    ranked.min().map(|(_, text)| text.clone())
}

/// Fills `&1` to `&4` by position and a bare `&` in order, in one pass; `&&` is a plain `&`.
pub fn fill_placeholders(template: &str, variables: &[impl AsRef<str>]) -> String {
    let mut in_order = variables.iter();
    let mut text = String::new();
    let mut chars = template.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '&' || chars.next_if_eq(&'&').is_some() {
            text.push(c);
            continue;
        }
        let variable = match chars.next_if(|next| ('1'..='4').contains(next)) {
            Some(digit) => variables.get(digit as usize - '1' as usize),
            None => in_order.next(),
        };
        text.push_str(variable.map_or("", AsRef::as_ref));
    }
    text.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_filled_once_by_position_or_in_order() {
        let variables = ["A&1", "B", "C", ""];
        assert_eq!(fill_placeholders("&2 of &1", &variables), "B of A&1");
        assert_eq!(fill_placeholders("& && & & &", &variables), "A&1 & B C");
        assert_eq!(fill_placeholders("&4 & &", &["x"]), " x");
    }
}
