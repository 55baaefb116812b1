//! The kinds of repository object. A new kind is a variant and a row.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Kind {
    Program,
    Include,
    Class,
    Interface,
    FunctionGroup,
    FunctionModule,
    GroupInclude,
    DataDefinition,
    AccessControl,
    MetadataExtension,
    BehaviorDefinition,
    ServiceDefinition,
    ServiceBinding,
    Table,
    Structure,
    DataElement,
    Domain,
    TableType,
    MessageClass,
    Package,
}

/// What an object of a kind holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Abap,
    /// Source in one of the CDS languages.
    Cds,
    /// Source that SAP generates from the dictionary, in its own layout.
    Dictionary,
    /// No source: the object is its XML.
    Xml,
}

pub struct Row {
    pub kind: Kind,
    /// What users type.
    pub code: &'static str,
    pub adt_type: &'static str,
    /// Below `/sap/bc/adt/`; for parts of a function group, below the group.
    pub collection: &'static str,
    /// Between `application/vnd.sap.adt.` and `+xml`.
    pub media_type: &'static str,
    /// The metadata's root element, and its namespace below `http://www.sap.com/`.
    pub root: (&'static str, &'static str),
    /// The file name's type and extension.
    pub suffix: (&'static str, &'static str),
    pub content: Content,
}

macro_rules! rows {
    ($($kind:ident $code:literal $adt_type:literal $collection:literal $media:literal $root:literal $namespace:literal
       $file_type:literal $extension:literal $content:ident;)*) => {
        &[$(Row {
            kind: Kind::$kind,
            code: $code,
            adt_type: $adt_type,
            collection: $collection,
            media_type: $media,
            root: ($root, $namespace),
            suffix: ($file_type, $extension),
            content: Content::$content,
        }),*]
    };
}

/// In the order of [`Kind`].
pub const KINDS: &[Row] = rows! {
    Program            "PROG"   "PROG/P"   "programs/programs"         "programs.programs.v2"               "abapProgram"              "adt/programs/programs"   "prog" "abap"    Abap;
    Include            "INCL"   "PROG/I"   "programs/includes"         "programs.includes.v2"               "abapInclude"              "adt/programs/includes"   "prog" "abap"    Abap;
    Class              "CLAS"   "CLAS/OC"  "oo/classes"                "oo.classes.v4"                      "abapClass"                "adt/oo/classes"          "clas" "abap"    Abap;
    Interface          "INTF"   "INTF/OI"  "oo/interfaces"             "oo.interfaces.v5"                   "abapInterface"            "adt/oo/interfaces"       "intf" "abap"    Abap;
    FunctionGroup      "FUGR"   "FUGR/F"   "functions/groups"          "functions.groups.v3"                "abapFunctionGroup"        "adt/functions/groups"    "fugr" "abap"    Abap;
    FunctionModule     "FUNC"   "FUGR/FF"  "fmodules"                  "functions.fmodules.v3"              "abapFunctionModule"       "adt/functions/fmodules"  "fugr" "abap"    Abap;
    GroupInclude       "FINC"   "FUGR/I"   "includes"                  "functions.fincludes.v2"             "abapFunctionGroupInclude" "adt/functions/fincludes" "fugr" "abap"    Abap;
    DataDefinition     "DDLS"   "DDLS/DF"  "ddic/ddl/sources"          "ddlSource"                          "ddlSource"                "adt/ddic/ddlsources"     "ddls" "asddls"  Cds;
    AccessControl      "DCLS"   "DCLS/DL"  "acm/dcl/sources"           "dclSource"                          "dclSource"                "adt/acm/dclsources"      "dcls" "asdcls"  Cds;
    MetadataExtension  "DDLX"   "DDLX/EX"  "ddic/ddlx/sources"         "ddic.ddlx.v1"                       "ddlxSource"               "adt/ddic/ddlxsources"    "ddlx" "asddlxs" Cds;
    BehaviorDefinition "BDEF"   "BDEF/BDO" "bo/behaviordefinitions"    "blues.v1"                           "blueSource"               "wbobj/blue"              "bdef" "asbdef"  Cds;
    ServiceDefinition  "SRVD"   "SRVD/SRV" "ddic/srvd/sources"         "ddic.srvd.v1"                       "srvdSource"               "adt/ddic/srvdsources"    "srvd" "srvdsrv" Cds;
    ServiceBinding     "SRVB"   "SRVB/SVB" "businessservices/bindings" "businessservices.servicebinding.v2" "serviceBinding"           "adt/ddic/ServiceBindings" "srvb" "xml"    Xml;
    Table              "TABL"   "TABL/DT"  "ddic/tables"               "tables.v2"                          "blueSource"               "wbobj/blue"              "tabl" "ddic"    Dictionary;
    Structure          "STRUCT" "TABL/DS"  "ddic/structures"           "structures.v2"                      "blueSource"               "wbobj/blue"              "tabl" "ddic"    Dictionary;
    DataElement        "DTEL"   "DTEL/DE"  "ddic/dataelements"         "dataelements.v2"                    "wbobj"                    "wbobj/dictionary/dtel"   "dtel" "xml"     Xml;
    Domain             "DOMA"   "DOMA/DD"  "ddic/domains"              "domains.v2"                         "domain"                   "dictionary/domain"       "doma" "xml"     Xml;
    TableType          "TTYP"   "TTYP/DA"  "ddic/tabletypes"           "tabletype.v1"                       "tableType"                "dictionary/tabletype"    "ttyp" "xml"     Xml;
    MessageClass       "MSAG"   "MSAG/N"   "messageclass"              "mc.messageclass"                    "messageClass"             "adt/MessageClass"        "msag" "xml"     Xml;
    Package            "DEVC"   "DEVC/K"   "packages"                  "packages.v1"                        "package"                  "adt/packages"            "devc" "xml"     Xml;
};

