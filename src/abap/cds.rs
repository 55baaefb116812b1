//! Reads from a CDS source what it defines and which tables and entities it names.

use std::collections::HashSet;

use super::lexer::line_length;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Definition {
    /// As SAP's dependency graph names it, such as `CDS_VIEW_ENTITY`.
    pub kind: &'static str,
    /// In source order, each pair of name and relation once.
    pub references: Vec<Reference>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    /// Upper case.
    pub name: String,
    /// As SAP's dependency graph names it, such as `FROM` or `INNER_JOIN`.
    pub relation: &'static str,
}

impl Reference {
    /// Whether it only leads to its target, rather than reading from it.
    pub fn is_association(&self) -> bool {
        matches!(self.relation, "ASSOCIATION" | "COMPOSITION" | "REDIRECTION")
    }
}

pub fn scan(source: &str) -> Definition {
    let source = source.to_uppercase();
    let tokens = without_annotations(tokenize(&source));
    let mut seen = HashSet::new();
    let mut references = references(&tokens);
    references.retain(|reference| seen.insert(reference.clone()));
    Definition { kind: kind(&tokens), references }
}

fn tokenize(source: &str) -> Vec<&str> {
    tokens_and_comments(source).into_iter().filter(|token| !is_comment(token)).collect()
}

/// Names with their dots, whole strings and comments, and single other characters.
pub fn tokens_and_comments(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (text, after) = rest.split_at(match rest.strip_prefix("/*") {
            Some(body) => body.find("*/").map_or(rest.len(), |end| end + 4),
            None if is_comment(rest) => line_length(rest),
            None if first == '\'' => string_length(rest),
            None => name_length(rest).max(first.len_utf8()),
        });
        tokens.extend((!first.is_whitespace()).then_some(text));
        rest = after;
    }
    tokens
}

pub fn is_comment(token: &str) -> bool {
    ["/*", "//", "--"].iter().any(|start| token.starts_with(start))
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let ends = byte == b'\n' || (byte == b'\'' && !escaped);
        escaped = byte == b'\\' && !escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 2)
}

fn name_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '/' => text[at + 1..].starts_with(['*', '/']),
        _ => !(c.is_alphanumeric() || "_$#.".contains(c)),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Drops each `@name`, `@name: value` and `@name: { … }`.
fn without_annotations(tokens: Vec<&str>) -> Vec<&str> {
    let mut kept = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        if token != "@" {
            kept.push(token);
            continue;
        }
        tokens.next_if_eq(&"<");
        tokens.next();
        if tokens.next_if_eq(&":").is_some() {
            let mut depth = 0_isize;
            tokens.find(|token| {
                depth += isize::from(matches!(*token, "{" | "["));
                depth -= isize::from(matches!(*token, "}" | "]"));
                depth <= 0
            });
        }
    }
    kept
}

fn kind(tokens: &[&str]) -> &'static str {
    let projects = tokens.windows(3).any(|w| w == ["AS", "PROJECTION", "ON"]);
    let kind = |pair: &[&str]| match pair {
        ["EXTEND", _] => Some("CDS_EXTENSION"),
        ["TABLE", "FUNCTION"] => Some("CDS_TABLE_FUNCTION"),
        ["TABLE", "ENTITY"] => Some("CDS_TABLE_ENTITY"),
        ["ABSTRACT", "ENTITY"] => Some("CDS_ABSTRACT_ENTITY"),
        ["CUSTOM", "ENTITY"] => Some("CDS_CUSTOM_ENTITY"),
        ["HIERARCHY", _] => Some("CDS_HIERARCHY"),
        ["VIEW", _] if projects => Some("CDS_PROJECTION_VIEW"),
        ["VIEW", "ENTITY"] => Some("CDS_VIEW_ENTITY"),
        ["VIEW", _] => Some("CDS_VIEW"),
        _ => None,
    };
    tokens.windows(2).find_map(kind).unwrap_or("CDS_ENTITY")
}

