//! What stands before a table's fields.

use super::HEAD;
use crate::abap::files::Context;
use crate::abap::files::bound::flag;
use crate::abap::language;
use crate::abap::table_definition::{Definition, Typing};
use crate::xml::Tree;

pub const LABEL: &str = "EndUserText.label";
const ENHANCEMENT: &str = "AbapCatalog.enhancement.category";
const CATEGORY: &str = "AbapCatalog.tableCategory";
const DELIVERY: &str = "AbapCatalog.deliveryClass";
const MAINTENANCE: &str = "AbapCatalog.dataMaintenance";
const SUFFIX: &str = "AbapCatalog.enhancement.fieldSuffix";
const TEMPORARY: &str = "#GLOBAL_TEMPORARY";
/// By EXCLASS.
const ENHANCEMENTS: [&str; 5] =
    ["#NOT_CLASSIFIED", "#NOT_EXTENSIBLE", "#EXTENSIBLE_CHARACTER", "#EXTENSIBLE_CHARACTER_NUMERIC", "#EXTENSIBLE_ANY"];
const MAINTENANCES: [(&str, &str); 3] = [("#RESTRICTED", ""), ("#ALLOWED", "X"), ("#NOT_ALLOWED", "N")];
/// Each with its field, and that field's digits.
const QUOTAS: [(&str, &str, usize); 4] = [
    ("AbapCatalog.enhancement.quotaMaximumFields", "QUOTA_MAX_FIELDS", 5),
    ("AbapCatalog.enhancement.quotaMaximumBytes", "QUOTA_MAX_BYTES", 7),
    ("AbapCatalog.enhancement.quotaSharePartner", "QUOTA_SHARE_PARTNER", 3),
    ("AbapCatalog.enhancement.quotaShareCustomer", "QUOTA_SHARE_CUSTOMER", 3),
];

pub fn is_structure(values: &Tree) -> bool {
    matches!(values.value("DD02V/TABCLASS"), "INTTAB" | "APPEND")
}

pub fn read(values: &Tree, name: &str) -> Option<Definition> {
    let (head, is_table) = (values.at(HEAD)?, !is_structure(values));
    let base = (head.value("TABCLASS") == "APPEND").then(|| head.value("SQLTAB").into());
    let mut definition = Definition { name: name.into(), is_table, base, ..Definition::default() };
    let annotations = &mut definition.annotations;
    annotations.add_text(LABEL, Some(head.value("DDTEXT").trim_end()).filter(|text| !text.is_empty()).unwrap_or(name));
    annotations.add(ENHANCEMENT, *ENHANCEMENTS.get(head.value("EXCLASS").parse().unwrap_or(0))?);
    annotations.add_text(SUFFIX, head.value("FIELD_SUFFIX"));
    for (annotation, field, _) in QUOTAS {
        head.value(field).parse::<u32>().into_iter().for_each(|number| annotations.add(annotation, number.to_string()));
    }
    if is_table {
        annotations.add(CATEGORY, if head.value("IS_GTT") == "X" { TEMPORARY } else { "#TRANSPARENT" });
        annotations.add(DELIVERY, format!("#{}", head.value("CONTFLAG").chars().next().unwrap_or('A')));
        let maintenance = MAINTENANCES.iter().find(|(_, code)| *code == head.value("MAINFLAG"));
        annotations.add(MAINTENANCE, maintenance.unwrap_or(&MAINTENANCES[0]).0);
    }
    Some(definition)
}

pub fn write(definition: &Definition, values: &mut Tree, context: &Context) {
    let annotations = &definition.annotations;
    let word = |name| annotations.get(name).unwrap_or_default();
    let enhancement = annotations.get(ENHANCEMENT).unwrap_or(word("AbapCatalog.enhancementCategory"));
    let enhancement = ENHANCEMENTS.iter().position(|known| *known == enhancement).filter(|number| *number > 0);
    let class = match (definition.is_table, &definition.base) {
        (_, Some(_)) => "APPEND",
        (true, _) => "TRANSP",
        (false, _) => "INTTAB",
    };
    let has_client = definition.components.first().is_some_and(|first| match &first.typing {
        Typing::BuiltIn(name, _) => name == "CLNT",
        Typing::Named(name) => name == "MANDT",
        Typing::Include(..) => false,
    });
    let head = values.child_after(HEAD, &[]);
    let is_for_clients = definition.is_table && (has_client || head.value("CLIDEP") == "X");
    let delivery = word(DELIVERY).strip_prefix('#').unwrap_or(if definition.is_table { "A" } else { "" });
    let quotas = QUOTAS.map(|(annotation, field, digits)| {
        (field, word(annotation).parse::<u32>().map(|number| format!("{number:0digits$}")).unwrap_or_default())
    });
    let fields = [
        ("TABNAME", definition.name.as_str()),
        ("DDLANGUAGE", language::key(context.language).unwrap_or_default()),
        ("TABCLASS", class),
        ("SQLTAB", definition.base.as_deref().unwrap_or_default()),
        ("CLIDEP", flag(is_for_clients)),
        ("DDTEXT", &annotations.text(LABEL)),
        ("MAINFLAG", MAINTENANCES.iter().find(|(known, _)| *known == word(MAINTENANCE)).map_or("", |(_, code)| code)),
        ("CONTFLAG", delivery),
        ("EXCLASS", &enhancement.map(|number| number.to_string()).unwrap_or_default()),
        ("IS_GTT", flag(word(CATEGORY) == TEMPORARY)),
        ("FIELD_SUFFIX", &annotations.text(SUFFIX)),
    ];
    head.set_fields(
        &fields.into_iter().chain(quotas.iter().map(|(field, text)| (*field, text.as_str()))).collect::<Vec<_>>(),
    );
}
