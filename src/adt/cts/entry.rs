//! The entries of a request, and the objects that they stand for.

use std::fmt;
use std::str::FromStr;

use roxmltree::Node;
use serde::Serialize;

use crate::abap::document::DocumentKey;
use crate::abap::kind::{KINDS, Kind};
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::xml::Lookup;

/// In the name of a class's part, the class is padded to this length.
const CLASS_NAME_LENGTH: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct RequestEntry {
    pub pgmid: String,
    pub r#type: String,
    pub name: String,
    pub locked: bool,
    /// With its padding.
    #[serde(skip)]
    pub sap_name: String,
    #[serde(skip)]
    pub adt_type: String,
    /// In its own request or task.
    #[serde(skip)]
    pub position: String,
}

/// What an entry transports.
#[derive(Clone, Debug, PartialEq)]
pub struct Transported {
    /// A member of a function group comes without its group.
    pub object: Object,
    /// `None` for all of it.
    pub only: Option<DocumentKey>,
}

impl RequestEntry {
    /// `CORR` rows are comments, such as the note of a release.
    pub(super) fn new(pgmid: &str, kind: &str, name: &str, lock: &str) -> Option<Self> {
        (pgmid != "CORR").then(|| Self { locked: lock == "X", ..Self::with_key(pgmid, kind, name) })
    }

    fn with_key(pgmid: &str, kind: &str, sap_name: &str) -> Self {
        // A method is named by its class, padded to 30 characters, and itself.
        let name = sap_name.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { pgmid: pgmid.into(), r#type: kind.into(), name, sap_name: sap_name.into(), ..Self::default() }
    }

    pub(super) fn from_node(node: Node) -> Option<Self> {
        let entry = Self::new(node.attr("pgmid"), node.attr("type"), node.attr("name"), node.attr("lock_status"))?;
        Some(Self { adt_type: node.attr("wbtype").into(), position: node.attr("position").into(), ..entry })
    }

    /// The entry that transports this object. Text elements, settings and indexes go with their owner.
    pub fn of(object: &Object) -> Self {
        let Object { name, kind, .. } = object.owner_or_self();
        let entry = match kind {
            Kind::FunctionModule => Self::with_key("LIMU", "FUNC", name.as_str()),
            Kind::GroupInclude => Self::with_key("LIMU", "REPS", name.as_str()),
            _ => Self::with_key("R3TR", directory_type(kind), name.as_str()),
        };
        Self { adt_type: kind.spec().adt_type.into(), ..entry }
    }

    pub fn has_key_of(&self, other: &Self) -> bool {
        (&self.pgmid, &self.r#type, &self.name) == (&other.pgmid, &other.r#type, &other.name)
    }

    /// `None` for what vsp has no kind for, such as table rows or a screen.
    pub fn transported(&self) -> Option<Transported> {
        let name = self.sap_name.trim_end();
        let (class, suffix) = name.split_at_checked(CLASS_NAME_LENGTH).unwrap_or((name, ""));
        let class = class.split([' ', '=']).next()?;
        let of_class = |key| (Kind::Class, class, Some(key));
        let listed = Kind::from_adt_type(&self.adt_type);
        let one_of = |kinds: &[Kind]| listed.filter(|kind| kinds.contains(kind)).or(kinds.first().copied());
        let (kind, name, only) = match (&*self.pgmid, &*self.r#type) {
            ("R3TR", code) => {
                let own = KINDS.iter().filter(|spec| spec.parent.is_none() && spec.owner.is_none());
                let kinds: Vec<_> = own.map(|spec| spec.kind).filter(|kind| directory_type(*kind) == code).collect();
                (one_of(&kinds)?, name, None)
            }
            ("LIMU", "METH" | "CPUB" | "CPRO" | "CPRI" | "CLSD") => of_class(DocumentKey::Main),
            ("LIMU", "CINC") => of_class(match suffix {
                "CCDEF" => DocumentKey::Definitions,
                "CCIMP" => DocumentKey::Implementations,
                "CCMAC" => DocumentKey::Macros,
                "CCAU" => DocumentKey::TestClasses,
                _ => return None,
            }),
            ("LIMU", "REPS" | "REPT") if let Some(group) = group_of_main_program(name) => {
                let kind = if self.r#type == "REPS" { Kind::FunctionGroup } else { Kind::GroupTexts };
                return Some(Transported { object: Object::new(kind, group), only: Some(DocumentKey::Main) });
            }
            ("LIMU", "REPS") => {
                (one_of(&[Kind::Program, Kind::Include, Kind::GroupInclude])?, name, Some(DocumentKey::Main))
            }
            ("LIMU", "REPT") if suffix == "CP" => (Kind::ClassTexts, class, None),
            ("LIMU", "REPT") => (Kind::ProgramTexts, name, None),
            ("LIMU", code) => {
                let kinds: &[Kind] = match code {
                    "FUNC" => &[Kind::FunctionModule],
                    "INTD" => &[Kind::Interface],
                    "TABD" => &[Kind::Table, Kind::Structure],
                    "DTED" => &[Kind::DataElement],
                    "DOMD" => &[Kind::Domain],
                    "TTYD" => &[Kind::TableType],
                    _ => &[],
                };
                (one_of(kinds)?, name, Some(DocumentKey::Main))
            }
            _ => return None,
        };
        Some(Transported { object: Object::new(kind, ObjectName::new(name).ok()?), only })
    }
}

/// The type that an object has in TADIR.
fn directory_type(kind: Kind) -> &'static str {
    kind.spec().adt_type.split('/').next().unwrap_or_default()
}

fn group_of_main_program(name: &str) -> Option<ObjectName> {
    let (namespace, bare) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    ObjectName::new(&format!("{namespace}{}", bare.strip_prefix("SAPL")?)).ok()
}

impl fmt::Display for RequestEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.pgmid, self.r#type, self.name)
    }
}