fn references(mut tokens: &[&str]) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut join = None;
    while let [token, after @ ..] = tokens {
        tokens = after;
        let (relation, target) = match (*token, after) {
            // The string functions of that name.
            ("LEFT" | "RIGHT", ["(", ..]) => continue,
            ("LEFT" | "RIGHT" | "CROSS", _) => {
                join = Some(*token);
                continue;
            }
            ("JOIN", _) => (join_relation(join.take()), after),
            ("FROM", _) => ("FROM", after),
            ("PROJECTION", ["ON", target @ ..]) => ("FROM", target),
            ("HIERARCHY", ["(", "SOURCE", target @ ..]) => ("FROM", target),
            ("ASSOCIATION", ["[" | "TO" | "OF", ..]) => ("ASSOCIATION", after),
            ("COMPOSITION", ["[" | "OF", ..]) => ("COMPOSITION", after),
            ("REDIRECTED", ["TO", ..]) => ("REDIRECTION", after),
            ("EXTEND", [_, "ENTITY", target @ ..] | ["VIEW", target @ ..]) => ("EXTENSION", target),
            _ => continue,
        };
        let skipped = target.iter().take_while(|t| precedes_name(t)).count();
        tokens = &target[skipped..];
        // A path such as `view._association` reads from the view.
        if let Some(name) = tokens.first().and_then(|name| name.split('.').next())
            && name.starts_with(|c: char| c.is_alphabetic() || c == '/')
        {
            let name = name.to_owned();
            found.push(Reference { name, relation });
        }
    }
    found
}

fn join_relation(side: Option<&str>) -> &'static str {
    match side {
        Some("LEFT") => "LEFT_OUTER_JOIN",
        Some("RIGHT") => "RIGHT_OUTER_JOIN",
        Some(_) => "CROSS_JOIN",
        None => "INNER_JOIN",
    }
}

/// Brackets and the words of a cardinality.
fn precedes_name(token: &str) -> bool {
    const WORDS: &str = "( [ ] * OF TO EXACT ONE MANY PARENT COMPOSITION CHILD";
    WORDS.split(' ').any(|word| word == token) || token.starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str) -> String {
        let spell = |r: &Reference| format!("{} {}", r.relation, r.name);
        let all: Vec<_> = scan(source).references.iter().map(spell).collect();
        all.join(", ")
    }

    #[test]
    fn joins_and_unions_are_found_with_their_relation() {
        let source = "define view v as select distinct from ( /dmo/a as a join b( p : 1 ) on left( a.x, 2 ) = b.x )
            inner many to one join c on 1 = 1 left outer to one join d on 1 = 1
            right outer join e on 1 = 1 cross join f { a.x } union all select from g._h { x }
            except select from /DMO/A { x }";
        assert_eq!(
            found(source),
            "FROM /DMO/A, INNER_JOIN B, INNER_JOIN C, LEFT_OUTER_JOIN D, RIGHT_OUTER_JOIN E, CROSS_JOIN F, FROM G"
        );
    }

    #[test]
    fn cardinality_words_are_never_names() {
        let source = "define root view entity v as projection on t
            association [0..*] to a as _a on 1 = 1 association to parent b on 1 = 1
            association of exact one to many c on 1 = 1 composition [1 .. 1] of d
            composition of exact one to many e
            { _x : redirected to composition child f, _y : redirected to parent g }";
        assert_eq!(
            found(source),
            "FROM T, ASSOCIATION A, ASSOCIATION B, ASSOCIATION C, COMPOSITION D, COMPOSITION E, REDIRECTION F, REDIRECTION G"
        );
        assert_eq!(scan(source).kind, "CDS_PROJECTION_VIEW");
    }

    #[test]
    fn comments_strings_and_annotations_name_nothing() {
        let source = r"// from a
            @EndUserText.label: 'it\'s from b' @Hierarchy.parentChild: [{ from: 'x', view: { join: y } }]
            define view entity v as select from t/* from c */ -- join d
            { @Semantics.businessDate.from: true x, 'it''s from e' as y, t.from as z }";
        assert_eq!(found(source), "FROM T");
        assert_eq!(scan(source).kind, "CDS_VIEW_ENTITY");
    }

    #[test]
    fn other_definitions_have_their_kind() {
        for (source, kind, references) in [
            ("extend view entity a with { x }", "CDS_EXTENSION", "EXTENSION A"),
            ("extend view a with b { x }", "CDS_EXTENSION", "EXTENSION A"),
            ("define table function f returns { x : i; } implemented by method c=>m", "CDS_TABLE_FUNCTION", ""),
            (
                "define hierarchy h as parent child hierarchy( source a child to parent association _p ) { x }",
                "CDS_HIERARCHY",
                "FROM A",
            ),
            ("define abstract entity e { x : i; }", "CDS_ABSTRACT_ENTITY", ""),
        ] {
            assert_eq!((scan(source).kind, &*found(source)), (kind, references));
        }
    }

    #[test]
    fn any_text_gives_only_names_that_stand_in_it() {
        let pieces: Vec<_> = "from ;join ;association ;to ;t ;ß;@;:;{;];';\\;/*;*/;//;\n;(;.".split(';').collect();
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let source: String = (0..20).map(|_| pieces[random.usize(..pieces.len())]).collect();
            for Reference { name, .. } in scan(&source).references {
                assert!(source.to_uppercase().contains(&name) && name != "TO", "{source:?}");
            }
        }
    }
}
