//! Works out what a name in ABAP source stands for, as far as declarations tell without a compiler.

mod declarations;

use std::collections::HashMap;
use std::rc::Rc;

use super::fault::Outcome;
use super::state::{Db, MAIN, Object};
use crate::abap::kind::Kind;
use crate::abap::lexer::{Token, TokenKind, lex};
pub use declarations::Role;
use declarations::{Declaration, EnclosingBlocks, declarations, opening_bracket};

/// The longest chain of calls or of superclasses that is followed.
const MAX_STEPS: usize = 32;
const SQL_STATEMENTS: [&str; 3] = ["SELECT", "UPDATE", "WITH"];
/// What a bare name can stand for, the likeliest first.
const GLOBAL_KINDS: [Kind; 8] = [
    Kind::Class,
    Kind::Interface,
    Kind::Table,
    Kind::Structure,
    Kind::TableType,
    Kind::DataElement,
    Kind::DataDefinition,
    Kind::Include,
];

/// An object, or something that it declares.
#[derive(Clone)]
pub struct Target {
    pub object: Object,
    pub include: &'static str,
    pub declaration: Option<Declaration>,
}

impl Target {
    pub fn whole(object: Object) -> Self {
        Self { object, include: MAIN, declaration: None }
    }

    pub fn name(&self) -> &str {
        self.declaration.as_ref().map_or(&self.object.name, |declared| &declared.name)
    }

    pub fn is_whole(&self) -> bool {
        self.declaration.is_none() || (self.include == MAIN && self.name() == self.object.name)
    }

    pub fn is(&self, other: &Self) -> bool {
        let same_part = self.include == other.include && self.declaration == other.declaration;
        self.object.id == other.object.id && (same_part || (self.is_whole() && other.is_whole()))
    }
}

pub enum Meaning {
    Known(Box<Target>),
    /// A keyword, or a name that nothing in the sandbox declares.
    Undeclared,
    /// A parameter, component or column, which only types would tell apart.
    SomeData,
    /// A member of a class that could not be worked out.
    SomeMember,
}

/// One name in a source.
pub struct Mention {
    pub line: usize,
    pub column: usize,
    pub meaning: Meaning,
}

/// A statement, and where it stands.
struct StatementPlace<'a> {
    object: &'a Object,
    scope: &'a EnclosingBlocks,
    tokens: Vec<&'a Token<'a>>,
}

type DeclarationIndex = Rc<Vec<(&'static str, Declaration)>>;

pub struct Resolver<'a> {
    db: Db<'a>,
    indexes: HashMap<i64, DeclarationIndex>,
}

impl<'a> Resolver<'a> {
    pub fn new(db: Db<'a>) -> Self {
        Self { db, indexes: HashMap::new() }
    }

    /// Takes an unsaved text in place of the stored one.
    pub fn assume(&mut self, object: &Object, include: &'static str, text: &str) -> Outcome<()> {
        let mut index: Vec<_> = self.index(object)?.iter().filter(|(other, _)| *other != include).cloned().collect();
        index.extend(declarations(&lex(text).statements()).into_iter().map(|declared| (include, declared)));
        self.indexes.insert(object.id, Rc::new(index));
        Ok(())
    }

    /// The meaning of each name for which `wanted`, given the name in upper case, its line and its column, says yes.
    pub fn mentions(
        &mut self,
        object: &Object,
        text: &str,
        wanted: impl Fn(&str, usize, usize) -> bool,
    ) -> Outcome<Vec<Mention>> {
        let (lexed, mut scope, mut found) = (lex(text), EnclosingBlocks::default(), Vec::new());
        for statement in lexed.statements() {
            scope.follow(&statement);
            let site = StatementPlace { object, scope: &scope, tokens: statement.tokens().collect() };
            for (at, token) in site.tokens.iter().enumerate() {
                for (offset, name) in names(&site, at) {
                    let (line, column) = (token.line, token.column + offset);
                    if wanted(name.rsplit('~').next().unwrap_or_default(), line, column) {
                        found.push(Mention { line, column, meaning: self.meaning(&site, at, &name, 0)? });
                    }
                }
            }
        }
        Ok(found)
    }

