//! Lines of source in a compact result: a heading for each source, and one for each procedure in it.
//!
//! ```text
//! zcl_a.clas.abap
//! 5:METHODS run.
//! =>RUN
//! 41:stop( ).
//! ```
//!
//! A source's heading is a spelling of its object, also with a method's after it.

use crate::adt::place::Place;

#[derive(Default)]
pub struct HitLines {
    text: String,
    source: String,
    procedure: Option<String>,
}

impl HitLines {
    /// Starts with a line about the whole result.
    pub fn after(head: &str) -> Self {
        Self { text: head.into(), ..Self::default() }
    }

    /// Writes the headings that the next lines need. The source's comes again for a line outside any procedure.
    pub fn enter(&mut self, source: &str, procedure: Option<&str>) {
        if self.source != source || (self.procedure.is_some() && procedure.is_none()) {
            self.line(source);
            (self.source, self.procedure) = (source.into(), None);
        }
        if let Some(name) = procedure.filter(|name| self.procedure.as_deref() != Some(name)) {
            self.line(&if name.contains(' ') { name.into() } else { format!("=>{name}") });
            self.procedure = Some(name.into());
        }
    }

    pub fn line(&mut self, text: &str) {
        self.text.extend((!self.text.is_empty()).then_some('\n'));
        self.text += text;
    }

    /// `object` is the heading for a place in no source that vsp knows.
    pub fn at(&mut self, place: &Place, object: &str, procedure: Option<&str>, text: &str) {
        self.enter(place.file.as_deref().unwrap_or(object), procedure.or(place.method.as_deref()));
        let text = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        match (place.line, place.line_in_method) {
            (Some(line), _) => self.line(&format!("{line}:{text}")),
            (None, Some(line)) => self.line(&format!("line {line} of the method:{text}")),
            (None, None) if text.is_empty() => {}
            (None, None) => self.line(&format!(":{text}")),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_stands_under_a_procedure_that_does_not_hold_it() {
        let mut lines = HitLines::default();
        let hits = [
            ("a", None),
            ("a", Some("M")),
            ("a", Some("M")),
            ("a", None),
            ("a", Some("FORM F")),
            ("b", Some("FORM F")),
        ];
        for (number, (source, procedure)) in hits.into_iter().enumerate() {
            lines.enter(source, procedure);
            lines.line(&format!("{number}:"));
        }
        assert_eq!(lines.finish(), "a\n0:\n=>M\n1:\n2:\na\n3:\nFORM F\n4:\nb\nFORM F\n5:");
    }
}
