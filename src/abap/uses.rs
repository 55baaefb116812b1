//! Which global classes, interfaces and function modules a source uses, and what these offer.

use std::collections::HashSet;

use super::lexer::{Statement, Token, TokenKind, lex};

/// Types that `REF TO` and `NEW` can name without being a class.
const BUILT_IN: &str = "ANY C D DATA DECFLOAT16 DECFLOAT34 F I INT8 N OBJECT P STRING T UTCLONG X XSTRING";

/// How a name is used; the more telling uses come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Superclass,
    Interface,
    /// A class or interface, or a dictionary type after `REF TO`: the source does not say.
    Type,
    Function,
    Exception,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Used {
    /// Upper case.
    pub name: String,
    pub role: Role,
}

/// Each name once, custom ones before SAP's, since a reader is less likely to know them.
pub fn used_names(source: &str) -> Vec<Used> {
    let lexed = lex(source);
    let statements = lexed.statements();
    let mut found = named_in_place(&lexed.tokens);
    let interfaces = statements.iter().filter(|s| s.starts_with(&["INTERFACES"]));
    found.extend(interfaces.filter_map(|s| Some((s.get(1)?.text, Role::Interface))));

    let declared = statements.iter().filter_map(declared_name);
    let known = declared.chain(BUILT_IN.split(' '));
    let mut seen: HashSet<_> = known.map(|name| (name.to_uppercase(), false)).collect();
    let mut used: Vec<_> = found
        .into_iter()
        .map(|(name, role)| Used { name: name.to_uppercase(), role })
        .filter(|used| is_global_name(&used.name))
        .collect();
    used.sort_by_key(|used| (!used.name.starts_with(['Z', 'Y', '/']), used.role));
    used.retain(|used| seen.insert((used.name.clone(), used.role == Role::Function)));
    used
}

fn is_global_name(name: &str) -> bool {
    let local = ["LCL_", "LIF_", "LCX_", "LTCL_", "LTC_", "LTD_"];
    !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c))
        && !local.iter().any(|prefix| name.starts_with(prefix))
}

fn named_in_place<'a>(tokens: &[Token<'a>]) -> Vec<(&'a str, Role)> {
    let mut found = Vec::new();
    let mut lists_exceptions = false;
    for (at, token) in tokens.iter().enumerate() {
        let back = |n: usize, word| at.checked_sub(n).is_some_and(|i| tokens[i].is(word));
        let before = |text| tokens.get(at + 1).is_some_and(|next| next.is(text));
        let ends_list = matches!(token.kind, TokenKind::Period | TokenKind::Comma) || token.is("INTO");
        lists_exceptions = (lists_exceptions || back(1, "RAISING") || back(1, "CATCH")) && !ends_list;
        let role = match token.kind {
            TokenKind::Literal if back(2, "CALL") && back(1, "FUNCTION") => Role::Function,
            TokenKind::Word if back(2, "INHERITING") && back(1, "FROM") => Role::Superclass,
            TokenKind::Word if (lists_exceptions || back(1, "TYPE")) && is_exception_name(token.text) => {
                Role::Exception
            }
            TokenKind::Word
                if before("=>")
                    || (back(2, "REF") && back(1, "TO"))
                    || (back(2, "INSTANCE") && back(1, "OF"))
                    || (back(4, "CREATE") && back(3, "OBJECT") && back(1, "TYPE"))
                    || ((back(1, "NEW") || back(1, "CAST")) && before("(")) =>
            {
                Role::Type
            }
            _ => continue,
        };
        found.push((token.text.trim_matches(['\'', '`', ' ']), role));
    }
    found
}

/// SAP enforces `CX_` in a global exception class's name; classic exceptions have none.
pub fn is_exception_name(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name).to_uppercase();
    name.trim_start_matches(['Y', 'Z']).starts_with("CX_") || name.contains("_CX_")
}

fn declared_name<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    let only_loads = (2..4).any(|at| statement.has(at, "LOAD") || statement.has(at, "DEFERRED"));
    let at = if statement.starts_with(&["TYPES", "BEGIN", "OF"]) {
        3
    } else if ["TYPES", "CLASS", "INTERFACE"].iter().any(|word| statement.starts_with(&[word])) {
        1
    } else {
        return None;
    };
    statement.get(at).filter(|_| !only_loads).map(|name| name.text)
}

