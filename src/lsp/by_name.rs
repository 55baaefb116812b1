//! Finds a declaration without SAP, from the outlines of the folder's files. What could be two things is neither.

use std::sync::Arc;

use super::file::File;
use super::folder::{Folder, Target};
use crate::abap::includes;
use crate::abap::kind::Kind;
use crate::abap::lexer::{Token, TokenKind, lex};
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object, group_member};
use crate::abap::outline::{Symbol, SymbolKind};
use crate::abap::symbol::Span;

/// How many selectors, types and superclasses are followed. A broken source may refer to itself.
const MAX_STEPS: usize = 8;

#[derive(Clone)]
pub struct Declared {
    pub file: Arc<File>,
    pub symbol: Symbol,
}

/// What a name can mean, with the innermost scope first.
type Scopes = Vec<Vec<Declared>>;

pub fn find(folder: &Folder, file: &Arc<File>, span: Span) -> Option<Target> {
    if file.symbol_named_at(span).is_some_and(is_declaration) {
        return Some(Target { file: file.clone(), name: Some(span) });
    }
    let (offset, name) = (file.source.offset(span.line, span.start), file.source.slice(span));
    let (before, after) = file.source.content.split_at(offset);
    if file.is_abap() && is_formal_parameter(before, &after[name.len()..]) {
        return None;
    }
    let is_called = before.ends_with('\'');
    if !is_called && let Some(Declared { file, symbol }) = Lookup::new(folder).name(file, offset, name) {
        let name = Some(file.source.span_of(&symbol.name_bytes));
        return Some(Target { file, name });
    }
    let name = ObjectName::new(name).ok().filter(|_| !before.ends_with(['>', '-', '~', '.']))?;
    let files = if is_called { folder.modules_named(&name) } else { folder.objects_named(&name) };
    match &files[..] {
        [file] => Some(Target { file: file.clone(), name: None }),
        _ => None,
    }
}

/// Everything that a name beginning at this byte can mean.
pub fn candidates(folder: &Folder, file: &Arc<File>, offset: usize) -> Vec<Declared> {
    Lookup::new(folder).scopes(file, offset).into_iter().flatten().collect()
}

fn is_declaration(symbol: &Symbol) -> bool {
    !symbol.is_implementation && symbol.kind != SymbolKind::ImplementedInterface && !symbol.name.contains('~')
}

/// In `run( count = 1 )` and `EXPORTING count = 1`, `count` is not the variable of that name.
fn is_formal_parameter(before: &str, after: &str) -> bool {
    let tokens = lex(before).tokens;
    let statement = tokens.rsplit(|token| token.kind == TokenKind::Period).next().unwrap_or_default();
    let count = |word| statement.iter().filter(|token| token.is(word)).count();
    let is_passing = ["EXPORTING", "IMPORTING", "CHANGING", "TABLES", "EXCEPTIONS"].into_iter().any(|it| count(it) > 0);
    let is_assigned = after.trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('>'));
    is_assigned && (count("(") > count(")") || is_passing)
}

#[derive(Clone, Copy)]
struct Lookup<'a> {
    folder: &'a Folder<'a>,
    steps_left: usize,
}

impl<'a> Lookup<'a> {
    fn new(folder: &'a Folder<'a>) -> Self {
        Self { folder, steps_left: MAX_STEPS }
    }

    fn deeper(self) -> Option<Self> {
        Some(Self { steps_left: self.steps_left.checked_sub(1)?, ..self })
    }

    fn name(self, file: &Arc<File>, offset: usize, name: &str) -> Option<Declared> {
        for mut scope in self.scopes(file, offset) {
            scope.retain(|declared| declared.symbol.name.eq_ignore_ascii_case(name));
            if !scope.is_empty() {
                return scope.pop().filter(|_| scope.is_empty());
            }
        }
        self.class(file, name).filter(|_| !file.source.content[..offset].ends_with(['>', '-', '~']))
    }

    fn scopes(self, file: &Arc<File>, offset: usize) -> Scopes {
        let before = &file.source.content[..offset];
        let Some(rest) = ["=>", "->", "-", "~"].into_iter().find_map(|selector| before.strip_suffix(selector)) else {
            return self.scopes_around(file, offset);
        };
        let owner = || {
            let word = file.source.word_at(file.source.span_of(&(rest.len()..rest.len())))?;
            let (start, name) = (file.source.offset(word.line, word.start), file.source.slice(word));
            match name.to_lowercase().as_str() {
                _ if before.ends_with("=>") || before.ends_with('~') => self.class(file, name),
                "me" => self.class_around(file, offset),
                "super" => self.superclass(&self.class_around(file, offset)?),
                _ => self.deeper()?.name(file, start, name),
            }
        };
        owner().map(|owner| self.members(&owner)).unwrap_or_default()
    }