    /// The METHOD statement of a class's method.
    pub fn implementation(&mut self, method: &Target) -> Outcome<Option<Target>> {
        let Some(declared) = &method.declaration else { return Ok(None) };
        let implements = |other: &Declaration| other.role == Role::Implementation && other.scope == declared.scope;
        self.find(&method.object, &declared.name, implements)
    }

    fn meaning(&mut self, site: &StatementPlace, at: usize, name: &str, steps: usize) -> Outcome<Meaning> {
        let token = |back: usize| site.tokens.get(at.checked_sub(back)?);
        let after = |word| token(1).is_some_and(|previous| previous.is(word));
        let before = |word| site.tokens.get(at + 1).is_some_and(|next| next.is(word));
        let known = |target: Option<Target>, otherwise| target.map(Box::new).map_or(otherwise, Meaning::Known);
        let in_sql = site.tokens.first().is_some_and(|first| SQL_STATEMENTS.iter().any(|word| first.is(word)));
        let is_literal = token(0).is_some_and(|own| own.kind == TokenKind::Literal);
        let qualifies =
            token(0).is_some_and(|own| own.text.get(name.len()..).is_some_and(|rest| rest.starts_with('~')));
        Ok(match name.split_once('~') {
            _ if is_literal => known(self.db.find(Kind::FunctionModule, name)?.map(Target::whole), Meaning::Undeclared),
            Some(_) if in_sql => Meaning::SomeData,
            Some((interface, member)) => known(self.member(site.object, interface, member)?, Meaning::Undeclared),
            None if qualifies => known(self.outermost(site.object, name)?, Meaning::Undeclared),
            None if after("->") || after("=>") => match self.owner(site, at, steps + 1)? {
                Some((context, class)) => known(self.member(&context, &class, name)?, Meaning::SomeMember),
                None => Meaning::SomeMember,
            },
            None if before("=") && opening_bracket(&site.tokens, at).is_some() && !in_sql => Meaning::SomeData,
            None if in_sql && !after("@") && !after("(") => known(self.global(name)?, Meaning::SomeData),
            None => known(self.visible(site, name)?, Meaning::Undeclared),
        })
    }

    /// The class before the arrow that precedes this token, with the object in which its name counts.
    fn owner(&mut self, site: &StatementPlace, at: usize, steps: usize) -> Outcome<Option<(Object, String)>> {
        let word = |at: Option<usize>| Some(site.tokens.get(at?)?.text.to_uppercase());
        let mut left = at.checked_sub(2);
        if word(left).as_deref() == Some(")") {
            left = left.and_then(|close| opening_bracket(&site.tokens, close)?.checked_sub(1));
        }
        let (Some(left), Some(name), true) = (left, word(left), steps < MAX_STEPS) else { return Ok(None) };
        let names_class = word(at.checked_sub(1)).as_deref() == Some("=>")
            || matches!(word(left.checked_sub(1)).as_deref(), Some("NEW" | "CAST"));
        Ok(match name.as_str() {
            _ if names_class => Some((site.object.clone(), name)),
            "ME" => Some((site.object.clone(), site.scope.class.clone())),
            _ => match self.meaning(site, left, &name, steps)? {
                Meaning::Known(target) => Some(target.object).zip(target.declaration.and_then(|it| it.refers_to)),
                _ => None,
            },
        })
    }

