//! The types of ABAP values, with their sizes and alignments in a Unicode system.

use std::sync::Arc;

/// An elementary type. Lengths of text count characters; all others count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char(usize),
    Numc(usize),
    Date,
    Time,
    Raw(usize),
    Packed { bytes: usize, decimals: usize },
    Int1,
    Int2,
    Int4,
    Int8,
    Float,
    DecFloat16,
    DecFloat34,
    UtcLong,
    String,
    XString,
}

impl Scalar {
    /// From the type letter that metadata calls EXID or INTTYPE.
    pub fn from_letter(letter: &str, bytes: usize, decimals: usize) -> Option<Self> {
        Some(match letter {
            "C" => Self::Char(bytes / 2),
            "N" => Self::Numc(bytes / 2),
            "D" => Self::Date,
            "T" => Self::Time,
            "X" => Self::Raw(bytes),
            "P" if (1..=16).contains(&bytes) && decimals < 32 => Self::Packed { bytes, decimals },
            "b" => Self::Int1,
            "s" => Self::Int2,
            "I" => Self::Int4,
            "8" => Self::Int8,
            "F" => Self::Float,
            "a" => Self::DecFloat16,
            "e" => Self::DecFloat34,
            "p" => Self::UtcLong,
            "g" => Self::String,
            "y" => Self::XString,
            _ => return None,
        })
    }

    /// Bytes on the wire; `None` for the two string types.
    pub fn width(self) -> Option<usize> {
        Some(match self {
            Self::Char(length) | Self::Numc(length) => 2 * length,
            Self::Raw(bytes) | Self::Packed { bytes, .. } => bytes,
            Self::Int1 => 1,
            Self::Int2 => 2,
            Self::Int4 => 4,
            Self::Int8 | Self::Float | Self::DecFloat16 | Self::UtcLong => 8,
            Self::Time => 12,
            Self::Date | Self::DecFloat34 => 16,
            Self::String | Self::XString => return None,
        })
    }

    fn alignment(self) -> usize {
        match self {
            Self::Raw(_) | Self::Packed { .. } => 1,
            Self::Char(_) | Self::Numc(_) | Self::Date | Self::Time => 2,
            _ => self.width().unwrap_or(4),
        }
    }

    /// The smallest and largest value of an integer type.
    pub fn range(self) -> Option<(i64, i64)> {
        match self {
            Self::Int1 => Some((0, u8::MAX.into())),
            Self::Int2 => Some((i16::MIN.into(), i16::MAX.into())),
            Self::Int4 => Some((i32::MIN.into(), i32::MAX.into())),
            Self::Int8 => Some((i64::MIN, i64::MAX)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Structure(Arc<Structure>),
    Table(Arc<Type>),
    /// A type that cannot be read or written, with the reason. Such a value may only be left out.
    Unsupported {
        reason: String,
        bytes: usize,
    },
}

impl Type {
    /// Bytes of its memory image; `None` if the value is deep or a string.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Scalar(scalar) => scalar.width(),
            Self::Structure(structure) => structure.width,
            Self::Table(_) => None,
            Self::Unsupported { bytes, .. } => Some(*bytes),
        }
    }

    /// Whether the value travels as XML.
    pub fn is_deep(&self) -> bool {
        !matches!(self, Self::Scalar(_)) && self.width().is_none()
    }

    pub fn alignment(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.alignment(),
            Self::Structure(structure) => structure.alignment,
            Self::Table(_) => 4,
            Self::Unsupported { .. } => 1,
        }
    }

    /// The number of fields at all levels.
    pub fn field_count(&self) -> usize {
        match self {
            Self::Structure(structure) => structure.field_count,
            Self::Table(row) => row.field_count(),
            _ => 0,
        }
    }

    /// The first part that is not supported, as `path: reason`.
    pub fn first_unsupported(&self, path: &str) -> Option<String> {
        match self {
            Self::Scalar(_) => None,
            Self::Structure(structure) => structure
                .fields
                .iter()
                .find_map(|field| field.value.first_unsupported(&format!("{path}.{}", field.name))),
            Self::Table(row) => row.first_unsupported(path),
            Self::Unsupported { reason, .. } => Some(format!("{path}: {reason}")),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// Bytes from the start of its own structure.
    pub offset: usize,
    pub value: Type,
}

#[derive(Debug, PartialEq)]
pub struct Structure {
    pub name: String,
    pub fields: Vec<Field>,
    width: Option<usize>,
    alignment: usize,
    field_count: usize,
}

impl Structure {
    pub fn new(name: &str, fields: Vec<Field>) -> Self {
        let alignment = fields.iter().map(|field| field.value.alignment()).max().unwrap_or(1);
        let end = fields.iter().try_fold(0, |end: usize, field| Some(end.max(field.offset + field.value.width()?)));
        let field_count = fields.iter().fold(0, |sum: usize, field| sum.saturating_add(field.value.field_count()));
        Self {
            name: name.to_owned(),
            width: end.map(|end| end.next_multiple_of(alignment)),
            alignment,
            field_count: field_count.saturating_add(fields.len()),
            fields,
        }
    }
}

impl From<Structure> for Type {
    fn from(structure: Structure) -> Self {
        Self::Structure(Arc::new(structure))
    }
}
