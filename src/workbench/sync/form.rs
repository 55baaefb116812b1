//! Where abapGit's files differ from ADT's texts: class includes without code, and a function module's signature.

use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::abap::object::Part;
use crate::abap::signature;
use crate::workbench::snapshot::same;

const RULE: &str = "*\"----------------------------------------------------------------------\n";
const TITLE: &str = "*\"*\"Local Interface:\n";
/// ADT's text has blank lines in place of the two rules and the title, so that line numbers are the same in both.
const PADDING: usize = 3;
const SECTIONS: [&str; 6] = ["IMPORTING", "EXPORTING", "CHANGING", "TABLES", "EXCEPTIONS", "RAISING"];

/// The file for SAP's text. An include that holds only SAP's template has none.
pub fn as_file(part: &Part, text: &str) -> Option<String> {
    if part.include.is_some() && text.lines().all(|line| line.trim().is_empty() || line.starts_with("*\"*")) {
        return None;
    }
    let commented = (part.object.kind == Kind::FunctionModule).then(|| with_commented_signature(text)).flatten();
    let mut file = commented.unwrap_or_else(|| text.into());
    if !file.is_empty() && !file.ends_with('\n') {
        file.push('\n');
    }
    Some(file)
}

/// The text to hand to a change, which spells a commented signature out.
pub fn for_sap(part: &Part, file: &str) -> String {
    let (head, below) = file.split_at(file.find('\n').map_or(0, |end| end + 1));
    let (comment, body) = signature::split_comment(below);
    if part.object.kind != Kind::FunctionModule || comment.is_empty() {
        return file.into();
    }
    format!("{head}{comment}{}{body}", "\n".repeat(PADDING))
}

/// Whether a file says the same as the one that SAP's text would give.
pub fn agree(part: &Part, file: Option<&str>, stored_as_file: Option<&str>) -> bool {
    let round_trip = |file| match part.object.kind {
        Kind::FunctionModule => as_file(part, &signature::complete("", &for_sap(part, file)).unwrap_or(file.into())),
        _ => as_file(part, file),
    };
    match (file.and_then(round_trip), stored_as_file) {
        (Some(file), Some(stored)) => same(&file, stored),
        (file, stored) => file.is_none() && stored.is_none(),
    }
}

/// `None` for a signature that the comment could not hold in full. The file then keeps ADT's form.
fn with_commented_signature(text: &str) -> Option<String> {
    let lexed = lex(text);
    let statements = lexed.statements();
    let first = statements.first().filter(|first| first.has(0, "FUNCTION") && first.anchor.line == 1)?;
    let (head, end) = (first.get(1)?.range().end, first.end?.range());
    let declarations = text.get(head..end.start).filter(|declarations| !declarations.contains(['"', '#', '*']))?;
    let mut body = text[end.end..].strip_prefix('\n').filter(|body| !body.starts_with("*\""))?;
    for _ in 0..PADDING {
        body = body.strip_prefix('\n').unwrap_or(body);
    }
    let (mut comment, mut section) = (String::new(), None);
    for line in declarations.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match SECTIONS.iter().find(|word| word.eq_ignore_ascii_case(line)) {
            Some(word) => {
                section = Some(*word);
                comment += &format!("*\"  {word}\n");
            }
            None => comment += &format!("*\"     {}\n", parameter(section?, line)?),
        }
    }
    Some(format!("{}.\n{RULE}{TITLE}{comment}{RULE}{body}", &text[..head]))
}

fn parameter(section: &str, line: &str) -> Option<String> {
    let (declaration, default) = line.split_at(line.to_ascii_uppercase().find(" DEFAULT ").unwrap_or(line.len()));
    let declaration = declaration.to_ascii_uppercase();
    let mut words: Vec<_> = declaration.split_whitespace().collect();
    let optional = words.pop_if(|word| *word == "OPTIONAL").map_or("", |_| " OPTIONAL");
    let typing = match words.get(1..)? {
        [] => String::new(),
        ["LIKE", name] if section == "TABLES" => format!(" STRUCTURE  {name}"),
        [word @ ("TYPE" | "LIKE"), name] => format!(" {word}  {name}"),
        ["TYPE", "REF", "TO", name] => format!(" TYPE REF TO  {name}"),
        ["TYPE", kind, "TABLE"] => format!(" TYPE  {kind} TABLE"),
        _ => return None,
    };
    let name = match (section, words[0].trim_start_matches('!')) {
        ("TABLES" | "EXCEPTIONS" | "RAISING", name) => format!(" {name}"),
        (_, name) if name.contains('(') => name.into(),
        (_, name) => format!("REFERENCE({name})"),
    };
    let default = if default.contains(['\'', '`']) { default.into() } else { default.to_ascii_uppercase() };
    Some(format!("{name}{typing}{default}{optional}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(file_name: &str) -> Part {
        Part::from_file_name(file_name).unwrap()
    }

    #[test]
    fn a_signature_becomes_abapgits_comment_and_comes_back() {
        let module = part("zfg.fugr.z_a.abap");
        let adt = "FUNCTION z_a\n  IMPORTING\n    VALUE(a) TYPE c DEFAULT 'x  y'\n    b TYPE REF TO zcl_b OPTIONAL\n  \
                   TABLES\n    rows LIKE t000\n  EXCEPTIONS\n    failed.\n\n\n\n\n  EXIT.\nENDFUNCTION.";
        let file = format!(
            "FUNCTION z_a.\n{RULE}{TITLE}*\"  IMPORTING\n*\"     VALUE(A) TYPE  C DEFAULT 'x  y'\n\
             *\"     REFERENCE(B) TYPE REF TO  ZCL_B OPTIONAL\n*\"  TABLES\n*\"      ROWS STRUCTURE  T000\n\
             *\"  EXCEPTIONS\n*\"      FAILED\n{RULE}\n  EXIT.\nENDFUNCTION.\n"
        );
        assert_eq!(as_file(&module, adt).unwrap(), file);
        assert!(agree(&module, Some(&file), Some(&file)) && agree(&module, Some(adt), Some(&file)));
        assert!(!agree(&module, Some(&file.replace("T000", "T001")), Some(&file)));
    }

    #[test]
    fn a_signature_that_the_comment_cannot_hold_stays_as_it_is() {
        for signature in ["\n  IMPORTING\n    a TYPE any ##ADT_PARAMETER_UNTYPED", " IMPORTING a TYPE i b TYPE i"] {
            let adt = format!("FUNCTION z_a{signature}.\nENDFUNCTION.\n");
            assert_eq!(as_file(&part("zfg.fugr.z_a.abap"), &adt).unwrap(), adt);
        }
    }

    #[test]
    fn an_include_with_only_the_template_has_no_file() {
        let macros = part("zcl_a.clas.macros.abap");
        assert_eq!(as_file(&macros, "*\"* use this source file for any macro definitions\n\n"), None);
        assert_eq!(as_file(&macros, "* mine").unwrap(), "* mine\n");
    }
}
