//! An ABAP source cut into statements, with its declarations, and a bounded cache of such sources.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::declarations::{Collector, Declaration, Scope};
use super::words::{Word, Words};
use crate::abap::lexer::lex;
use crate::sync::lock;

/// Of source text. With words and declarations, it takes about six times as much memory.
const MAX_CACHED_BYTES: usize = 12 << 20;

struct Statement {
    words: Range<usize>,
    bytes: Range<usize>,
    scope: Arc<Scope>,
}

pub struct Parsed {
    pub text: String,
    upper_case: String,
    words: Vec<Word>,
    statements: Vec<Statement>,
    pub declarations: Vec<Declaration>,
    by_name: HashMap<String, Vec<usize>>,
    /// The programs that it includes.
    pub includes: Vec<String>,
}

impl Parsed {
    fn new(text: String) -> Self {
        let (upper_case, mut collector) = (text.to_ascii_uppercase(), Collector::default());
        let (mut all, mut statements, mut includes) = (Vec::new(), Vec::new(), Vec::new());
        for statement in lex(&text).statements() {
            let (first, mut previous) = (all.len(), None);
            all.extend(statement.tokens().map(|token| Word::new(token, previous.replace(token))));
            let words = Words { source: &upper_case, all: &all[first..] };
            if words.head() == "INCLUDE" && matches!(words.text(2), "" | "IF") {
                includes.push(words.text(1).to_owned());
            }
            statements.push(Statement {
                words: first..all.len(),
                bytes: statement.range(),
                scope: collector.add(words),
            });
        }
        all.shrink_to_fit();
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, declaration) in collector.declarations.iter().enumerate() {
            by_name.entry(declaration.name.clone()).or_default().push(index);
        }
        Self { text, upper_case, words: all, statements, declarations: collector.declarations, by_name, includes }
    }

    pub fn words(&self, statement: usize) -> Words<'_> {
        Words { source: &self.upper_case, all: &self.words[self.statements[statement].words.clone()] }
    }

    pub fn scope(&self, statement: usize) -> &Scope {
        &self.statements[statement].scope
    }

    /// The numbers of the declarations of this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The numbers of the statements that may hold this text, which is in upper case.
    pub fn statements_with(&self, text: &str) -> Vec<usize> {
        let offsets: Vec<_> = self.upper_case.match_indices(text).map(|(offset, _)| offset).collect();
        let holds = |Statement { bytes, .. }: &Statement| {
            offsets.get(offsets.partition_point(|&offset| offset < bytes.start)).is_some_and(|it| *it < bytes.end)
        };
        let count = if offsets.is_empty() { 0 } else { self.statements.len() };
        (0..count).filter(|&number| holds(&self.statements[number])).collect()
    }

    /// The numbers of the statements that may have a word in this line.
    pub fn statements_in(&self, line: usize) -> impl Iterator<Item = usize> {
        (0..self.statements.len()).filter(move |&number| {
            let words = self.words(number);
            (words.position(0).0..=words.position(words.count().saturating_sub(1)).0).contains(&line)
        })
    }
}

/// An object's id, an include, and the length of its text, so that a stored and an unsaved text can both stay.
type Key = (i64, &'static str, usize);

/// An entry counts only if its whole text is the one asked for, so no change can leave a stale one.
#[derive(Default)]
pub struct ParsedSources(Mutex<HashMap<Key, Arc<Parsed>>>);

impl ParsedSources {
    pub(super) fn get(&self, object: i64, include: &'static str, text: String) -> Arc<Parsed> {
        let (key, mut cached) = ((object, include, text.len()), lock(&self.0));
        if let Some(parsed) = cached.get(&key).filter(|parsed| parsed.text == text) {
            return parsed.clone();
        }
        let mut room = MAX_CACHED_BYTES.saturating_sub(text.len());
        cached.retain(|&(_, _, length), _| room.checked_sub(length).map(|left| room = left).is_some());
        let parsed = Arc::new(Parsed::new(text));
        cached.insert(key, parsed.clone());
        parsed
    }
}