    fn scopes_around(self, file: &Arc<File>, offset: usize) -> Scopes {
        let class_scopes = self.class_around(file, offset).map(|class| self.members(&class)).unwrap_or_default();
        let mut scopes = Scopes::new();
        if let Some(procedure) = file.symbols_around(offset).into_iter().find(|symbol| symbol.kind.is_procedure()) {
            scopes.push(declared(file, &procedure.locals));
            // A redefinition has the parameters of the method above it.
            let (name, signatures) = match procedure.name.split_once('~') {
                Some((interface, name)) => (name, self.class(file, interface).map(|it| self.members(&it))),
                None => (procedure.name.as_str(), Some(class_scopes.clone())),
            };
            let methods = signatures.into_iter().flatten().flatten();
            let same = methods.filter(|method| method.symbol.name.eq_ignore_ascii_case(name));
            scopes.extend(same.map(|method| declared(&method.file, &method.symbol.locals)));
        }
        scopes.extend(class_scopes);
        scopes.push(self.program(file).iter().flat_map(|file| declared(file, file.symbols())).collect());
        scopes
    }

    /// Those of a class and its superclasses, of a structure, or of a variable's type.
    fn members(self, owner: &Declared) -> Scopes {
        let Declared { file, symbol } = owner;
        let further = match symbol.kind {
            SymbolKind::Class => self.superclass(owner),
            _ if symbol.children.is_empty() => self.type_of(owner),
            _ => None,
        };
        let inherited = self.deeper().zip(further).map(|(lookup, further)| lookup.members(&further));
        std::iter::once(declared(file, &symbol.children)).chain(inherited.into_iter().flatten()).collect()
    }

    fn type_of(self, Declared { file, symbol }: &Declared) -> Option<Declared> {
        let tokens = lex(&file.source.content[symbol.name_bytes.end..symbol.bytes.end]).tokens;
        let is_typing = |token: &Token| token.is("TYPE") || token.is("LIKE");
        let (start, name) = match &tokens[tokens.iter().position(is_typing)? + 1..] {
            [reference, _, name, ..] if reference.is("REF") => return self.class(file, name.text),
            [_, selector, name, ..] if selector.is("=>") => (name.start, name.text),
            [name, ..] => (name.start, name.text),
            [] => return None,
        };
        self.deeper()?.name(file, symbol.name_bytes.end + start, name)
    }

    fn class_around(self, file: &Arc<File>, offset: usize) -> Option<Declared> {
        self.class(file, &file.symbols_around(offset).first()?.name)
    }

    fn superclass(self, Declared { file, symbol }: &Declared) -> Option<Declared> {
        self.class(file, symbol.declaration.split(' ').skip_while(|it| !it.eq_ignore_ascii_case("INHERITING")).nth(2)?)
    }

    /// A class or interface of the file's program, or else a global one.
    fn class(self, file: &Arc<File>, name: &str) -> Option<Declared> {
        let is_it = |symbol: &&Symbol| {
            matches!(symbol.kind, SymbolKind::Class | SymbolKind::Interface)
                && is_declaration(symbol)
                && symbol.name.eq_ignore_ascii_case(name)
        };
        let in_file = |file: Arc<File>| Some(Declared { symbol: file.symbols().iter().find(is_it)?.clone(), file });
        let global = |kind| in_file(self.folder.file(&Object::new(kind, ObjectName::new(name).ok()?).main())?);
        in_file(file.clone())
            .or_else(|| self.program(file).into_iter().find_map(in_file))
            .or_else(|| global(Kind::Class).or_else(|| global(Kind::Interface)))
    }

    /// The file and those that are compiled with it, as far as it or its function group names them.
    fn program(self, file: &Arc<File>) -> Vec<Arc<File>> {
        let Ok(Document { object, .. }) = file.document() else { return vec![file.clone()] };
        let group = object.container().or_else(|| object.kind.has_members().then(|| object.clone()));
        let main = group.as_ref().and_then(|group| self.folder.file(&group.main()));
        let include = |name: String| {
            let name = ObjectName::new(&name).ok()?;
            let in_group = group.as_ref().map(|group| group_member(group.name.clone(), name.clone()));
            Some(in_group.into_iter().chain([Object::new(Kind::Include, name)]).map(|object| object.main()))
        };
        let named = [file].into_iter().chain(&main).flat_map(|file| includes::named_in(&file.source.content));
        let own = object.kind.spec().documents.iter().map(|spec| object.document(spec.key));
        let mut documents: Vec<_> = own.chain(named.filter_map(include).flatten()).collect();
        documents.retain(|document| !file.holds(document) && !document.is_live());
        documents.sort();
        documents.dedup();
        [file.clone()].into_iter().chain(documents.iter().filter_map(|document| self.folder.file(document))).collect()
    }
}

fn declared(file: &Arc<File>, symbols: &[Symbol]) -> Vec<Declared> {
    let declarations = symbols.iter().filter(|symbol| is_declaration(symbol));
    declarations.map(|symbol| Declared { file: file.clone(), symbol: symbol.clone() }).collect()
}
