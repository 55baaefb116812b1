//! The definition of a table or structure. SAP keeps no text of it, but generates one from the dictionary.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{NoExpand, Regex};

use super::{Canonical, DataRisk, Format, with_single_blanks};
use crate::abap::cds::{is_comment, tokens_and_comments};
use crate::abap::datatype::Datatype;
use crate::abap::table_definition::{self, Typing};
use crate::error::Result;
use crate::xml::Tree;

/// What SAP adds to a definition that does not say otherwise.
const DEFAULT_ANNOTATIONS: [(&str, &str); 8] = [
    ("abapcatalog.enhancement.category", "#not_extensible"),
    ("abapcatalog.enhancement.category", "#not_classified"),
    (CATEGORY, "#transparent"),
    ("abapcatalog.deliveryclass", "#a"),
    ("abapcatalog.datamaintenance", "#restricted"),
    ("abapcatalog.decfloat.outputstyle", "#normal"),
    ("abapcatalog.foreignkey.screencheck", "true"),
    ("abapcatalog.foreignkey.screencheck", "false"),
];
/// Words that mean the same as another. Whether a reference is to a currency or a unit follows from the field's type.
const SYNONYMS: [(&str, &str); 6] = [
    ("abapcatalog.enhancementcategory", "abapcatalog.enhancement.category"),
    ("#limited", "#restricted"),
    ("semantics.quantity.unitofmeasure", "semantics.amount.currencycode"),
    ("abap.utcl", "abap.utclong"),
    ("abap.d16n", "abap.decfloat16"),
    ("abap.d34n", "abap.decfloat34"),
];
/// What a release spells in one of two ways: the newer and the older one.
const DIALECTS: [(&str, &str); 3] = [
    (ENHANCEMENT_CATEGORY, "@AbapCatalog.enhancementCategory"),
    ("#RESTRICTED", "#LIMITED"),
    ("define structure", "define type"),
];
const ENHANCEMENT_CATEGORY: &str = "@AbapCatalog.enhancement.category";
const CATEGORY: &str = "abapcatalog.tablecategory";
const LABEL: &str = "endusertext.label";
/// The fields of SAP's new tables and structures.
const TEMPLATE_FIELDS: [&str; 2] = ["key client : abap.clnt", "component_to_be_changed : abap.string ( 0 )"];

pub struct Table;

impl Format for Table {
    /// In the dialect of SAP's own text, and with its enhancement category, without which SAP saves nothing.
    fn encode(&self, new: &Canonical, current: &str) -> Result<String> {
        let (head, fields) = new.split_at(new.rfind('{').unwrap_or(0));
        let mut head = head.to_owned();
        for (newer, older) in DIALECTS {
            match (current.contains(newer), current.contains(older)) {
                (true, false) => head = head.replace(older, newer),
                (false, true) => head = head.replace(newer, older),
                _ => {}
            }
        }
        let is_category = |line: &&str| [ENHANCEMENT_CATEGORY, DIALECTS[0].1].iter().any(|name| line.starts_with(name));
        let has_own = Definition::parse(new).annotations.contains_key(&(0, ENHANCEMENT_CATEGORY[1..].to_lowercase()));
        let category = current.lines().find(is_category).filter(|_| !has_own).map(|line| format!("{line}\n"));
        Ok(format!("{}{head}{fields}", category.unwrap_or_default()))
    }

    /// A plain structure refuses the text of an append.
    fn add_to_creation(&self, text: &str, root: &mut Tree) {
        if let Some(base) = self.prerequisite(text) {
            let mut property = Tree::leaf("adtcore:adtProperty", base);
            property.set_attribute("adtcore:key", true, "base_structure");
            root.children.insert(0, Tree::with_children("adtcore:adtTemplate", vec![property]));
        }
    }

    fn built_from(&self, text: &str) -> Vec<String> {
        let definition = table_definition::Definition::parse(text).unwrap_or_default();
        let own = definition.components.into_iter().filter(|component| !component.is_reference);
        let types = own.filter_map(|component| match component.typing {
            Typing::Named(name) | Typing::Include(name, _) => Some(name),
            Typing::BuiltIn(..) => None,
        });
        types.chain(definition.base).collect()
    }

    /// The base of an append.
    fn prerequisite(&self, text: &str) -> Option<String> {
        match &Definition::parse(text).head[..] {
            [extend, base, ..] if extend == "extend" => Some(base.to_uppercase()),
            _ => None,
        }
    }

    fn same(&self, known: &str, found: &str) -> bool {
        let (known, found) = (Definition::parse(known), Definition::parse(found));
        let is_added_by_sap = |(name, value): &(&(usize, String), &String)| {
            !known.annotations.contains_key(name) && DEFAULT_ANNOTATIONS.contains(&(&name.1, value))
        };
        known.head == found.head
            && known.members == found.members
            && known.annotations.iter().eq(found.annotations.iter().filter(|annotation| !is_added_by_sap(annotation)))
            && found.comments.iter().all(|comment| known.comments.contains(comment))
    }

