//! Dictionary types as the gateway needs them: with the size and place of every field.

use crate::sandbox::datatype::Datatype;

#[derive(Clone, Debug)]
pub enum Shape {
    Element(Datatype),
    /// Its name and its fields.
    Structure(String, Vec<StructureField>),
    /// Its name and its row.
    Table(String, Box<Shape>),
}

#[derive(Clone, Debug)]
pub struct StructureField {
    pub name: String,
    pub offset: usize,
    pub shape: Shape,
}

/// A string or a table takes this much in its structure.
const REFERENCE: usize = 8;

impl Shape {
    pub fn structure(name: &str, fields: impl IntoIterator<Item = (String, Shape)>) -> Self {
        let mut slots: Vec<StructureField> = Vec::new();
        for (name, shape) in fields {
            let free = slots.last().map_or(0, StructureField::end);
            slots.push(StructureField { name, offset: free.next_multiple_of(shape.boundary()), shape });
        }
        Self::Structure(name.to_owned(), slots)
    }

    /// Empty for an elementary type.
    pub fn name(&self) -> &str {
        match self {
            Self::Element(_) => "",
            Self::Structure(name, _) | Self::Table(name, _) => name,
        }
    }

    /// The type letter of function metadata.
    pub fn letter(&self) -> char {
        match self {
            Self::Element(datatype) => datatype.letter(),
            Self::Table(..) => 'h',
            Self::Structure(_, slots) if slots.iter().any(|slot| "gyhv".contains(slot.shape.letter())) => 'v',
            Self::Structure(..) => 'u',
        }
    }

    pub fn is_sent_as_xml(&self) -> bool {
        matches!(self.letter(), 'v' | 'h')
    }

    pub fn size(&self) -> usize {
        self.used_size().next_multiple_of(self.boundary())
    }

    /// Without the padding at its end.
    pub fn used_size(&self) -> usize {
        match self {
            Self::Structure(_, slots) => slots.last().map_or(0, StructureField::end),
            Self::Table(..) => REFERENCE,
            Self::Element(Datatype { length, .. }) => match self.letter() {
                'X' => *length,
                'P' => length / 2 + 1,
                'b' => 1,
                's' => 2,
                'I' => 4,
                '8' | 'F' => 8,
                'g' | 'y' => REFERENCE,
                _ => 2 * length,
            },
        }
    }

    fn boundary(&self) -> usize {
        match (self, self.letter()) {
            (Self::Structure(_, slots), _) => slots.iter().map(|slot| slot.shape.boundary()).max().unwrap_or(1),
            (_, 'X' | 'P' | 'b') => 1,
            (_, 'I' | 'g' | 'y' | 'h') => 4,
            (_, '8' | 'F') => 8,
            _ => 2,
        }
    }

    pub fn decimals(&self) -> usize {
        match self {
            Self::Element(datatype) => datatype.decimals,
            _ => 0,
        }
    }
}

impl StructureField {
    pub fn end(&self) -> usize {
        self.offset + self.shape.size()
    }
}