impl FromStr for RequestEntry {
    type Err = Error;

    /// As it is displayed.
    fn from_str(text: &str) -> Result<Self> {
        let upper = text.to_uppercase();
        match upper.split_whitespace().collect::<Vec<_>>()[..] {
            ["LIMU", "METH", class, method] => {
                Ok(Self::with_key("LIMU", "METH", &format!("{class:CLASS_NAME_LENGTH$}{method}")))
            }
            [pgmid @ ("R3TR" | "LIMU" | "LANG"), kind, ref name @ ..] if !name.is_empty() => {
                Ok(Self::with_key(pgmid, kind, &name.join(" ")))
            }
            _ => Err(Error::invalid(format!("{:?} is not an entry of a request", excerpt(text, 60)))
                .hint("Write it as GetTransport shows it, such as LIMU METH ZCL_A RUN.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_stands_for_its_source() {
        let long = "ZCL_A_NAME_OF_THIRTY_CHARACTER";
        for (entry, adt_type, expected) in [
            ("R3TR CLAS ZCL_A", "", "CLAS ZCL_A None"),
            ("R3TR PROG ZA", "PROG/I", "INCL ZA None"),
            ("R3TR TABL ZA", "", "TABL ZA None"),
            ("LIMU METH ZCL_A ZIF_A~RUN", "CLAS/OM", "CLAS ZCL_A Some(Main)"),
            (&format!("LIMU METH {long}RUN"), "", &format!("CLAS {long} Some(Main)")),
            ("LIMU CPRI /A/CL_B", "", "CLAS /A/CL_B Some(Main)"),
            ("LIMU CINC ZCL_A=========================CCAU", "", "CLAS ZCL_A Some(TestClasses)"),
            (&format!("LIMU CINC {long}CCIMP"), "", &format!("CLAS {long} Some(Implementations)")),
            ("LIMU REPS LZFGTOP", "FUGR/I", "FINC LZFGTOP Some(Main)"),
            ("LIMU REPS /A/SAPLFG", "", "FUGR /A/FG Some(Main)"),
            ("LIMU REPT ZA", "", "PROGTEXT ZA None"),
            ("LIMU REPT ZCL_A=========================CP", "", "CLASTEXT ZCL_A None"),
            ("LIMU FUNC Z_A", "FUGR/FF", "FUNC Z_A Some(Main)"),
            ("LIMU TABD FOO", "TABL/DS", "STRUCT FOO Some(Main)"),
            ("R3TR TABU T000", "", ""),
            ("LIMU DYNP ZA 0100", "", ""),
        ] {
            let found = RequestEntry { adt_type: adt_type.into(), ..entry.parse().unwrap() }.transported();
            assert_eq!(found.map(|it| format!("{} {:?}", it.object, it.only)).unwrap_or_default(), expected);
        }
    }
}
