//! The dictionary's built-in types, and which of them can take another's values.

/// As ADT and SAP's file format spell them.
pub const NAMES: &[&str] = &[
    "ACCP",
    "CHAR",
    "CLNT",
    "CUKY",
    "CURR",
    "DATN",
    "DATS",
    "DEC",
    "DECFLOAT16",
    "DECFLOAT34",
    "DF16_DEC",
    "DF16_RAW",
    "DF16_SCL",
    "DF34_DEC",
    "DF34_RAW",
    "DF34_SCL",
    "FLTP",
    "GEOM_EWKB",
    "INT1",
    "INT2",
    "INT4",
    "INT8",
    "LANG",
    "LCHR",
    "LRAW",
    "NUMC",
    "PREC",
    "QUAN",
    "RAW",
    "RAWSTRING",
    "SSTRING",
    "STRING",
    "TIMN",
    "TIMS",
    "UNIT",
    "UTCLONG",
    "VARC",
];
/// The types whose length SAP knows by itself.
pub const WITH_OWN_LENGTH: &[&str] = &[
    "ACCP",
    "CLNT",
    "CUKY",
    "DATN",
    "DATS",
    "DECFLOAT16",
    "DECFLOAT34",
    "DF16_RAW",
    "DF16_SCL",
    "DF34_RAW",
    "DF34_SCL",
    "FLTP",
    "INT1",
    "INT2",
    "INT4",
    "INT8",
    "LANG",
    "PREC",
    "TIMN",
    "TIMS",
    "UTCLONG",
];
const INTEGERS: [&str; 4] = ["INT1", "INT2", "INT4", "INT8"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datatype {
    /// In upper case, such as CHAR.
    name: String,
    length: u32,
    decimals: u32,
}

impl Datatype {
    pub fn new(name: &str, length: u32, decimals: u32) -> Self {
        Self { name: name.to_uppercase(), length, decimals }
    }

    /// Whether every value of `old` survives a conversion to this type. In doubt it does not.
    pub fn can_hold(&self, old: &Self) -> bool {
        let integer = |datatype: &Self| INTEGERS.iter().position(|name| *name == datatype.name);
        if let Some((new, old)) = integer(self).zip(integer(old)) {
            return new >= old;
        }
        let digits = |datatype: &Self| datatype.length.saturating_sub(datatype.decimals);
        match (self.name.as_str(), old.name.as_str()) {
            // A string of length 0 has no limit.
            ("STRING", "CHAR" | "SSTRING" | "NUMC" | "STRING") | ("RAWSTRING", "RAWSTRING") if self.length == 0 => true,
            (_, "STRING" | "RAWSTRING") if old.length == 0 => false,
            ("CHAR" | "SSTRING", "CHAR" | "SSTRING" | "NUMC") => self.length >= old.length,
            (new, former) => new == former && digits(self) >= digits(old) && self.decimals >= old.decimals,
        }
    }
}
