//! Where a table's DDL, a CDS source or the JSON of a kind without source names another object.

use std::ops::Range;

use super::{Remark, in_text};
use crate::abap::cds;
use crate::abap::kind::{Content, Kind};

/// The JSON fields that hold an object's name. `name` does so only inside one of [`TABLE_FIELDS`].
const NAMING_FIELDS: [&str; 5] = ["typeName", "rangeType", "table", "implementingClass", "className"];
const TABLE_FIELDS: [&str; 3] = ["valueTable", "primaryTable", "secondaryTables"];

/// The places, in order, at which a text of the kind `user` means the object `name` of the kind `used`.
/// A field or an alias of that name is not among them.
pub fn in_definition(text: &str, user: Kind, used: Kind, name: &str) -> Vec<Range<usize>> {
    match user.spec().content {
        Content::Xml | Content::Json => in_json(text, name),
        Content::Cds | Content::Dictionary if used != Kind::Domain => in_source(text, user, used, name),
        _ => Vec::new(),
    }
}

/// Each token with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    cds::tokens_and_comments(text).into_iter().map(move |token| {
        let start = end + text[end..].find(token).unwrap_or_default();
        end = start + token.len();
        (start, token)
    })
}

fn in_source(text: &str, user: Kind, used: Kind, name: &str) -> Vec<Range<usize>> {
    let code: Vec<_> = tokens(text).filter(|(_, token)| !cds::is_comment(token)).collect();
    let is_in_table = user.spec().content == Content::Dictionary;
    let has_fields = matches!(used, Kind::Table | Kind::Structure);
    let place = |at: usize| {
        let (start, token) = code[at];
        let is_among = |at: Option<usize>, words: &str| {
            let token = at.and_then(|at| code.get(at));
            token.is_some_and(|(_, token)| words.split(' ').any(|word| token.eq_ignore_ascii_case(word)))
        };
        let (follows, precedes) = (|words| is_among(at.checked_sub(1), words), |words| is_among(Some(at + 1), words));
        // A table names the field that holds a currency or unit in a literal: 'ztab.waers'.
        let quote = usize::from(is_in_table && token.starts_with('\''));
        let (first, field) = token[quote..].split_once('.').map_or((token, false), |(first, _)| (first, true));
        let is_meant = match used {
            _ if field => has_fields,
            _ if is_in_table && has_fields => !precedes(": ="),
            _ if is_in_table => follows(": to of"),
            Kind::DataElement => follows(": type") || (follows("as") && precedes(") preserving")),
            _ if has_fields && follows("(") => is_among(at.checked_sub(2), "from join ("),
            _ if has_fields => follows("from join to one many parent of on table for parameter : ]"),
            _ => follows("class method"),
        };
        (is_meant && first.eq_ignore_ascii_case(name)).then(|| start + quote..start + quote + name.len())
    };
    (0..code.len()).filter_map(place).collect()
}

/// Whether a CDS source names a table in a way that [`in_definition`] does not know, and that is no new alias.
pub fn has_unexplained(text: &str, name: &str, explained: &[Range<usize>]) -> bool {
    let code: Vec<_> = tokens(text).filter(|(_, token)| !cds::is_comment(token)).collect();
    code.windows(2).any(|pair| {
        let [(_, previous), (start, token)] = pair else { return false };
        token.eq_ignore_ascii_case(name)
            && !previous.eq_ignore_ascii_case("as")
            && !explained.iter().any(|place| place.start == *start)
    })
}

/// A canonical JSON text has one field to a line.
fn in_json(text: &str, name: &str) -> Vec<Range<usize>> {
    let (mut places, mut end, mut outermost) = (Vec::new(), 0, "");
    for line in text.split_inclusive('\n') {
        end += line.len();
        let Some((field, value)) = line.split_once(": ") else { continue };
        let is_outermost = field.starts_with("  \"");
        let field = field.trim().trim_matches('"');
        if is_outermost {
            outermost = field;
        }
        let names_object = NAMING_FIELDS.contains(&field) || (field == "name" && TABLE_FIELDS.contains(&outermost));
        let quoted = value.trim_end().trim_end_matches(',').strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        if names_object && quoted.is_some_and(|value| value.eq_ignore_ascii_case(name)) {
            let start = end - value.len() + 1;
            places.push(start..start + name.len());
        }
    }
    places
}

/// The comments and literals of a CDS source that hold the name.
pub fn remarks_in_definition(text: &str, name: &str) -> Vec<Remark> {
    let texts = tokens(text).filter(|(_, token)| cds::is_comment(token) || token.starts_with('\''));
    let (mut counted, mut line) = (0, 1);
    let remarks = texts.flat_map(|(start, token)| {
        line += text[counted..start].matches('\n').count();
        counted = start;
        in_text(token, line, cds::is_comment(token), name)
    });
    remarks.collect()
}
