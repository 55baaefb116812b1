//! Reads a CDS view: what it selects from, and the ABAP SQL that gives its rows.

use crate::sandbox::tokens::{Dialect, Token, TokenClass, find_outside_brackets, tokenize, without_annotations};

pub struct View {
    tokens: Vec<Token>,
}

impl View {
    pub fn parse(source: &str) -> Option<Self> {
        Some(Self { tokens: without_annotations(tokenize(source, Dialect::Cds).ok()?) })
    }

    fn position(&self, first: &str, second: &str) -> Option<usize> {
        self.tokens.windows(2).position(|pair| matches!(pair, [a, b] if a.is(first) && b.is(second)))
    }

    pub fn has_parameters(&self) -> bool {
        self.position("WITH", "PARAMETERS").is_some()
    }

    /// Its type in SAP's dependency graph, if it is a view at all.
    pub fn graph_type(&self) -> Option<&'static str> {
        let types = [
            ("AS", "PROJECTION", "CDS_PROJECTION_VIEW"),
            ("TABLE", "FUNCTION", "CDS_TABLE_FUNCTION"),
            ("EXTEND", "VIEW", ""),
            ("VIEW", "ENTITY", "CDS_VIEW_ENTITY"),
            ("AS", "SELECT", "CDS_VIEW"),
        ];
        let found = types.into_iter().find(|(first, second, _)| self.position(first, second).is_some());
        found.map(|(_, _, name)| name).filter(|name| !name.is_empty())
    }

    /// The names after FROM and JOIN, each with its relation in SAP's dependency graph.
    pub fn data_sources(&self) -> Vec<(&'static str, &str)> {
        let mut sources = Vec::new();
        let mut join = "INNER_JOIN";
        for (at, pair) in self.tokens.windows(2).enumerate() {
            let [before, token] = pair else { continue };
            let relation = match token.text.as_str() {
                _ if token.class != TokenClass::Word => None,
                "FROM" => Some("FROM"),
                "ON" if before.is("PROJECTION") => Some("FROM"),
                "JOIN" => Some(std::mem::replace(&mut join, "INNER_JOIN")),
                side => {
                    let is_call = self.tokens.get(at + 2).is_some_and(|next| next.is("("));
                    let sides = [("LEFT", "LEFT_OUTER_JOIN"), ("RIGHT", "RIGHT_OUTER_JOIN"), ("CROSS", "CROSS_JOIN")];
                    join = sides.iter().find(|(word, _)| *word == side && !is_call).map_or(join, |(_, name)| name);
                    None
                }
            };
            let name = || self.tokens.iter().skip(at + 2).find(|token| !token.is("("));
            sources.extend(relation.and_then(|relation| Some((relation, name()?.text.as_str()))));
        }
        sources
    }

    /// The same selection in ABAP SQL. Associations are left out, so a path through one fails later.
    pub fn as_select(&self) -> Option<Vec<Token>> {
        let start = self.position("AS", "SELECT").or_else(|| self.position("AS", "PROJECTION"))?;
        let (keyword, rest) = self.tokens.get(start + 1..)?.split_first()?;
        let (head, rest) = rest.split_at(rest.iter().position(|token| token.is("FROM") || token.is("ON"))? + 1);
        let (sources, rest) = rest.split_at(find_outside_brackets(rest, |token| token.is("{"))?);
        let associations = sources.iter().position(|token| token.is("ASSOCIATION") || token.is("COMPOSITION"));
        let (sources, associations) = sources.split_at(associations.unwrap_or(sources.len()));

        let mut select = vec![keyword.replaced("SELECT")];
        select.extend(head.iter().filter(|token| token.is("DISTINCT")).cloned());
        let mut rest = rest;
        while !rest.first()?.is("}") {
            let body = rest.get(1..)?;
            let element;
            (element, rest) = body.split_at(find_outside_brackets(body, |token| token.is(",") || token.is("}"))?);
            if !exposes_association(element, associations) {
                select.extend(element.iter().skip_while(|token| token.is("KEY")).cloned());
                select.push(keyword.replaced(","));
            }
        }
        select.pop();
        select.push(keyword.replaced("FROM"));
        select.extend(sources.iter().chain(rest.iter().skip(1)).filter(|token| !token.is(";")).cloned());
        Some(select.into_iter().map(|token| if token.is(".") { token.replaced("~") } else { token }).collect())
    }
}

fn exposes_association(element: &[Token], declarations: &[Token]) -> bool {
    let declared =
        |name: &Token| declarations.windows(2).any(|pair| matches!(pair, [a, b] if a.is("AS") && b.is(&name.text)));
    element.iter().any(|token| token.is("REDIRECTED"))
        || element.last().is_none_or(|name| name.text.starts_with('_') || declared(name))
}
