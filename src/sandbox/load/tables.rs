//! Turns abapGit's XML for a table, a structure or an append into the sources that ADT shows.

use roxmltree::Node;

use crate::abap::kind::Kind;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::json_kinds;
use crate::sandbox::state::Object;
use crate::sandbox::xml::Lookup;

const CATEGORIES: [&str; 5] =
    ["NOT_CLASSIFIED", "NOT_EXTENSIBLE", "EXTENSIBLE_CHARACTER", "EXTENSIBLE_CHARACTER_NUMERIC", "EXTENSIBLE_ANY"];

pub fn indexes<'a>(table: &'a Object, file: Node<'a, '_>) -> impl Iterator<Item = (Object, String)> {
    file.rows("DD12V").map(move |row| {
        let id = row.value("INDEXNAME");
        let name = format!("{}~{id}", table.name);
        let index = Object { description: row.value("DDTEXT").into(), ..table.beside(Kind::TableIndex, &name) };
        let fields = file.rows("DD17V").filter(|field| field.value("INDEXNAME") == id);
        let fields: Vec<_> = fields.map(|field| field.value("FIELDNAME")).collect();
        let source = json_kinds::index(&index, row.value("UNIQUEFLAG") == "X", row.value("DBSTATE") == "O", &fields);
        (index, format!("{source:#}"))
    })
}

pub fn ddl(object: &Object, file: Node) -> Option<String> {
    let (header, name) = (file.first("DD02V")?, object.name.to_lowercase());
    let category = CATEGORIES.get(header.value("EXCLASS").parse().unwrap_or(0)).unwrap_or(&CATEGORIES[0]);
    let opening = match header.value("TABCLASS") {
        "TRANSP" => {
            let class = Some(header.value("CONTFLAG")).filter(|class| !class.is_empty()).unwrap_or("A");
            let maintenance = match header.value("MAINFLAG") {
                "X" => "ALLOWED",
                "N" => "NOT_ALLOWED",
                _ => "RESTRICTED",
            };
            format!(
                "@AbapCatalog.tableCategory : #TRANSPARENT\n@AbapCatalog.deliveryClass : #{class}\n\
                 @AbapCatalog.dataMaintenance : #{maintenance}\ndefine table {name}"
            )
        }
        "APPEND" => format!("extend type {} with {name}", header.value("SQLTAB").to_lowercase()),
        _ => format!("define structure {name}"),
    };
    // Fields that come from an include or a nested structure are listed again, one level down.
    let is_own = |field: &Node| {
        ["ADMINFIELD", "DEPTH"].iter().all(|level| field.value(level).trim_matches('0').is_empty())
            && field.value("FIELDNAME") != ".INCLU--AP"
    };
    let fields: Vec<_> = file.all("DD03P").filter(is_own).collect();
    let width = fields.iter().map(|field| head(*field).len()).max().unwrap_or(0);
    let lines: String = fields.iter().map(|field| member(*field, width, file)).collect();
    let label = literal(&object.description);
    Some(format!(
        "@EndUserText.label : {label}\n@AbapCatalog.enhancement.category : #{category}\n{opening} {{\n\n{lines}\n}}\n"
    ))
}

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
}

fn identifier(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_/".contains(c)) && !name.starts_with(char::is_numeric);
    if is_plain { name.to_lowercase() } else { format!("\"{}\"", name.to_lowercase()) }
}

fn is_include(field: Node) -> bool {
    field.value("FIELDNAME").starts_with('.')
}

/// What stands before the colon. An include without a group name has none.
fn head(field: Node) -> String {
    let key = if field.value("KEYFLAG") == "X" { "key " } else { "" };
    format!("{key}{}", identifier(field.value(if is_include(field) { "GROUPNAME" } else { "FIELDNAME" })))
}

fn member(field: Node, width: usize, file: Node) -> String {
    let name = field.value("FIELDNAME");
    let about = |table| file.rows(table).find(|row| row.value("FIELDNAME") == name);
    let mut line: String = annotations(field, about("DD08V_TABLE"), file).map(|text| format!("  @{text}\n")).collect();
    line += &if is_include(field) && field.value("GROUPNAME").is_empty() {
        format!("  {}{}", head(field), type_of(field))
    } else {
        format!("  {:width$} : {}", head(field), type_of(field))
    };
    line += if field.value("NOTNULL") == "X" { " not null" } else { "" };
    if let Some(key) = about("DD08V_TABLE") {
        let bounds = [key.value("CARD"), key.value("CARDLEFT")].map(cardinality);
        let bounds = if bounds.contains(&"") { String::new() } else { format!("[{}] ", bounds.join(",")) };
        line += &format!("\n    with foreign key {bounds}{}", key.value("CHECKTABLE").to_lowercase());
        line += &conditions(file.rows("DD05M_TABLE"), name, ["CHECKFIELD", "FORTABLE", "FORKEY"]);
    }
    if let Some(help) = about("DD35V_TALE") {
        line += &format!("\n    with value help {}", help.value("SHLPNAME").to_lowercase());
        line += &conditions(file.rows("DD36M"), name, ["SHLPFIELD", "SHTABLE", "SHFIELD"]);
    }
    line + ";\n"
}

