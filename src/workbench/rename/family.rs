//! The classes and interfaces that share a member: by inheriting it, or through an alias of the same name.

use std::collections::BTreeSet;

use super::index::{Index, incomplete};
use super::sources::Sources;
use super::types::{Type, TypeId, Types};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::abap::type_definitions::Role;
use crate::error::{Code, Error, Optional, Result};
use crate::text::nearest;

/// The longest line of superclasses and aliases that is followed. A broken source may inherit in a circle.
const MAX_STEPS: usize = 32;
const FIXED_NAMES: [&str; 6] = ["CONSTRUCTOR", "CLASS_CONSTRUCTOR", "ME", "SUPER", "SY", "SPACE"];
/// ABAP Unit calls these methods of a test class by their names.
const FIXTURE_NAMES: [&str; 4] = ["SETUP", "TEARDOWN", "CLASS_SETUP", "CLASS_TEARDOWN"];

pub(super) struct Family {
    /// The type that declares the member first.
    pub root: TypeId,
    pub is_method: bool,
    /// The root too.
    pub types: BTreeSet<TypeId>,
}

/// A member as users write it: `RUN`, `ZIF_JOB~RUN` or `LCL_JOB=>RUN`. All parts are upper case.
pub(super) struct MemberName {
    pub class: Option<String>,
    pub interface: Option<String>,
    pub name: String,
}

impl MemberName {
    pub fn parse(text: &str) -> Self {
        let text = text.trim().trim_end_matches([')', '(', ' ']).to_uppercase().replace("->", "=>");
        let (class, rest) = text.rsplit_once("=>").map_or((None, &*text), |(class, rest)| (Some(class.into()), rest));
        let (interface, name) = rest.split_once('~').map_or((None, rest), |(first, name)| (Some(first.into()), name));
        Self { class, interface, name: name.trim().into() }
    }
}

/// Reads the global type of that name, unless the document sees one already. SAP's own may be missing.
pub(super) async fn load_type(
    sources: &mut Sources<'_>,
    seen_from: &Document,
    name: &str,
    kind: Kind,
) -> Result<Option<TypeId>> {
    let find = |sources: &Sources| Types::of(sources).named(seen_from, name).first().map(Type::id);
    if let (None, Ok(name)) = (find(sources), ObjectName::new(name)) {
        sources.load([Object::new(kind, name)]).await.optional()?;
    }
    Ok(find(sources))
}

/// The type in which the search for the member begins.
fn named_type(sources: &Sources, object: &Object, member: &MemberName) -> Result<TypeId> {
    let types = Types::of(sources);
    let is_own = |it: &Type| it.document.object == *object || it.document.object.container().as_ref() == Some(object);
    let mut own: Vec<_> = types.all().filter(is_own).collect();
    let declares = |it: &Type| it.block.declaration(&member.name).is_some();
    match &member.class {
        Some(class) => own.retain(|it| it.block.name == *class),
        None if own.iter().any(|it| it.is_global() && declares(it)) || !own.iter().any(declares) => {
            own.retain(Type::is_global);
        }
        None => own.retain(declares),
    }
    own.sort_by_key(|it| &it.block.name);
    match own[..] {
        [only] => Ok(only.id()),
        [] => Err(Error::not_found(format!("{object} has no class that declares {}", member.name))
            .hint("Check the name with `vsp outline`. For a class in an include of a program, name that include.")),
        [first, second, ..] => {
            let (name, first, second) = (&member.name, &first.block.name, &second.block.name);
            Err(Error::new(Code::NotUnique, format!("{first} and {second} in {object} both declare {name}"))
                .hint(format!("Name the class too, as in {}=>{first}=>{name}.", object.name)))
        }
    }
}

