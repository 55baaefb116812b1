//! The names in CDS views and dictionary objects.

use serde_json::Value;

use super::{HiddenBy, Names, Role};
use crate::abap::cds;
use crate::abap::table_definition::{Definition, Typing};

pub fn read_view(names: &mut Names, text: &str) {
    for reference in cds::scan(text).references {
        add(names, text, &reference.name, Role::Table);
    }
    let tokens: Vec<_> = cds::tokens_and_comments(text).into_iter().filter(|token| !cds::is_comment(token)).collect();
    for words in tokens.windows(3) {
        let ends_cast = words[2] == ")" || words[2].eq_ignore_ascii_case("PRESERVING");
        if words[0].eq_ignore_ascii_case("AS") && ends_cast {
            add(names, text, words[1], Role::Type);
        }
    }
}

pub fn read_table(names: &mut Names, text: &str) {
    let Some(definition) = Definition::parse(text) else { return };
    definition.base.iter().for_each(|base| add(names, text, base, Role::Type));
    for component in &definition.components {
        match &component.typing {
            Typing::Named(name) if component.is_reference => add(names, text, name, Role::Referenced),
            Typing::Named(name) | Typing::Include(name, _) => add(names, text, name, Role::Type),
            Typing::BuiltIn(..) => {}
        }
        component.foreign_key.iter().for_each(|(link, _)| add(names, text, &link.target, Role::Table));
        component.value_help.iter().for_each(|link| add(names, text, &link.target, Role::SearchHelp));
    }
}

/// A data element, domain, table type or lock object.
pub fn read_json(names: &mut Names, text: &str) {
    let Ok(json) = serde_json::from_str::<Value>(text) else { return };
    let typed = |part: &'static str| match json[part]["category"].as_str().unwrap_or_default() {
        "domain" => Some((&json[part]["typeName"], Role::Domain)),
        category if category.to_lowercase().contains("predefined") => None,
        category if category.starts_with("ref") => Some((&json[part]["typeName"], Role::Referenced)),
        _ => Some((&json[part]["typeName"], Role::Type)),
    };
    let secondary = json["secondaryTables"].as_array().into_iter().flatten();
    let tables = [&json["valueTable"], &json["primaryTable"]].into_iter().chain(secondary);
    let others = [
        (&json["rowType"]["rangeType"], Role::Type),
        (&json["additionalProperties"]["searchHelp"]["name"], Role::SearchHelp),
    ];
    let all = ["dataTypeInformation", "rowType"].into_iter().filter_map(typed).chain(others);
    for (name, role) in all.chain(tables.map(|table| (&table["name"], Role::Table))) {
        name.as_str().into_iter().for_each(|name| names.mention(name, role, HiddenBy::Nothing, None));
    }
    names.mentions.retain(|mention| !["DATA", "OBJECT", "ANY"].contains(&mention.name.as_str()));
}

/// With the first line that has the name as a whole word, after that of its last mention.
fn add(names: &mut Names, text: &str, name: &str, role: Role) {
    let last = names.mentions.iter().rfind(|it| it.name.eq_ignore_ascii_case(name)).and_then(|it| it.line);
    let has_name = |line: &str| cds::tokens_and_comments(line).iter().any(|word| word.eq_ignore_ascii_case(name));
    let line = (1..).zip(text.lines()).skip(last.unwrap_or(0)).find(|(_, line)| has_name(line));
    if !(role == Role::Referenced && ["DATA", "OBJECT"].contains(&name)) {
        names.mention(name, role, HiddenBy::Nothing, line.map(|(number, _)| number).or(last));
    }
}
