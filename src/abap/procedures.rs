//! Which method, form, function module or dialog module holds a line.

use std::ops::RangeInclusive;

use super::document::DocumentKey;
use super::kind::{Content, Kind};
use super::object::Document;
use super::outline::{self, Symbol, SymbolKind};

/// The procedures of one source, in its order, each with its lines.
#[derive(Default)]
pub struct Procedures(Vec<(RangeInclusive<usize>, String)>);

impl Procedures {
    pub fn can_be_in(document: &Document) -> bool {
        let kind = document.object.kind;
        kind.spec().content == Content::Abap
            && kind != Kind::Interface
            && document.key != DocumentKey::Definitions
            && !document.is_live()
    }

    pub fn of(document: &Document, source: &str) -> Self {
        if !Self::can_be_in(document) {
            return Self::default();
        }
        let mut all = Vec::new();
        for symbol in outline::of(source) {
            all.extend(name_of(&symbol).map(|name| (symbol.lines.clone(), name)));
            let is_global =
                document.object.kind == Kind::Class && symbol.name.eq_ignore_ascii_case(document.object.name.as_str());
            let class = if is_global { String::new() } else { format!("{}=>", symbol.name.to_uppercase()) };
            let methods = symbol.children.iter().filter_map(|it| Some((it.lines.clone(), name_of(it)?)));
            all.extend(methods.map(|(lines, name)| (lines, format!("{class}{name}"))));
        }
        Self(all)
    }

    /// A method as [`super::methods::find`] takes it: `RUN` or `LCL_A=>RUN`. Otherwise with its keyword: `FORM RUN`.
    pub fn around(&self, line: usize) -> Option<&str> {
        let (lines, name) = self.0.get(self.0.partition_point(|(lines, _)| *lines.end() < line))?;
        lines.contains(&line).then_some(name)
    }
}

fn name_of(symbol: &Symbol) -> Option<String> {
    let keyword = match symbol.kind {
        SymbolKind::Method if symbol.is_implementation => "",
        SymbolKind::Form => "FORM ",
        SymbolKind::FunctionModule => "FUNCTION ",
        SymbolKind::Module => "MODULE ",
        _ => return None,
    };
    Some(format!("{keyword}{}", symbol.name.to_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_each_line(file: &str, source: &str) -> Vec<String> {
        let procedures = Procedures::of(&Document::from_file_name(file).unwrap(), source);
        (1..=source.lines().count()).map(|line| procedures.around(line).unwrap_or("-").into()).collect()
    }

    #[test]
    fn only_a_local_class_is_named_with_its_method() {
        let source = "CLASS zcl_a DEFINITION. METHODS run. ENDCLASS.
            CLASS zcl_a IMPLEMENTATION.
              method zif_job~Run.
                x = 'ENDMETHOD.'. \" ENDMETHOD.
              ENDMETHOD.
              \" between
              METHOD stop. ENDMETHOD.
            ENDCLASS.";
        let run = "ZIF_JOB~RUN";
        assert_eq!(of_each_line("zcl_a.clas.abap", source), ["-", "-", run, run, run, "-", "STOP", "-"]);
        assert_eq!(of_each_line("zcl_b.clas.testclasses.abap", source)[6], "ZCL_A=>STOP");
        assert_eq!(of_each_line("zcl_a.prog.abap", source)[6], "ZCL_A=>STOP");
        assert_eq!(of_each_line("zcl_a.ddls.asddls", source)[6], "-");
    }

    #[test]
    fn other_procedures_have_their_keyword_and_an_unfinished_one_ends_at_the_next() {
        let source = "DEFINE m. FORM &1. ENDFORM. END-OF-DEFINITION.\nFORM a USING b.\nx = 1.\n\
            MODULE pbo OUTPUT.\nENDMODULE.\nPERFORM a.\nFUNCTION z_f.\nENDFUNCTION.";
        let [form, module, function] = ["FORM A", "MODULE PBO", "FUNCTION Z_F"];
        assert_eq!(of_each_line("za.prog.abap", source), ["-", form, form, module, module, "-", function, function]);
    }
}
