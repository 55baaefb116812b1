//! One program's part of a test result.

use super::alerts::{Subject, list, source_type};
use crate::abap::kind::Kind;
use crate::engine::{Frame, TestClass, TestMethod, TestRun};
use crate::sandbox::address::{pointer, segment, source_uri, uri};
use crate::sandbox::export::Export;
use crate::sandbox::state::Object;
use crate::sandbox::xml::Xml;

pub struct ProgramResult<'a> {
    pub export: &'a Export,
    pub object: &'a Object,
    /// Release 7.50 names tests by their position, and sends empty lists.
    pub is_old: bool,
    pub has_navigation: bool,
}

impl ProgramResult<'_> {
    pub fn xml(&self, run: &TestRun) -> Xml {
        let object = self.object;
        let program = pointer("program", &uri(object), object.adt_type(), &object.name).with_core();
        let program = if self.is_old {
            program.attr("adtcore:packageName", &object.package)
        } else {
            program.attr("uriType", "semantic")
        };
        let classes = run.classes.iter().map(|class| self.class(class));
        program.children(self.subject("").list(&run.alerts)).children(list("testClasses", classes, self.is_old))
    }

    fn class(&self, class: &TestClass) -> Xml {
        let name = class.name.to_uppercase();
        let fragment = format!("testclass={}", segment(&name).to_uppercase());
        let start = if self.is_old {
            self.by_position("testClass", &name, &class.place)
        } else {
            let adt_type = self.type_in(["CLAS/OP", "PROG/PP"]);
            self.by_name("testClass", &name, adt_type, &fragment)
                .optional("navigationUri", &self.navigation(&name, &class.place).unwrap_or_default())
                .attr("durationCategory", &class.duration)
                .attr("riskLevel", &class.risk)
        };
        let methods = class.methods.iter().map(|method| self.method(&name, &fragment, method));
        start.children(self.subject(&name).list(&class.alerts)).children(list("testMethods", methods, self.is_old))
    }

    fn method(&self, class: &str, class_fragment: &str, method: &TestMethod) -> Xml {
        let name = method.name.to_uppercase();
        let start = if self.is_old {
            self.by_position("testMethod", &name, &method.place)
        } else {
            let fragment = format!("{class_fragment};testmethod={}", segment(&name).to_uppercase());
            self.by_name("testMethod", &name, self.type_in(["CLAS/OLI", ""]), &fragment)
        };
        let seconds = (method.seconds * 100.0).round() / 100.0;
        let alerts = self.subject(&format!("{class}->{name}")).list(&method.alerts);
        start.attr("executionTime", seconds.to_string()).attr("unit", "s").children(alerts)
    }

    fn by_name(&self, element: &'static str, name: &str, adt_type: &str, fragment: &str) -> Xml {
        Xml::new(element)
            .attr("adtcore:uri", format!("{}#{fragment}", uri(self.object)))
            .optional("adtcore:type", adt_type)
            .attr("adtcore:name", name)
            .attr("uriType", "semantic")
    }

    fn by_position(&self, element: &'static str, name: &str, Frame { file, line }: &Frame) -> Xml {
        let text = self.export.text(file).lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let column = text.to_ascii_uppercase().rfind(name).unwrap_or_default();
        let link = self.export.uri(file, *line, column).unwrap_or_else(|| uri(self.object));
        let adt_type = self.export.origin(file).map_or_else(|| self.object.adt_type().to_owned(), source_type);
        pointer(element, &link, &adt_type, name).attr("adtcore:packageName", &self.object.package)
    }

    fn navigation(&self, name: &str, place: &Frame) -> Option<String> {
        let origin = self.export.origin(&place.file).filter(|_| self.has_navigation)?;
        let source = source_uri(&origin.object, origin.include);
        Some(match self.type_in(["CLAS%2FOCL", "PROG%2FPL"]) {
            adt_type if adt_type.is_empty() || name == self.object.name => source,
            adt_type => format!("{source}#type={adt_type};name={}", segment(name).to_uppercase()),
        })
    }

    /// None has been recorded for a function group.
    fn type_in(&self, [class, program]: [&'static str; 2]) -> &'static str {
        match self.object.kind {
            Kind::Class => class,
            Kind::Program => program,
            _ => "",
        }
    }

    fn subject<'a>(&'a self, test: &'a str) -> Subject<'a> {
        Subject { export: self.export, program: self.object, test, is_old: self.is_old }
    }
}
