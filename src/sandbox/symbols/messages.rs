//! Where a source names a message. A class or number in a variable is known only when the program runs.

use std::rc::Rc;

use super::declarations::Sort;
use super::meaning::Site;
use super::repository::Unit;
use super::resolver::Resolver;
use super::roles::message_number;
use super::words::{Position, Words};

/// A class or a number, as a source spells it.
#[derive(Clone)]
pub struct Spelt {
    pub value: String,
    pub statement: usize,
    pub position: Position,
    pub length: usize,
}

pub struct MessageKey {
    pub class: Spelt,
    pub number: Option<Spelt>,
}

/// A word, or the inside of a literal.
fn spelt(words: Words, statement: usize, at: usize) -> Spelt {
    let (literal, (line, column)) = (words.literal(at), words.position(at));
    let text = literal.unwrap_or(words.text(at));
    let position = (line, column + usize::from(literal.is_some()));
    Spelt { value: text.trim().into(), statement, position, length: text.chars().count() }
}

fn number(words: Words, statement: usize, at: usize) -> Option<Spelt> {
    let found = spelt(words, statement, at);
    let number: u16 = message_number(&found.value).unwrap_or(&found.value).parse().ok()?;
    Some(Spelt { value: format!("{number:03}"), ..found })
}

impl Resolver<'_> {
    pub(super) fn message_keys(&self, unit: &Rc<Unit>) -> Vec<MessageKey> {
        let mut keys = constants(unit);
        for statement in unit.parsed.statements_with("MESSAGE") {
            let site = Site::new(unit, statement);
            keys.extend((0..site.words().count()).flat_map(|at| self.keys_at(&site, at)));
        }
        keys
    }

    fn keys_at(&self, site: &Site, at: usize) -> Vec<MessageKey> {
        let (words, statement) = (site.words(), site.statement);
        let is_message = words.text(at) == "MESSAGE"
            && (matches!(words.head(), "MESSAGE" | "RAISE")
                || words.opening(at).is_some_and(|open| words.constructor(open.wrapping_sub(1)) == Some("THROW")));
        let (classes, number) = match words.text(at + 1) {
            _ if words.text(at) == "MESSAGE-ID" => (vec![spelt(words, statement, at + 1)], None),
            "ID" if is_message => {
                let given = words.find(at + 2, "NUMBER").filter(|it| message_number(words.text(it + 1)).is_none());
                let class = words.literal(at + 2).map(|_| spelt(words, statement, at + 2));
                (Vec::from_iter(class), given.and_then(|keyword| number(words, statement, keyword + 1)))
            }
            short if is_message && message_number(short).is_some() => {
                let own = spelt(words, statement, at + 1);
                let classes = if words.has_bracket(at + 1) {
                    vec![spelt(words, statement, at + 3)]
                } else {
                    self.default_classes(&site.unit).into_iter().map(|value| Spelt { value, ..own.clone() }).collect()
                };
                (classes, number(words, statement, at + 1))
            }
            _ => return Vec::new(),
        };
        classes.into_iter().map(|class| MessageKey { class, number: number.clone() }).collect()
    }

    /// What MESSAGE-ID names, in each program that holds the source.
    fn default_classes(&self, unit: &Unit) -> Vec<String> {
        let named = |unit: &Rc<Unit>| {
            unit.parsed.statements_with("MESSAGE-ID").into_iter().find_map(|statement| {
                let words = unit.parsed.words(statement);
                Some(spelt(words, statement, words.find(1, "MESSAGE-ID")? + 1).value)
            })
        };
        self.repository.program(&unit.object).units.iter().filter_map(named).collect()
    }
}

/// The structures by which exception classes name their texts.
fn constants(unit: &Unit) -> Vec<MessageKey> {
    let parsed = &unit.parsed;
    let components = |name: &str| {
        let declared = parsed.named(name).iter().map(|&index| &parsed.declarations[index]);
        let values = declared.filter(|it| it.sort == Sort::Component).filter_map(|it| {
            let words = parsed.words(it.statement);
            let value = words.find(2, "VALUE").filter(|_| words.head() == "CONSTANTS")? + 1;
            Some((it.parent, words, it.statement, value))
        });
        values.collect::<Vec<_>>()
    };
    let numbers = components("MSGNO");
    let classes = components("MSGID").into_iter().filter(|(_, words, _, at)| words.literal(*at).is_some());
    let keys = classes.map(|(parent, words, statement, at)| MessageKey {
        class: spelt(words, statement, at),
        number: numbers
            .iter()
            .find(|it| it.0 == parent)
            .and_then(|&(_, words, statement, at)| number(words, statement, at)),
    });
    keys.collect()
}
