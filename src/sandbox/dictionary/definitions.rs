//! The rows of domains, data elements, table types, lock objects and table settings.

use super::rows::{Rows, code, flag, numbered, type_code};
use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;
use crate::sandbox::xml_kinds::Element;

pub const ACCESS_MODES: &str = "standard:T sorted:S hashed:H index:I notSpecified:A";
pub const KEY_KINDS: &str = "nonUnique:N unique:U notSpecified:G";
pub const KEY_DEFINITIONS: &str = "standard:D keyComponents:K rowType:T empty:E notSpecified:G";

pub fn add(rows: &Rows, kind: Kind, content: &Element) -> Outcome<()> {
    match kind {
        Kind::Domain => domain(rows, content),
        Kind::DataElement => data_element(rows, content),
        Kind::TableType => table_type(rows, content),
        Kind::LockObject => lock_object(rows, content),
        _ => settings(rows, content),
    }
}

/// The values for a list of columns with their elements, such as `LENG=doma:length`. A `?` marks a flag.
fn values<'a>(content: &'a Element, columns: &'static str) -> Vec<(&'a str, &'a str)> {
    let value = |(column, element): (&'static str, &str)| match element.strip_suffix('?') {
        Some(element) => (column, flag(content.value(element) == "true")),
        None if column == "DATATYPE" => (column, type_code(content.value(element))),
        None => (column, content.value(element)),
    };
    columns.split_whitespace().filter_map(|pair| pair.split_once('=')).map(value).collect()
}

fn domain(rows: &Rows, content: &Element) -> Outcome<()> {
    let mut head = values(
        content,
        "DATATYPE=doma:datatype LENG=doma:length DECIMALS=doma:decimals OUTPUTSTYLE=doma:style \
         CONVEXIT=doma:conversionExit SIGNFLAG=doma:signExists? LOWERCASE=doma:lowercase? AMPMFORMAT=doma:ampmFormat?",
    );
    head.extend(content.all("doma:outputInformation").iter().map(|part| ("OUTPUTLEN", part.value("doma:length"))));
    head.extend(content.all("doma:valueTableRef").iter().map(|table| ("ENTITYTAB", table.attribute("adtcore:name"))));
    rows.add("DD01L", &head)?;
    rows.add("DD01T", &[])?;
    for value in content.all("doma:fixValue") {
        let value = values(value, "VALPOS=doma:position DOMVALUE_L=doma:low DOMVALUE_H=doma:high DDTEXT=doma:text");
        rows.add("DD07L", &value)?;
        rows.add("DD07T", &value)?;
    }
    Ok(())
}

/// The letter for what a reference points to, and its name. `None` for a type that is no reference.
fn reference<'a>(type_kind: &str, name: &'a str, built_in: &'a str) -> Option<(&'static str, &'a str)> {
    match (type_kind.strip_prefix("refTo")?, name) {
        (_, "DATA") => Some(("D", name)),
        ("PredefinedAbapType", "") => Some(("B", type_code(built_in))),
        ("PredefinedAbapType", _) => Some(("B", name)),
        ("DictionaryType", _) => Some(("E", name)),
        _ => Some(("C", name)),
    }
}

fn data_element(rows: &Rows, content: &Element) -> Outcome<()> {
    let (type_kind, name) = (content.value("dtel:typeKind"), content.value("dtel:typeName"));
    let mut row = match reference(type_kind, name, content.value("dtel:dataType")) {
        Some((letter, name)) => vec![("REFKIND", "R"), ("REFTYPE", letter), ("DOMNAME", name), ("DATATYPE", "REF")],
        None if type_kind == "domain" => vec![("REFKIND", "D"), ("DOMNAME", name)],
        None => Vec::new(),
    };
    row.extend(values(
        content,
        "DATATYPE=dtel:dataType LENG=dtel:dataTypeLength DECIMALS=dtel:dataTypeDecimals \
         SCRTEXT_S=dtel:shortFieldLabel SCRLEN1=dtel:shortFieldLength SCRTEXT_M=dtel:mediumFieldLabel \
         SCRLEN2=dtel:mediumFieldLength SCRTEXT_L=dtel:longFieldLabel SCRLEN3=dtel:longFieldLength \
         REPTEXT=dtel:headingFieldLabel HEADLEN=dtel:headingFieldLength SHLPNAME=dtel:searchHelp \
         SHLPFIELD=dtel:searchHelpParameter MEMORYID=dtel:setGetParameter DEFFDNAME=dtel:defaultComponentName \
         NOHISTORY=dtel:deactivateInputHistory? LOGFLAG=dtel:changeDocument? LTRFLDDIS=dtel:leftToRightDirection? \
         BIDICTRLC=dtel:deactivateBIDIFiltering?",
    ));
    rows.add("DD04L", &row)?;
    rows.add("DD04T", &row)
}