    fn is_template(&self, text: &str, _names: &[&str]) -> bool {
        let Definition { members, annotations, comments, .. } = Definition::parse(text);
        members.iter().all(|member| TEMPLATE_FIELDS.contains(&member.join(" ").as_str()))
            && annotations
                .iter()
                .all(|((_, name), value)| name == LABEL || DEFAULT_ANNOTATIONS.contains(&(name, value)))
            && comments.is_empty()
    }

    fn is_rewritten_by_sap(&self) -> bool {
        true
    }

    fn with_description(&self, text: &str, description: &str) -> Option<String> {
        static OWN_LABEL: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r"(?im)^@EndUserText\.label\s*:\s*'(?:[^'\n]|'')*'").ok());
        let label = format!("@EndUserText.label : '{}'", description.replace('\'', "''"));
        let (head, fields) = text.split_at(text.rfind('{').unwrap_or(text.len()));
        Some(match OWN_LABEL.as_ref().filter(|pattern| pattern.is_match(head)) {
            Some(pattern) => format!("{}{fields}", pattern.replace(head, NoExpand(&label))),
            None => format!("{label}\n{text}"),
        })
    }

    fn data_risks(&self, old: &str, new: &str) -> Vec<DataRisk> {
        let (old, new) = (Definition::parse(old), Definition::parse(new));
        let category =
            |it: &Definition| it.annotations.get(&(0, CATEGORY.into())).map_or("#transparent".into(), String::clone);
        let new_category = (category(&old) != category(&new)).then(|| DataRisk::Rows("its category changes".into()));
        let [old, new] = [&old, &new].map(|definition| definition.fields().collect::<Vec<_>>());
        let risk = |field: &Field| {
            let successor = new.iter().find(|other| other.name == field.name && other.is_include == field.is_include);
            match (successor.is_some_and(|successor| successor.can_hold(field)), field.is_include) {
                (true, _) => None,
                (false, true) => Some(DataRisk::Rows(format!("the include {} is removed", field.name.to_uppercase()))),
                (false, false) => Some(DataRisk::Column(field.name.to_uppercase())),
            }
        };
        let key = |fields: &[Field]| -> Vec<String> {
            fields.iter().filter(|field| field.is_key).map(|field| field.name.to_owned()).collect()
        };
        let new_key = (key(&old) != key(&new)).then(|| DataRisk::Rows("the key changes".into()));
        old.iter().filter_map(risk).chain(new_key).chain(new_category).collect()
    }
}

/// Words are in lower case.
#[derive(Default)]
struct Definition {
    head: Vec<String>,
    /// Each up to its semicolon, and a key without `not null`, which SAP adds by itself.
    members: Vec<Vec<String>>,
    /// By the number of the member that they precede, from 1, and by name.
    annotations: BTreeMap<(usize, String), String>,
    comments: Vec<String>,
}

struct Field<'a> {
    name: &'a str,
    is_key: bool,
    is_include: bool,
    /// The words after the colon.
    typing: &'a [String],
}

impl Definition {
    fn parse(text: &str) -> Self {
        let (comments, code): (Vec<_>, Vec<_>) = tokens_and_comments(text).into_iter().partition(|it| is_comment(it));
        let mut definition =
            Self { comments: comments.into_iter().map(with_single_blanks).collect(), ..Self::default() };
        let lower = |token: &str| {
            let word = if token.starts_with('\'') { token.into() } else { token.to_lowercase() };
            SYNONYMS.iter().find(|(other, _)| *other == word).map_or(word, |(_, usual)| (*usual).into())
        };
        let is_in_key =
            |members: &[Vec<String>]| members.last().and_then(|words| words.first()).is_some_and(|word| word == "key");
        let mut words = code.into_iter().map(lower).peekable();
        while let Some(word) = words.next() {
            match word.as_str() {
                "@" => {
                    let name = words.next().unwrap_or_default();
                    let mut value = words.next_if_eq(":").and_then(|_| words.next()).unwrap_or_default();
                    // A doubled quote reads as two strings.
                    value.extend(std::iter::from_fn(|| words.next_if(|next| next.starts_with('\''))));
                    definition.annotations.insert((definition.members.len(), name), value);
                }
                "{" | ";" => definition.members.push(Vec::new()),
                "not" if is_in_key(&definition.members) && words.next_if_eq("null").is_some() => {}
                "}" => {}
                _ => definition.members.last_mut().unwrap_or(&mut definition.head).push(word),
            }
        }
        definition.members.retain(|member| !member.is_empty());
        // Release 7.50 says `type` for both a table and a structure.
        definition.head.retain(|word| !["table", "structure", "type"].contains(&word.as_str()));
        definition
    }

    fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.members.iter().filter_map(|member| {
            let is_key = member.first()? == "key" && member.get(1)? != ":";
            match &member[usize::from(is_key)..] {
                [include, name, typing @ ..]
                | [_, _, include, name, typing @ ..]
                // A group's name in quotes, such as "%admin".
                | [_, _, _, _, _, include, name, typing @ ..]
                    if include == "include" && name != ":" =>
                {
                    Some(Field { name, is_key, is_include: true, typing })
                }
                [name, _, typing @ ..] => Some(Field { name, is_key, is_include: false, typing }),
                _ => None,
            }
        })
    }
}

impl Field<'_> {
    /// A data element's length is not in the text, so only the same one is sure to do.
    fn can_hold(&self, old: &Field) -> bool {
        match self.datatype().zip(old.datatype()) {
            Some((new, old)) => new.can_hold(&old),
            None if self.is_include => self.suffix() == old.suffix(),
            None => self.typing.first() == old.typing.first(),
        }
    }

    fn suffix(&self) -> Option<&String> {
        self.typing.iter().skip_while(|word| *word != "suffix").nth(1)
    }

    fn datatype(&self) -> Option<Datatype> {
        let (name, rest) = self.typing.split_first()?;
        let size = rest.strip_prefix(&["(".to_owned()]).unwrap_or_default().iter().take_while(|word| *word != ")");
        let mut numbers = size.filter_map(|word| word.parse().ok());
        Some(Datatype::new(name.strip_prefix("abap.")?, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: &str = "@EndUserText.label : 'It''s'\ndefine table zt {\n  key id : abap.numc(8);\n  // why\n  \
                         name : abap.char(20);\n  price : abap.dec(9,2);\n  status : zstatus;\n  data : abap.rawstring(0);\n  include zadmin;\n}";

    #[test]
    fn what_sap_generates_is_the_same_and_an_edit_is_not() {
        let generated = TABLE.replace("(8);", "(8) NOT NULL;").replace("// why", "").replace("zt", "ZT");
        let generated = format!("@AbapCatalog.tableCategory : #TRANSPARENT\n{generated}");
        assert!(Table.same(TABLE, &generated));
        for (old, new) in [
            ("(20)", "(21)"),
            ("It''s", "It''d"),
            ("name", "// theirs\nname"),
            ("key id", "id"),
            ("(20);", "(20) not null;"),
            ("define", "@AbapCatalog.deliveryClass : #C\ndefine"),
        ] {
            assert!(!Table.same(TABLE, &generated.replace(old, new)), "{new}");
        }
        assert!(!Table.same(&generated, &generated.replace("TRANSPARENT", "GLOBAL_TEMPORARY")));
    }

    #[test]
    fn removing_narrowing_and_a_new_key_put_data_at_risk() {
        let column = |name: &str| vec![DataRisk::Column(name.into())];
        let rows = |phrase: &str| vec![DataRisk::Rows(phrase.into())];
        for (old, new, risks) in [
            ("char(20)", "char(30)", vec![]),
            ("char(20)", "string(0)", vec![]),
            ("dec(9,2)", "dec(12,3)", vec![]),
            ("}", "more : abap.int4; }", vec![]),
            ("zstatus", "ZSTATUS not null", vec![]),
            ("char(20)", "char(10)", column("NAME")),
            ("char(20)", "numc(20)", column("NAME")),
            ("name :", "title :", column("NAME")),
            ("dec(9,2)", "dec(9,3)", column("PRICE")),
            ("zstatus", "zother", column("STATUS")),
            ("include zadmin;", "", rows("the include ZADMIN is removed")),
            ("define", "@AbapCatalog.tableCategory : #GLOBAL_TEMPORARY\ndefine", rows("its category changes")),
            ("rawstring(0)", "rawstring(256)", column("DATA")),
            ("  name", "  key name", rows("the key changes")),
        ] {
            assert_eq!(Table.data_risks(TABLE, &TABLE.replace(old, new)), risks, "{new}");
        }
    }

    #[test]
    fn the_description_is_the_label_and_stays_text() {
        assert_eq!(Table.with_description(TABLE, "a'$0").unwrap(), TABLE.replace("It''s", "a''$0"));
        let unlabelled = TABLE.split_once('\n').unwrap().1;
        assert_eq!(Table.with_description(unlabelled, "It's").unwrap(), TABLE);
    }

    #[test]
    fn a_field_of_someones_own_ends_a_template() {
        assert!(Table.is_template("define table zt {\n  key client : abap.clnt not null;\n}", &[]));
        assert!(!Table.is_template(TABLE, &[]));
    }
}
