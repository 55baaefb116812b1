//! A link into source, as a place that people and CI pages can open.

use serde::Serialize;

use super::position::Position;
use crate::abap::object::{ADT_ROOT, Document};
use crate::abap::spelling::method_in_url;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    /// abapGit's name for the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// In the file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// SAP counts from the METHOD statement here, so `line` is unknown until the class is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_in_method: Option<u32>,
    #[serde(skip)]
    pub document: Option<Document>,
}

impl Place {
    pub fn parse(link: &str) -> Self {
        let position = Position::parse(link);
        let method = method_in_url(link);
        let line = (position.line > 0).then_some(position.line);
        // Dumps link with `adt://SID/sap/bc/adt/…`.
        let document = position.uri.find(ADT_ROOT).and_then(|root| Document::from_url(&position.uri[root..]).ok());
        Self {
            file: document.as_ref().map(Document::file_name),
            line: line.filter(|_| method.is_none()),
            column: line.map(|_| position.column.saturating_add(1)),
            line_in_method: line.filter(|_| method.is_some()),
            method,
            document,
        }
    }

    /// `file:line`, as far as known.
    pub fn label(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(match (self.line, &self.method, self.line_in_method) {
            (Some(line), _, _) => format!("{file}:{line}"),
            (None, Some(method), Some(line)) => format!("{file} (line {line} of method {method})"),
            (None, Some(method), None) => format!("{file} (method {method})"),
            (None, None, _) => file.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_in_a_method_never_passes_for_a_line_in_the_file() {
        let class = "/sap/bc/adt/oo/classes/%2fa%2fcl";
        let label = |rest: &str| Place::parse(&format!("{class}{rest}")).label().unwrap();
        assert_eq!(label("/includes/testclasses#start=428"), "#a#cl.clas.testclasses.abap:428");
        assert_eq!(label("#testclass=LTCL"), "#a#cl.clas.abap");
        assert_eq!(
            label("/source/main#type=CLAS%2FOM;name=ZIF%7eRUN;start=2,10"),
            "#a#cl.clas.abap (line 2 of method ZIF~RUN)"
        );
        assert_eq!(Place::parse("/sap/bc/adt/vit/wb/object_type/x").label(), None);
    }
}