/// Words that people and models use in place of the codes.
const ALIASES: &[(&str, Kind)] = &[
    ("PROGRAM", Kind::Program),
    ("REPORT", Kind::Program),
    ("INCLUDE", Kind::Include),
    ("CLASS", Kind::Class),
    ("INTERFACE", Kind::Interface),
    ("FUNCTION", Kind::FunctionModule),
    ("FM", Kind::FunctionModule),
    ("CDS", Kind::DataDefinition),
    ("TABLE", Kind::Table),
    ("STRU", Kind::Structure),
    ("STRUCTURE", Kind::Structure),
    ("PACKAGE", Kind::Package),
];

impl Kind {
    pub fn row(self) -> &'static Row {
        &KINDS[self as usize]
    }

    pub fn from_adt_type(adt_type: &str) -> Option<Self> {
        KINDS.iter().find(|row| row.adt_type.eq_ignore_ascii_case(adt_type)).map(|row| row.kind)
    }

    pub fn has_source(self) -> bool {
        self.row().content != Content::Xml
    }

    /// Whether people write it, in ABAP or CDS.
    pub fn is_code(self) -> bool {
        matches!(self.row().content, Content::Abap | Content::Cds)
    }

    /// Whether its objects live inside a function group.
    pub fn is_in_group(self) -> bool {
        matches!(self, Self::FunctionModule | Self::GroupInclude)
    }
}

impl FromStr for Kind {
    type Err = Error;

    /// Takes a code (`CLAS`), an ADT type (`CLAS/OC`) or a plain word (`class`), in any case.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let codes = || KINDS.iter().map(|row| (row.code, row.kind));
        codes()
            .chain(ALIASES.iter().copied())
            .find_map(|(word, kind)| word.eq_ignore_ascii_case(text).then_some(kind))
            .or_else(|| Self::from_adt_type(text))
            .ok_or_else(|| {
                let known: Vec<_> = codes().map(|(code, _)| code).collect();
                Error::invalid(format!(
                    "{:?} is not an object type; use one of {}",
                    excerpt(text, 30),
                    known.join(", ")
                ))
            })
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|error: Error| error.message)
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.row().code)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.row().code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_by_its_variant_code_and_type() {
        for row in KINDS {
            assert_eq!(row.kind.row().code, row.code);
            assert_eq!(row.code.to_lowercase().parse::<Kind>().unwrap(), row.kind);
            assert_eq!(row.adt_type.parse::<Kind>().unwrap(), row.kind);
        }
    }

    #[test]
    fn a_wrong_type_is_answered_with_the_valid_ones() {
        assert!("CLAZ".parse::<Kind>().unwrap_err().message.contains("PROG, INCL, CLAS"));
    }
}
