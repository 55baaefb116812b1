//! The names in a document that can stand for other repository objects, and the names that it declares itself.

mod definitions;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::kind::{Content, Kind};

/// What the place of a name tells about its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Class,
    Interface,
    ClassOrInterface,
    /// After `REF TO`, so a dictionary type too.
    Referenced,
    /// A table, view or CDS entity.
    Table,
    /// A data element, table type, structure, table, CDS entity, or a type of a type group.
    Type,
    Domain,
    SearchHelp,
    TypeGroup,
    Function,
    Program,
    Transaction,
    MessageClass,
    Transformation,
    AuthorizationObject,
    Behavior,
}

impl Role {
    /// The types that it can have, as SAP's lists of released objects name them.
    pub fn object_types(self) -> &'static [&'static str] {
        match self {
            Self::Class => &["CLAS"],
            Self::Interface => &["INTF"],
            Self::ClassOrInterface => &["CLAS", "INTF"],
            Self::Referenced => &["CLAS", "INTF", "BADI_DEF", "DTEL", "TABL", "TTYP", "CDS_STOB", "VIEW", "DRTY"],
            Self::Table => &["TABL", "CDS_STOB", "VIEW"],
            Self::Type => &["DTEL", "TABL", "TTYP", "CDS_STOB", "VIEW", "DRTY"],
            Self::Domain => &["DOMA"],
            Self::SearchHelp => &["SHLP"],
            Self::TypeGroup => &["TYPE"],
            Self::Function => &["FUNC"],
            Self::Program => &["PROG"],
            Self::Transaction => &["TRAN"],
            Self::MessageClass => &["MSAG"],
            Self::Transformation => &["XSLT"],
            Self::AuthorizationObject => &["SUSO"],
            Self::Behavior => &["BDEF"],
        }
    }

    /// Classes, interfaces and dictionary types share one namespace.
    pub fn is_type(self) -> bool {
        self <= Self::Type
    }
}

/// Which of a program's own declarations take a name for themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HiddenBy {
    Nothing,
    Types,
    Data,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Upper case.
    pub name: String,
    pub role: Role,
    pub hidden_by: HiddenBy,
    /// From 1. `None` where the document is not a text that people edit by lines.
    pub line: Option<usize>,
}

/// All in upper case.
#[derive(Debug, Default)]
pub struct Names {
    pub mentions: Vec<Mention>,
    pub types: HashSet<String>,
    pub data: HashSet<String>,
    /// Its superclasses and interfaces, whose declarations it sees.
    pub inherited: Vec<(Kind, String)>,
    pub includes: Vec<String>,
}

impl Names {
    /// `text` is the canonical one.
    pub fn of(kind: Kind, text: &str) -> Self {
        let mut names = Self::default();
        match kind.spec().content {
            Content::Abap => statements::read(&mut names, text),
            Content::Cds if kind == Kind::DataDefinition => definitions::read_view(&mut names, text),
            Content::Dictionary => definitions::read_table(&mut names, text),
            Content::Xml => definitions::read_json(&mut names, text),
            _ => {}
        }
        names
    }

    pub fn hides(&self, mention: &Mention) -> bool {
        match mention.hidden_by {
            HiddenBy::Nothing => false,
            HiddenBy::Types => self.types.contains(&mention.name),
            HiddenBy::Data => self.data.contains(&mention.name),
        }
    }

    /// Takes only what can be an object's name.
    fn mention(&mut self, name: &str, role: Role, hidden_by: HiddenBy, line: Option<usize>) {
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c))
            && (role == Role::MessageClass || name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/'));
        if is_name && !name.is_empty() {
            self.mentions.push(Mention { name: name.to_ascii_uppercase(), role, hidden_by, line });
        }
    }
}
