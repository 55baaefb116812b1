//! The dictionary's built-in types, and how their values are stored.

use rusqlite::types::Value as Cell;
use serde::{Deserialize, Serialize};

use super::quoting::string_literal;
use super::xml::Lookup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Datatype {
    /// The dictionary's name for it, such as `CHAR`.
    pub name: String,
    pub length: usize,
    pub decimals: usize,
}

const NAMES: &str = "ACCP CHAR CLNT CUKY CURR DATN DATS DEC DECFLOAT16 DECFLOAT34 DF16_DEC DF16_RAW DF16_SCL DF34_DEC \
                     DF34_RAW DF34_SCL FLTP GEOM_EWKB INT1 INT2 INT4 INT8 LANG LCHR LRAW NUMC PREC QUAN RAW RAWSTRING \
                     SSTRING STRING TIMN TIMS UNIT UTCLONG VARC";

/// The name behind one of the dictionary's four-letter codes.
fn spelt_out(code: &str) -> &str {
    match code {
        "D16N" => "DECFLOAT16",
        "D34N" => "DECFLOAT34",
        "D16D" => "DF16_DEC",
        "D34D" => "DF34_DEC",
        "D16R" => "DF16_RAW",
        "D34R" => "DF34_RAW",
        "D16S" => "DF16_SCL",
        "D34S" => "DF34_SCL",
        "GGM1" => "GEOM_EWKB",
        "UTCL" => "UTCLONG",
        name => name,
    }
}

impl Datatype {
    pub fn exists(name: &str) -> bool {
        NAMES.split(' ').any(|known| known == spelt_out(name))
    }

    /// Some types have a length of their own.
    pub fn new(name: &str, length: usize, decimals: usize) -> Self {
        let name = spelt_out(name);
        let length = match name {
            "LANG" => 1,
            "PREC" => 2,
            "CLNT" | "INT1" => 3,
            "CUKY" | "INT2" => 5,
            "TIMS" | "TIMN" | "ACCP" => 6,
            "DATS" | "DATN" => 8,
            "INT4" => 10,
            "FLTP" | "DECFLOAT16" | "DF16_RAW" | "DF16_SCL" => 16,
            "INT8" => 19,
            "UTCLONG" => 27,
            "DECFLOAT34" | "DF34_RAW" | "DF34_SCL" => 34,
            _ => length,
        };
        Self { name: name.to_owned(), length, decimals }
    }

    /// As abapGit's XML gives it.
    pub fn in_file(node: roxmltree::Node) -> Self {
        Self::in_fields(node, ["DATATYPE", "LENG", "DECIMALS"])
    }

    pub fn in_fields(node: roxmltree::Node, [name, length, decimals]: [&str; 3]) -> Self {
        let number = |name| node.value(name).trim().parse::<u16>().map_or(0, usize::from);
        let name = match node.value(name) {
            "STRG" => "STRING",
            "RSTR" => "RAWSTRING",
            "SSTR" => "SSTRING",
            name => name,
        };
        Self::new(name, number(length), number(decimals))
    }

    /// The letter of the ABAP type.
    pub fn letter(&self) -> char {
        match self.name.as_str() {
            "NUMC" | "ACCP" => 'N',
            "DATS" | "DATN" => 'D',
            "TIMS" | "TIMN" => 'T',
            "DEC" | "CURR" | "QUAN" | "DF16_DEC" | "DF34_DEC" => 'P',
            "INT1" => 'b',
            "INT2" => 's',
            "INT4" => 'I',
            "INT8" => '8',
            "FLTP" | "DECFLOAT16" | "DECFLOAT34" | "DF16_RAW" | "DF34_RAW" | "DF16_SCL" | "DF34_SCL" => 'F',
            "RAW" | "LRAW" => 'X',
            "RAWSTRING" | "GEOM_EWKB" => 'y',
            "STRING" | "SSTRING" => 'g',
            _ => 'C',
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.letter(), 'b' | 's' | 'I' | '8')
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || matches!(self.letter(), 'P' | 'F')
    }

    /// The stored form of a value, if it is one of this type. Nothing gives the initial value.
    pub fn cell(&self, text: &str) -> Option<Cell> {
        let number = Some(text.trim()).filter(|number| !number.is_empty()).unwrap_or("0");
        let text = match self.letter() {
            _ if self.is_integer() => return number.parse().ok().map(Cell::Integer),
            _ if self.is_number() => return number.parse().ok().filter(|n: &f64| n.is_finite()).map(Cell::Real),
            'N' | 'D' | 'T' => {
                number.bytes().all(|byte| byte.is_ascii_digit()).then(|| format!("{number:0>0$}", self.length))?
            }
            'g' | 'y' | 'X' => return Some(Cell::Text(text.to_owned())),
            _ => text.trim_end_matches(' ').to_owned(),
        };
        (text.chars().count() <= self.length).then_some(Cell::Text(text))
    }

    /// [`Self::cell`] as SQLite reads it in a statement.
    pub fn literal(&self, text: &str) -> Option<String> {
        match self.cell(text)? {
            Cell::Integer(number) => Some(number.to_string()),
            Cell::Real(number) => Some(format!("{number:?}")),
            Cell::Text(text) => Some(string_literal(&text)),
            Cell::Null | Cell::Blob(_) => None,
        }
    }
}
