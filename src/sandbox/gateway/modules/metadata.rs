//! The modules that describe the system, an interface and a type.

use serde_json::{Value, json};

use super::{ModuleResult, RfcSession, raise, raise_message, text, unavailable};
use crate::sandbox::constants::SYSTEM_ID;
use crate::sandbox::gateway::shape::Shape;
use crate::sandbox::gateway::{HOST, INSTANCE, catalogue};

pub fn system_info(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    variables["RFCSI_EXPORT"] = json!({
        "RFCPROTO": "011", "RFCCHARTYP": "4103", "RFCINTTYP": "LIT", "RFCFLOTYP": "IE3", "RFCDEST": INSTANCE,
        "RFCHOST": HOST, "RFCHOST2": HOST, "RFCDBHOST": HOST, "RFCSYSID": SYSTEM_ID, "RFCDATABS": SYSTEM_ID,
        "RFCDBSYS": "SQLITE", "RFCSAPRL": session.system.release.basis(), "RFCKERNRL": session.system.release.basis(),
        "RFCOPSYS": std::env::consts::OS, "RFCTZONE": "     0", "RFCIPADDR": "127.0.0.1",
    });
    Ok(())
}

pub fn interface(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let name = text(&variables["FUNCNAME"]);
    let Some(function) = catalogue::function(&session.system, &name)? else {
        return Err(unavailable(session, &name).unwrap_or_else(|| raise_message("FU_NOT_FOUND", "FL", "046", &name)));
    };
    let counts_characters = variables["NONE_UNICODE_LENGTH"] == "X";
    let parameters = function.parameters.iter().map(|parameter| {
        let shape = &parameter.shape;
        let unit = if counts_characters && "CNDT".contains(shape.letter()) { 2 } else { 1 };
        json!({
            "PARAMCLASS": parameter.class, "PARAMETER": parameter.name, "TABNAME": shape.name(), "EXID": shape.letter(),
            "INTLENGTH": shape.size() / unit, "DECIMALS": shape.decimals(),
            "OPTIONAL": if parameter.is_optional { "X" } else { "" },
        })
    });
    let exceptions = function.exceptions.iter().map(|name| json!({"PARAMCLASS": "X", "PARAMETER": name}));
    variables["PARAMS"] = parameters.chain(exceptions).collect();
    variables["REMOTE_CALL"] = "R".into();
    Ok(())
}

pub fn fields(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let name = text(&variables["TABNAME"]);
    let shape = catalogue::named_shape(&session.system, &name)?;
    match shape.ok_or_else(|| raise_message("NOT_FOUND", "DA", "300", &name))? {
        Shape::Table(_, row) => {
            variables["DDOBJTYPE"] = "TTYP".into();
            variables["DFIES_WA"] = describe(&row);
        }
        structure => {
            let mut rows = Vec::new();
            list_fields(&structure, 0, "", &mut rows);
            for (position, row) in (1..).zip(&mut rows) {
                (row["TABNAME"], row["POSITION"]) = (json!(name), json!(position));
            }
            variables["DDOBJTYPE"] = "INTTAB".into();
            variables["DFIES_TAB"] = rows.into();
        }
    }
    Ok(())
}

/// The older way to a structure's fields. Clients try it on a type in which the newer one shows none.
pub fn definition(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let name = text(&variables["TABNAME"]);
    let shape = catalogue::named_shape(&session.system, &name)?;
    let Some(structure @ Shape::Structure(..)) = shape else { return Err(raise("TABLE_NOT_ACTIVE")) };
    let mut rows = Vec::new();
    list_fields(&structure, 0, "", &mut rows);
    let fields = (1..).zip(rows).map(|(position, row)| {
        json!({
            "TABNAME": name, "FIELDNAME": row["FIELDNAME"], "POSITION": position, "OFFSET": row["OFFSET"],
            "INTLENGTH": row["INTLEN"], "DECIMALS": row["DECIMALS"], "EXID": row["INTTYPE"],
        })
    });
    (variables["FIELDS"], variables["TABLENGTH"]) = (fields.collect(), structure.size().into());
    Ok(())
}

/// A substructure is followed by its own fields.
fn list_fields(shape: &Shape, start: usize, path: &str, rows: &mut Vec<Value>) {
    let Shape::Structure(_, slots) = shape else { return };
    for slot in slots {
        let mut row = describe(&slot.shape);
        row["FIELDNAME"] = json!(slot.name);
        row["LFIELDNAME"] = json!(format!("{path}{}", slot.name));
        row["OFFSET"] = json!(start + slot.offset);
        rows.push(row);
        list_fields(&slot.shape, start + slot.offset, &format!("{path}{}-", slot.name), rows);
    }
}

fn describe(shape: &Shape) -> Value {
    let (datatype, length, component) = match shape {
        Shape::Structure(..) => ("STRU", 0, "S"),
        Shape::Table(..) => ("TTYP", 0, "L"),
        Shape::Element(_) if shape.letter() == 'g' => ("STRG", 0, "E"),
        Shape::Element(_) if shape.letter() == 'y' => ("RSTR", 0, "E"),
        Shape::Element(datatype) => (datatype.name.as_str(), datatype.length, "E"),
    };
    json!({
        "ROLLNAME": shape.name(), "DATATYPE": datatype, "INTTYPE": shape.letter(), "LENG": length,
        "INTLEN": shape.size(), "DECIMALS": shape.decimals(), "COMPTYPE": component,
    })
}
