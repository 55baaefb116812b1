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
/// The types whose length SAP knows by itself, and that length.
#[rustfmt::skip]
const OWN_LENGTHS: &[(&str, u64)] = &[
    ("ACCP", 6), ("CLNT", 3), ("CUKY", 5), ("DATN", 8), ("DATS", 8), ("DECFLOAT16", 16), ("DECFLOAT34", 34),
    ("DF16_RAW", 16), ("DF16_SCL", 16), ("DF34_RAW", 34), ("DF34_SCL", 34), ("FLTP", 16), ("INT1", 3), ("INT2", 5),
    ("INT4", 10), ("INT8", 19), ("LANG", 1), ("PREC", 2), ("TIMN", 6), ("TIMS", 6), ("UTCLONG", 27),
];
/// The names that the dictionary's tables, and so abapGit's files, shorten to four characters.
pub const CODES: &[(&str, &str)] = &[
    ("STRING", "STRG"),
    ("RAWSTRING", "RSTR"),
    ("SSTRING", "SSTR"),
    ("UTCLONG", "UTCL"),
    ("DECFLOAT16", "D16N"),
    ("DF16_DEC", "D16D"),
    ("DF16_RAW", "D16R"),
    ("DF16_SCL", "D16S"),
    ("DECFLOAT34", "D34N"),
    ("DF34_DEC", "D34D"),
    ("DF34_RAW", "D34R"),
    ("DF34_SCL", "D34S"),
    ("GEOM_EWKB", "GGM1"),
];
const INTEGERS: [&str; 4] = ["INT1", "INT2", "INT4", "INT8"];

pub fn own_length(name: &str) -> Option<u64> {
    OWN_LENGTHS.iter().find(|(other, _)| *other == name).map(|(_, length)| *length)
}

pub fn has_decimals(name: &str) -> bool {
    matches!(name, "DEC" | "CURR" | "QUAN" | "DF16_DEC" | "DF34_DEC")
}

/// How many characters a value takes on a screen, without its sign. `None` where only SAP can tell.
pub fn output_length(name: &str, length: u64, decimals: u64) -> Option<u64> {
    let length = own_length(name).unwrap_or(length);
    match name {
        "CHAR" | "NUMC" | "CLNT" | "CUKY" | "UNIT" | "SSTRING" | "INT1" | "INT2" | "INT4" | "INT8" => Some(length),
        "DATS" | "DATN" | "TIMS" | "TIMN" => Some(length + 2),
        "RAW" => Some(length * 2),
        // With the separators of thousands and the decimal point.
        "DEC" | "CURR" | "QUAN" => Some(length + length.saturating_sub(decimals + 1) / 3 + u64::from(decimals > 0)),
        _ => None,
    }
}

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
