//! The names in a source that is not ABAP. Only those of other objects, and `class=>method`, are understood.

use super::lookup::{TYPES, WITH_FIELDS};
use super::meaning::{Meaning, Mention};
use super::resolver::Resolver;
use super::words::{Position, is_in};
use crate::abap::kind::{Content, Kind};
use crate::sandbox::state::Object;
use crate::sandbox::tokens::{Dialect, Token, TokenClass, tokenize, without_annotations};

/// What comes before the name of a table or an entity.
const BEFORE_TABLES: &str = "FROM JOIN TO OF ON FOR TABLE VIEW ENTITY TYPE WITH INCLUDE EXPOSE PARENT CHILD KEY ]";

impl Resolver<'_> {
    pub(super) fn mentions_outside_abap(
        &self,
        object: &Object,
        text: &str,
        wanted: impl Fn(&str, Position) -> bool,
    ) -> Vec<Mention> {
        let content = object.kind.spec().content;
        let is_cds = matches!(content, Content::Cds | Content::Dictionary);
        // Quotes and slashes mean something else in JSON and XML.
        let text = if is_cds { text.into() } else { text.replace(['\'', '`', '*', '-'], " ").replace("//", "  ") };
        let tokens = without_annotations(tokenize(&text, Dialect::Cds).unwrap_or_default());
        let words = tokens.iter().enumerate().filter(|(_, token)| token.class == TokenClass::Word);
        let named = words.filter(|(_, token)| wanted(&token.text, (token.line, token.column)));
        let mention = |(at, token): (usize, &Token)| Mention {
            position: (token.line, token.column),
            length: token.text.chars().count(),
            meaning: if is_cds {
                self.in_cds(object.kind, &tokens, at)
            } else {
                Meaning::object(self.repository.object(&token.text, &TYPES))
            },
            place: None,
        };
        named.map(mention).collect()
    }

    fn in_cds(&self, kind: Kind, tokens: &[Token], at: usize) -> Meaning {
        let text = |at: usize| tokens.get(at).filter(|it| it.class != TokenClass::Text).map_or("", |it| &it.text);
        let (name, previous, next) = (text(at), text(at.wrapping_sub(1)), text(at + 1));
        let is_alias = || (1..tokens.len()).any(|it| is_in(text(it - 1), "AS ALIAS") && text(it) == name);
        let is_view = kind == Kind::DataDefinition;
        let kinds: &[Kind] = match (previous, next) {
            (">", _) if text(at.wrapping_sub(2)) == "=" => {
                return self.member(self.dictionary_type(text(at.wrapping_sub(3))), name);
            }
            (".", _) | (_, ":") => &[],
            (_, ".") if is_alias() => &[],
            (_, ".") => &WITH_FIELDS,
            ("CLASS" | "METHOD", _) => &[Kind::Class],
            // The type in a cast.
            ("AS", ")" | "PRESERVING") => &[Kind::DataElement],
            (":" | "PARAMETER" | "BOXED" | "CONTROL", _) => &TYPES,
            ("TO", _) if !is_view => &TYPES,
            ("KEY", _) if is_view => &[],
            _ if is_in(previous, BEFORE_TABLES) => &WITH_FIELDS,
            ("(" | "MANY" | "ONE", _) if !is_view || is_in(next, "AS INNER LEFT RIGHT JOIN ON") && previous != "(" => {
                &WITH_FIELDS
            }
            ("(", _) if is_in(text(at.wrapping_sub(2)), "FROM JOIN") => &WITH_FIELDS,
            _ => &[],
        };
        Meaning::object(self.repository.object(name, kinds))
    }
}