/// A class's public section, an interface, or a function module's parameters: one
/// declaration a line, without comments.
pub fn public_signature(source: &str) -> Option<String> {
    let lexed = lex(source);
    let statements = lexed.statements();
    let opens = |s: &&Statement| {
        ["CLASS", "INTERFACE", "FUNCTION"].iter().any(|word| s.starts_with(&[word]))
            && declared_name(s).is_some() != s.has(0, "FUNCTION")
    };
    let head = statements.iter().find(opens)?;
    let start = head.range().start;
    let closers = ["PROTECTED", "PRIVATE", "ENDCLASS", "ENDINTERFACE"];
    let closes = |s: &&Statement| s.anchor.start > start && closers.iter().any(|w| s.starts_with(&[w]));
    let end = match head.has(0, "FUNCTION") {
        true => head.range().end,
        false => statements.iter().find(closes).map_or(source.len(), |s| s.anchor.start),
    };
    let inside = |token: &&Token| (start..end).contains(&token.start);
    let mut text = one_per_line(lexed.tokens.iter().filter(inside));
    if head.has(0, "FUNCTION") {
        // Older releases and abapGit keep the parameters in a comment block.
        for comment in lexed.trivia.iter().skip_while(|c| c.start < end).map_while(|c| c.text.strip_prefix("*\"")) {
            if !comment.starts_with("--") {
                text.push_str(&format!("*\"{}\n", comment.trim_end()));
            }
        }
    } else {
        text.push_str(if head.has(0, "CLASS") { "ENDCLASS.\n" } else { "ENDINTERFACE.\n" });
    }
    Some(text)
}

fn one_per_line<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> String {
    let mut text = String::new();
    let mut end = 0;
    for token in tokens {
        let is_mark = matches!(token.kind, TokenKind::Period | TokenKind::Comma);
        if token.start > end && !is_mark && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        text.push_str(token.text);
        if token.kind == TokenKind::Period {
            text.push('\n');
        }
        end = token.range().end;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn used_names_are_global_and_ranked() {
        let source = "CLASS zcl_me DEFINITION INHERITING FROM zcl_base.
            INTERFACES: zif_a, if_b. TYPES: BEGIN OF row, x TYPE REF TO data, END OF row.
            METHODS: m RAISING zcx_a RESUMABLE(cx_b), n IMPORTING acx_c TYPE REF TO row.
            \" zcl_comment=>x( )
            x = NEW /ns/cl( cl_c=>d( 'zcl_text=>x' ) ). y = NEW #( ). zcl_me=>m( ). lcl_x=>y( ).
            CALL FUNCTION 'Z_F'. CALL FUNCTION name. CREATE OBJECT o TYPE zcl_made.
            z = |{ zif_a=>c }|. CATCH cx_d INTO lcx_e.
            DATA exception TYPE STANDARD TABLE OF i. RAISE EXCEPTION TYPE cx_f.";
        let names: Vec<_> = used_names(source).into_iter().map(|u| u.name).collect();
        assert_eq!(names.join(" "), "ZCL_BASE ZIF_A /NS/CL ZCL_MADE Z_F ZCX_A IF_B CL_C CX_B CX_D CX_F");
    }

    #[test]
    fn a_class_signature_is_its_public_section() {
        let source = "CLASS x DEFINITION DEFERRED.\nCLASS zcl DEFINITION\n  PUBLIC .\n PUBLIC SECTION. \" why
            METHODS m\n IMPORTING !a TYPE i\n RETURNING VALUE(r) TYPE i ##NEEDED.
            PRIVATE SECTION. DATA secret. ENDCLASS. CLASS zcl IMPLEMENTATION. ENDCLASS.";
        assert_eq!(
            public_signature(source).unwrap(),
            "CLASS zcl DEFINITION PUBLIC.\nPUBLIC SECTION.\nMETHODS m IMPORTING !a TYPE i RETURNING VALUE(r) TYPE i.\nENDCLASS.\n"
        );
    }

    #[test]
    fn a_function_signature_is_its_parameters_in_either_form() {
        let modern = "FUNCTION z_f\n IMPORTING a TYPE i.\n WRITE a.\nENDFUNCTION.";
        assert_eq!(public_signature(modern).unwrap(), "FUNCTION z_f IMPORTING a TYPE i.\n");
        let classic = "FUNCTION z_f.\n*\"------\n*\"  IMPORTING a\n*\"------\n* body\nENDFUNCTION.";
        assert_eq!(public_signature(classic).unwrap(), "FUNCTION z_f.\n*\"  IMPORTING a\n");
        assert_eq!(public_signature("REPORT z."), None);
    }
}