fn table_type(rows: &Rows, content: &Element) -> Outcome<()> {
    let [type_kind, name, built_in] = ["ttyp:typeKind", "ttyp:typeName", "ttyp:dataType"].map(|it| content.value(it));
    let mut head = match reference(type_kind, name, built_in) {
        Some((letter, name)) => vec![("ROWKIND", "R"), ("REFTYPE", letter), ("ROWTYPE", name), ("DATATYPE", "REF")],
        None if type_kind.starts_with("range") => {
            let row = [("ROWKIND", "S"), ("DATATYPE", "STRU"), ("LENG", ""), ("DECIMALS", "")];
            [&row[..], &[("TTYPKIND", "R"), ("RANGE_CTYP", name), ("ROWTYPE", content.value("ttyp:rangeType"))]]
                .concat()
        }
        None if type_kind == "dictionaryType" => {
            let letter = Some(code(built_in, "STRU:S TTYP:L")).filter(|letter| !letter.is_empty());
            vec![("ROWKIND", letter.unwrap_or("E")), ("ROWTYPE", name)]
        }
        None => Vec::new(),
    };
    let columns = "DATATYPE=ttyp:dataType LENG=ttyp:length DECIMALS=ttyp:decimals OCCURS=ttyp:initialRowCount \
                   ALIAS=ttyp:alias";
    head.extend(values(content, columns));
    head.extend([
        ("ACCESSMODE", code(content.value("ttyp:accessType"), ACCESS_MODES)),
        ("KEYDEF", code(content.value("ttyp:definition"), KEY_DEFINITIONS)),
        ("KEYKIND", code(content.value("ttyp:kind"), KEY_KINDS)),
    ]);
    rows.add("DD40L", &head)?;
    rows.add("DD40T", &[])?;
    for key in content.all("ttyp:secondaryKey") {
        let access = key.attribute("ttyp:access");
        let row = [
            ("SECKEYNAME", key.attribute("ttyp:identifier")),
            ("SECKEYUNIQUE", flag(access.starts_with("unique"))),
            ("ACCESSMODE", if access.ends_with("Hashed") { "H" } else { "S" }),
            ("KIND", code(key.attribute("ttyp:definition"), KEY_DEFINITIONS)),
            ("KEYDESCRIPTION", key.attribute("ttyp:description")),
        ];
        rows.add("DD43L", &row)?;
        rows.add("DD43T", &row)?;
    }
    for key in [content.all("ttyp:primaryKey"), content.all("ttyp:secondaryKey")].concat() {
        for (position, field) in numbered(key.all("ttyp:component")) {
            let (key, field) = (key.attribute("ttyp:identifier"), field.attribute("ttyp:name"));
            rows.add("DD42S", &[("SECKEYNAME", key), ("KEYFDPOS", &position), ("KEYFIELD", field)])?;
        }
    }
    Ok(())
}

fn lock_object(rows: &Rows, content: &Element) -> Outcome<()> {
    let head = values(content, "ROOTTAB=enqu:tableName RFCENABLE=enqu:allowRFC?");
    rows.add("DD25L", &[head, vec![("AGGTYPE", "E")]].concat())?;
    rows.add("DD25T", &[])?;
    let tables = [content.all("enqu:primaryTable"), content.all("enqu:secondaryTable")].concat();
    for (position, table) in numbered(&tables) {
        rows.add("DD26S", &[("TABPOS", &position), ("TABNAME", table.value("enqu:tableName"))])?;
    }
    // A table's mode is a field named `*`.
    let modes = tables.iter().map(|table| {
        [values(table, "TABNAME=enqu:tableName ENQMODE=enqu:lockMode"), vec![("FIELDNAME", "*")]].concat()
    });
    let wanted = content.all("enqu:lockParameter").into_iter().filter(|it| it.value("enqu:parameterWanted") == "true");
    let columns = "VIEWFIELD=enqu:parameterName TABNAME=enqu:tableName FIELDNAME=enqu:fieldName \
                   KEYFLAG=enqu:parameterWanted?";
    numbered(wanted.map(|parameter| values(parameter, columns)).chain(modes))
        .try_for_each(|(position, field)| rows.add("DD27S", &[vec![("OBJPOS", position.as_str())], field].concat()))
}

fn settings(rows: &Rows, content: &Element) -> Outcome<()> {
    let mut row = values(
        content,
        "TABART=ts:dataClassCategory TABKAT=ts:sizeCategory BUFALLOW=ts:allowed PUFFERUNG=ts:type \
         SCHFELDANZ=ts:areaKeyFields ROWORCOLST=ts:storageType PROTOKOLL=ts:loggingEnabled?",
    );
    row.extend(content.all("ts:translation").iter().map(|it| ("UEBERSETZ", it.attribute("ts:value"))));
    rows.add("DD09L", &row)
}
