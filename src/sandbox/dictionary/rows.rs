//! Writing the rows of one version of an object.

use super::layouts;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Db, Field};

/// The types whose name is longer than the dictionary's four letters.
const CODES: &str = "STRING:STRG RAWSTRING:RSTR SSTRING:SSTR UTCLONG:UTCL DECFLOAT16:D16N DECFLOAT34:D34N \
                     DF16_DEC:D16D DF34_DEC:D34D DF16_RAW:D16R DF34_RAW:D34R DF16_SCL:D16S DF34_SCL:D34S GEOM_EWKB:GGM1";

pub struct Rows<'a> {
    pub db: Db<'a>,
    /// What all rows have: the object's name, its version, its language and its description.
    pub common: Vec<(&'static str, String)>,
}

impl Rows<'_> {
    /// Takes what the table has a column for. The first of two values counts, and a column without one is initial.
    pub fn add(&self, table: &str, values: &[(&str, &str)]) -> Outcome<()> {
        let table = layouts::named(table).ok_or_else(|| Fault::invalid(format!("there is no table {table}")))?;
        let cell = |Field { name, datatype, .. }: &Field| {
            let common = self.common.iter().map(|(column, text)| (*column, text.as_str()));
            let text = values.iter().copied().chain(common).find(|(column, _)| column == name).unwrap_or_default().1;
            let text = if datatype.letter() == 'N' { text.trim_start_matches('0') } else { text };
            datatype.cell(&format!("{text:.0$}", datatype.length)).or_else(|| datatype.cell(""))
        };
        let sql = format!("INSERT INTO temp.{} VALUES ({})", table.storage(), vec!["?"; table.fields.len()].join(","));
        self.db.0.prepare_cached(&sql)?.execute(rusqlite::params_from_iter(table.fields.iter().map(cell)))?;
        Ok(())
    }

    /// [`Self::add`], with the columns for a built-in type.
    pub fn add_typed(&self, table: &str, values: &[(&str, &str)], datatype: &Datatype) -> Outcome<()> {
        let [length, decimals] = [datatype.length, datatype.decimals].map(|number| number.to_string());
        let typing = [("DATATYPE", type_code(&datatype.name)), ("LENG", &length), ("DECIMALS", &decimals)];
        self.add(table, &[values, &typing].concat())
    }
}

pub fn type_code(name: &str) -> &str {
    Some(code(name, CODES)).filter(|code| !code.is_empty()).unwrap_or(name)
}

/// The code that a list such as `sorted:S hashed:H` gives for a word, or nothing.
pub fn code(word: &str, codes: &'static str) -> &'static str {
    codes.split_whitespace().find_map(|pair| pair.strip_prefix(word)?.strip_prefix(':')).unwrap_or_default()
}

pub fn flag(is_set: bool) -> &'static str {
    if is_set { "X" } else { "" }
}

/// Each item with its position, from 1.
pub fn numbered<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (String, T)> {
    (1..).map(|position: usize| position.to_string()).zip(items)
}
