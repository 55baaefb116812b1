//! From a symbol, or a line and column, to the exact name that SAP is asked about.

use crate::abap::methods;
use crate::abap::object::{Document, Object};
use crate::abap::symbol::{self, Span};
use crate::adt::check;
use crate::adt::navigation::Cursor;
use crate::adt::source::Version;
use crate::error::{Code, Error, Optional, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt, with_lf};
use crate::workbench::{Workbench, locate, places};

/// Which source a question is about.
pub struct SourceChoice<'a> {
    pub url: &'a str,
    /// In place of the stored text.
    pub source: Option<&'a str>,
    pub version: Version,
    pub main_program: Option<&'a str>,
    /// A method to go to if the text does not hold the place; a class's includes are searched too.
    pub method: Option<&'a str>,
}

/// Which name in it. Lines and columns count from 1.
#[derive(Clone, Copy)]
pub struct NamePosition<'a> {
    pub symbol: Option<&'a str>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl SourceChoice<'_> {
    /// `find` picks the place in the text.
    pub async fn cursor(self, bench: &Workbench, find: impl FnOnce(&str) -> Result<Span>) -> Result<Cursor> {
        let document = places::named(bench, self.url).await?;
        if !document.object.kind.has_syntax() {
            return Err(
                Error::invalid(format!("{document} has no source")).hint("Name the object whose code holds the name.")
            );
        }
        let (document, source): (Document, _) = match self.source {
            Some(source) => (document, bounded(source)?),
            None => locate::source(bench, &document, self.version)
                .await
                .map(|(document, source)| (document, source.text))?,
        };
        let (document, source, span) = match find(&source) {
            Ok(span) => (document, source, span),
            Err(error) => self.at_method(bench, &document, source).await?.ok_or_else(|| error.context(&document))?,
        };
        let main_program = match self.main_program {
            Some(name) if !name.contains("/sap/") && !name.trim().contains(' ') => {
                Some(places::named(bench, &format!("PROG {name}")).await?.object)
            }
            Some(url) => Some(places::named(bench, url).await?.object),
            None => {
                check::main_program(&bench.sap, &document.object).await?.and_then(|uri| Object::from_url(&uri).ok())
            }
        };
        Ok(Cursor { document, source, span, main_program })
    }

    /// The name in the method's METHOD statement.
    async fn at_method(
        &self,
        bench: &Workbench,
        document: &Document,
        source: String,
    ) -> Result<Option<(Document, String, Span)>> {
        let Some(wanted) = self.method else { return Ok(None) };
        let may_look = self.source.is_none() && document.key.is_main() && document.object.kind.has_includes();
        let (document, source) = if may_look && locate::lacks_method(&source, wanted) {
            match locate::include_with_method(bench, &document.object, &source, wanted, self.version).await {
                Err(error) if error.code == Code::NotFound => return Ok(None),
                include => include.map(|(document, source)| (document, source.text))?,
            }
        } else {
            (document.clone(), source)
        };
        let Some(method) = methods::find(&source, wanted).optional()? else { return Ok(None) };
        let span =
            symbol::occurrences(&source, &method.name).into_iter().find(|span| method.lines.contains(&span.line));
        Ok(span.map(|span| (document, source, span)))
    }
}

/// A caller's own source text, with LF line ends.
pub fn bounded(source: &str) -> Result<String> {
    if source.len() > MAX_TEXT_BYTES {
        return Err(Error::limit(format!("the source is larger than {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    Ok(with_lf(source.trim_start_matches('\u{feff}')))
}

impl<'a> NamePosition<'a> {
    /// Go clients send 0 for a line that they do not mean.
    fn line(self) -> Option<usize> {
        self.line.filter(|line| *line > 0)
    }

    /// A symbol without a line may be a method that no code mentions.
    pub fn method(self) -> Option<&'a str> {
        self.symbol.filter(|_| self.line().is_none())
    }

    pub fn is_given(self) -> bool {
        self.symbol.is_some() || self.line().is_some()
    }

    pub fn find(self, source: &str) -> Result<Span> {
        match (self.symbol, self.line(), self.column) {
            (Some(symbol), line, column) => {
                let mut all = symbol::occurrences(source, symbol);
                all.retain(|span| line.is_none_or(|line| span.line == line));
                let at_column = all.iter().find(|span| column.is_some_and(|column| touches(span, column)));
                at_column.or(all.first()).copied().ok_or_else(|| {
                    let place = line.map_or("the code".into(), |line| format!("line {line}"));
                    Error::not_found(format!("{:?} is not in {place}", excerpt(symbol, 70)))
                        .hint("Check the name. A class's local and test code is in its includes.")
                })
            }
            (None, Some(line), Some(column)) => {
                let text = line_of(source, line)?;
                symbol::in_line(source, line).into_iter().find(|span| touches(span, column)).ok_or_else(|| {
                    Error::invalid(format!("no name stands at line {line}, column {column}: {:?}", excerpt(text, 120)))
                        .hint("Give the name as `symbol` instead.")
                })
            }
            _ => Err(Error::invalid("which name is meant?").hint("Give `symbol`, or a line and a column.")),
        }
    }
}

/// Callers count columns from 1, as documented, or from 0, as SAP does. Both hit the same name.
fn touches(span: &Span, column: usize) -> bool {
    (span.start..=span.end).contains(&column)
}

pub fn line_of(source: &str, line: usize) -> Result<&str> {
    let found = line.checked_sub(1).and_then(|index| source.split('\n').nth(index));
    found.ok_or_else(|| {
        Error::invalid(format!("there is no line {line}; lines count from 1 to {}", source.lines().count()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_from_zero_and_from_one_hit_the_same_name() {
        let source = "* note\n  ä = a->b( long_name ).";
        let start = |column| {
            NamePosition { symbol: None, line: Some(2), column: Some(column) }.find(source).map(|span| span.start)
        };
        assert_eq!([6, 7, 9, 10, 12, 13, 21].map(|column| start(column).unwrap()), [6, 6, 9, 9, 12, 12, 12]);
        assert!(start(23).unwrap_err().message.starts_with("no name stands at line 2, column 23"));
    }
}