    /// A bare name: in the procedure, then in the class, the program and the repository.
    fn visible(&mut self, site: &StatementPlace, name: &str) -> Outcome<Option<Target>> {
        let EnclosingBlocks { class, procedure } = site.scope;
        let place = site.tokens.iter().map(|token| (token.line, token.column)).collect::<Vec<_>>();
        let declared_here = |declared: &Declaration| {
            declared.role != Role::Implementation
                && declared.scope.class == *class
                && place.contains(&(declared.line, declared.column))
        };
        if let Some(own) = self.find(site.object, name, declared_here)? {
            return Ok(Some(own));
        }
        if !procedure.is_empty() {
            if let Some(local) = self.find(site.object, name, |declared| declared.scope == *site.scope)? {
                return Ok(Some(local));
            }
            // The signature may stand in an interface or a superclass.
            let (owner, method) = procedure.split_once('~').unwrap_or((class, procedure));
            if let Some(Target { object, declaration: Some(signature), .. }) =
                self.member(site.object, owner, method)?
            {
                let inside = EnclosingBlocks { procedure: signature.name, ..signature.scope };
                if let Some(parameter) = self.find(&object, name, |declared| declared.scope == inside)? {
                    return Ok(Some(parameter));
                }
            }
        }
        self.member(site.object, class, name)?.map_or_else(|| self.outermost(site.object, name), |it| Ok(Some(it)))
    }

    fn member(&mut self, context: &Object, class: &str, name: &str) -> Outcome<Option<Target>> {
        let (mut context, mut class) = (context.clone(), class.to_owned());
        for _ in 0..MAX_STEPS {
            let Some(owner) = self.outermost(&context, &class)? else { break };
            let inside = EnclosingBlocks { class, procedure: String::new() };
            let found = self.find(&owner.object, name, |it| it.scope == inside && it.role != Role::Implementation)?;
            match owner.declaration.and_then(|declared| declared.refers_to) {
                Some(superclass) if found.is_none() => (context, class) = (owner.object, superclass),
                _ => return Ok(found),
            }
        }
        Ok(None)
    }

    fn outermost(&mut self, context: &Object, name: &str) -> Outcome<Option<Target>> {
        let own = self.find(context, name, |declared| declared.scope == EnclosingBlocks::default())?;
        own.map_or_else(|| self.global(name), |own| Ok(Some(own)))
    }

    fn global(&mut self, name: &str) -> Outcome<Option<Target>> {
        let objects = self.db.named(name)?;
        let Some(object) = GLOBAL_KINDS.iter().find_map(|kind| objects.iter().find(|object| object.kind == *kind))
        else {
            return Ok(None);
        };
        let header = self.find(object, name, |declared| declared.role == Role::Class)?;
        Ok(Some(header.unwrap_or_else(|| Target::whole(object.clone()))))
    }

    fn find(&mut self, object: &Object, name: &str, fits: impl Fn(&Declaration) -> bool) -> Outcome<Option<Target>> {
        let index = self.index(object)?;
        let found = index.iter().find(|(_, declared)| declared.name == name && fits(declared));
        Ok(found.map(|(include, declared)| Target {
            object: object.clone(),
            include,
            declaration: Some(declared.clone()),
        }))
    }

    fn index(&mut self, object: &Object) -> Outcome<DeclarationIndex> {
        if let Some(index) = self.indexes.get(&object.id) {
            return Ok(index.clone());
        }
        let mut index = Vec::new();
        for (include, source) in self.db.includes(object, true)? {
            index.extend(declarations(&lex(&source.text).statements()).into_iter().map(|declared| (include, declared)));
        }
        Ok(self.indexes.entry(object.id).or_insert(Rc::new(index)).clone())
    }
}

/// The names in a token, each with its offset: `a~b-c` holds `A` and `A~B`, but a component is no name of its own.
fn names(site: &StatementPlace, at: usize) -> Vec<(usize, String)> {
    let Some(token) = site.tokens.get(at) else { return Vec::new() };
    let word = token.text.split('-').next().unwrap_or_default().to_uppercase();
    let is_called = site.tokens.get(at.wrapping_sub(1)).is_some_and(|previous| previous.is("FUNCTION"));
    match (token.kind, word.split_once('~')) {
        (TokenKind::Word, Some((interface, _))) => vec![(0, interface.to_owned()), (interface.len() + 1, word.clone())],
        (TokenKind::Word, None) => vec![(0, word)],
        (TokenKind::Literal, _) if is_called => vec![(1, word.trim_matches(['\'', '`']).to_owned())],
        _ => Vec::new(),
    }
}
