//! Enters a transaction from abapGit's XML into TSTC and TSTCT.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use roxmltree::Node;
use serde_json::{Map, Value};

use crate::sandbox::fault::Outcome;
use crate::sandbox::state::Db;
use crate::sandbox::xml::Lookup;

pub fn install(db: Db, name: &str, file: Node) -> Outcome<()> {
    let row = |record: Node, columns: &[&str]| {
        let fields = columns.iter().map(|column| (*column, record.value(column))).chain([("TCODE", name)]);
        fields.map(|(column, text)| (column.to_owned(), Value::from(text))).collect::<Map<_, _>>()
    };
    let mut head = row(file, &["PGMNA", "DYPNO"]);
    let flags = STANDARD.decode(file.value("CINFO")).ok().and_then(|bytes| bytes.first().copied());
    head.insert("CINFO".into(), format!("{:02X}", flags.unwrap_or(0)).into());
    db.put_rows("TSTC", &[head])?;
    let texts = file.all("TSTCT").map(|text| row(text, &["SPRSL", "TTEXT"]));
    db.put_rows("TSTCT", &texts.collect::<Vec<_>>())
}