fn type_of(field: Node) -> String {
    let (name, element, own) = (field.value("FIELDNAME"), field.value("ROLLNAME"), Datatype::in_file(field));
    let is_reference = field.value("COMPTYPE") == "R";
    let text = match name.strip_prefix(".INCLU-") {
        Some(suffix) => format!("include {} with suffix {suffix}", field.value("PRECFIELD")),
        None if is_include(field) => format!("include {}", field.value("PRECFIELD")),
        None if !element.is_empty() && field.value("REFTYPE") != "B" => element.to_owned(),
        None if is_reference && !Datatype::exists(&own.name) => {
            built_in(&Datatype::in_fields(field, ["ROLLNAME", "LENG", "DECIMALS"]))
        }
        None => built_in(&own),
    };
    format!("{}{}", if is_reference { "reference to " } else { "" }, text.to_lowercase())
}

fn built_in(datatype @ Datatype { name, length, decimals }: &Datatype) -> String {
    match datatype.letter() {
        'P' => format!("abap.{name}({length},{decimals})"),
        _ if Datatype::new(name, 0, 0).length > 0 => format!("abap.{name}"),
        _ => format!("abap.{name}({length})"),
    }
}

fn annotations(field: Node, foreign_key: Option<Node>, file: Node) -> impl Iterator<Item = String> {
    let mut found = Vec::new();
    let mut text = |name: &str, value: &str| {
        found.extend((!value.is_empty()).then(|| format!("{name} : {}", literal(value))));
    };
    if field.value("ROLLNAME").is_empty() && !is_include(field) {
        text("EndUserText.label", field.value("DDTEXT"));
    }
    let unit = field.value("REFFIELD");
    if !unit.is_empty() {
        // The file does not give the type behind a data element, so the names have to tell.
        let target = file.all("DD03P").find(|other| other.value("FIELDNAME") == unit);
        let clues = [field.value("DATATYPE"), unit, target.map_or("", |target| target.value("ROLLNAME"))].concat();
        let is_amount = ["CUR", "WAER", "CUKY"].iter().any(|clue| clues.contains(clue));
        let name = if is_amount { "Semantics.amount.currencyCode" } else { "Semantics.quantity.unitOfMeasure" };
        text(name, &format!("{}.{unit}", field.value("REFTABLE")).to_lowercase());
    }
    if let Some(key) = foreign_key {
        text("AbapCatalog.foreignKey.label", key.value("DDTEXT"));
        text("AbapCatalog.foreignKey.messageClass", key.value("ARBGB"));
        text("AbapCatalog.foreignKey.messageNumber", key.value("MSGNR"));
        let types = [("KEY", "KEY"), ("REF", "NON_KEY"), ("TEXT", "TEXT_KEY")];
        let key_type = types.iter().find(|(code, _)| *code == key.value("FRKART"));
        found.extend(key_type.map(|(_, word)| format!("AbapCatalog.foreignKey.keyType : #{word}")));
        found.push(format!("AbapCatalog.foreignKey.screenCheck : {}", key.value("CHECKFLAG").is_empty()));
    }
    found.extend((field.value("LANGUFLAG") == "X").then(|| "AbapCatalog.textLanguage".into()));
    found.into_iter()
}

fn cardinality(code: &str) -> &'static str {
    match code {
        "1" => "1",
        "C" => "0..1",
        "N" => "1..*",
        "CN" => "0..*",
        _ => "",
    }
}

/// The `where` of a field's foreign key or value help. A generic pairing has no condition.
fn conditions<'a, 'i: 'a>(
    rows: impl Iterator<Item = Node<'a, 'i>>,
    field: &str,
    [left, table, right]: [&str; 3],
) -> String {
    let pairs = rows.filter(|row| row.value("FIELDNAME") == field).filter_map(|row| {
        let value = match (row.value(table), row.value(right)) {
            (constant, _) if constant.starts_with('\'') => constant.to_owned(),
            ("" | "*", _) | (_, "") => return None,
            (table, field) => format!("{table}.{field}").to_lowercase(),
        };
        Some(format!("{} = {value}", identifier(row.value(left))))
    });
    let openings = std::iter::once("      where").chain(std::iter::repeat("        and"));
    openings.zip(pairs).map(|(opening, pair)| format!("\n{opening} {pair}")).collect()
}
