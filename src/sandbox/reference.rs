//! What a dictionary definition refers to.

use crate::abap::kind::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Domain,
    /// Of a field or a row.
    Type,
    /// What follows `reference to`: a type, a class or an interface.
    ReferencedType,
    /// Something with fields that is included, extended, locked or selected from.
    Table,
    /// Also a domain's value table.
    CheckTable,
    ServiceDefinition,
}

pub struct Reference {
    pub role: Role,
    pub name: String,
}

impl Role {
    pub fn of(self, name: &str) -> Option<Reference> {
        (!name.is_empty()).then(|| Reference { role: self, name: name.to_uppercase() })
    }

    pub fn accepts(self, kind: Kind) -> bool {
        let has_fields = matches!(kind, Kind::Table | Kind::Structure | Kind::View | Kind::DataDefinition);
        match self {
            Self::Domain => kind == Kind::Domain,
            Self::Type => has_fields || matches!(kind, Kind::DataElement | Kind::TableType),
            Self::ReferencedType => Self::Type.accepts(kind) || matches!(kind, Kind::Class | Kind::Interface),
            Self::Table | Self::CheckTable => has_fields,
            Self::ServiceDefinition => kind == Kind::ServiceDefinition,
        }
    }
}

impl Reference {
    pub fn complaint(&self) -> String {
        let noun = match self.role {
            Role::Domain => "domain",
            Role::Type | Role::ReferencedType => "type",
            Role::Table | Role::CheckTable => "table, structure or view",
            Role::ServiceDefinition => "service definition",
        };
        format!("No active {noun} {} available", self.name)
    }
}