/// Goes from a redefinition, an implementation, an alias or a subclass up to the first declaration.
async fn root(sources: &mut Sources<'_>, object: &Object, member: &MemberName) -> Result<TypeId> {
    let (start, name) = (named_type(sources, object, member)?, &member.name);
    let (mut current, mut known) = (start.clone(), Vec::new());
    let mut next = member.interface.clone().map(|interface| (interface, Kind::Interface));
    for _ in 0..MAX_STEPS {
        if let Some((above, kind)) = next.take() {
            let Some(found) = load_type(sources, &current.0, &above, kind).await? else { break };
            current = found;
        }
        let types = Types::of(sources);
        let Some(Type { block, .. }) = types.get(&current) else { break };
        known.extend(block.members.iter().filter(|it| it.is_declaration()).map(|it| it.name.clone()));
        match block.declaration(name).map(|declared| &declared.role) {
            Some(Role::Method | Role::Attribute) => return Ok(current),
            Some(Role::Alias(target)) => match target.split_once('~') {
                Some((interface, same)) if same == name => next = Some((interface.into(), Kind::Interface)),
                _ => {
                    return Err(Error::not_supported(format!("{}=>{name} is only an alias for {target}", current.1))
                        .hint(format!("Rename {}, or edit the alias.", target.replace('~', "=>"))));
                }
            },
            Some(Role::Other) => {
                return Err(Error::not_supported(format!("{}=>{name} is a type or an event", current.1))
                    .hint("vsp renames methods, attributes and constants. Rename this in Eclipse."));
            }
            _ => match (implemented_interface(sources, &current, name), &block.superclass) {
                (Some(interface), _) => next = Some((interface, Kind::Interface)),
                (None, Some(superclass)) => next = Some((superclass.clone(), Kind::Class)),
                (None, None) => break,
            },
        }
    }
    let guess = nearest(name, known.iter().map(String::as_str)).filter(|near| near != name);
    Err(Error::not_found(format!("vsp finds no declaration of a method or attribute {name} for {}", start.1))
        .hint(guess.map_or("Check the name with `vsp outline`.".into(), |near| format!("Did you mean {near}?"))))
}

/// The one interface whose method of this name the class implements.
fn implemented_interface(sources: &Sources, (document, class): &TypeId, name: &str) -> Option<String> {
    let blocks = sources.all.get(document)?.blocks.iter().filter(|block| block.name == *class);
    let methods = blocks.flat_map(|block| &block.members).filter_map(|member| member.name.split_once('~'));
    let mut interfaces: BTreeSet<_> = methods.filter(|(_, own)| *own == name).map(|(interface, _)| interface).collect();
    interfaces.pop_first().filter(|_| interfaces.is_empty()).map(Into::into)
}

impl Family {
    /// Subclasses and implementing classes are found through the where-used lists of the types, wherever they are.
    pub async fn find(
        sources: &mut Sources<'_>,
        index: &mut Index,
        object: &Object,
        member: &MemberName,
    ) -> Result<Self> {
        let root = root(sources, object, member).await?;
        let types = Types::of(sources);
        let declared = types.get(&root).and_then(|it| Some((it.block, it.block.declaration(&member.name)?)));
        let (block, declared) = declared.ok_or_else(|| Error::internal("the declaration has gone"))?;
        let (is_method, is_private) = (declared.role == Role::Method, declared.is_private);
        for name in [&sources.old, &sources.new] {
            if FIXED_NAMES.contains(&&**name) || (block.is_for_testing && FIXTURE_NAMES.contains(&&**name)) {
                return Err(Error::invalid(format!("ABAP gives the name {name} a meaning of its own"))
                    .hint("Nothing can be renamed from it or to it."));
            }
        }
        let mut family = Self { types: BTreeSet::from([root.clone()]), root, is_method };
        let mut newcomers = if is_private { Vec::new() } else { vec![family.root.clone()] };
        while !newcomers.is_empty() {
            let types = Types::of(sources);
            let open =
                newcomers.iter().filter_map(|id| types.get(id)).filter(|it| it.is_global() && !it.block.is_final);
            let open: Vec<_> = open.map(|it| it.document.object.clone()).collect();
            let users = index.add_users_of_types(sources.bench, &open).await?;
            sources.load(users).await?;
            newcomers = family.next_generation(sources)?;
            family.types.extend(newcomers.iter().cloned());
        }
        Ok(family)
    }

    fn next_generation(&self, sources: &Sources) -> Result<Vec<TypeId>> {
        let (types, mut found) = (Types::of(sources), Vec::new());
        for candidate in types.all().filter(|it| !self.types.contains(&it.id())) {
            let aliased = match candidate.block.declaration(&sources.old).map(|member| &member.role) {
                Some(Role::Alias(target)) => target.split_once('~').filter(|(_, name)| *name == sources.old),
                _ => None,
            };
            for above in
                aliased.map(|(interface, _)| interface).into_iter().chain(candidate.block.superclass.as_deref())
            {
                if self.includes(&types, candidate.document, above)? {
                    found.push(candidate.id());
                }
            }
        }
        Ok(found)
    }

    /// Whether this name of a type means one of the family in this document.
    pub fn includes(&self, types: &Types, document: &Document, name: &str) -> Result<bool> {
        let meant = types.named(document, name);
        let is_ours = meant.iter().any(|it| self.types.contains(&it.id()));
        if is_ours && meant.len() > 1 {
            return Err(incomplete(format!(
                "several programs define {name}, and {} may belong to any",
                document.object
            ))
            .hint("Narrow `packages` to one of them, or rename it in Eclipse."));
        }
        Ok(is_ours)
    }
}
