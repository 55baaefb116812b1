//! Whether a word that is no keyword is a macro from another source.

use std::collections::HashSet;

use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Db, Object};

const MAX_TYPE_POOL_NAME: usize = 5;

#[derive(Clone, Copy)]
pub enum Macro {
    Defined,
    OfTypeGroup,
    /// SAP may have it in a source that the sandbox lacks.
    Possible,
    Undefined,
}

/// `text` is the source of `object` that is being checked, which need not be saved.
pub fn find(db: Db, object: &Object, text: &str, name: &str) -> Outcome<Macro> {
    Ok(if let Some(kind) = defined_in(db, name)? {
        if kind == Kind::TypeGroup { Macro::OfTypeGroup } else { Macro::Defined }
    } else if may_be_global(name) || lacks_include(db, object, text)? {
        Macro::Possible
    } else {
        Macro::Undefined
    })
}

/// A draft counts, as it may be activated together with its user.
fn defined_in(db: Db, name: &str) -> Outcome<Option<Kind>> {
    for object in db.mentioning(&format!("DEFINE {name}"))? {
        for (_, source) in db.includes(&object, false)? {
            if lex(&source.text).statements().iter().any(|statement| statement.starts_with(&["DEFINE", name])) {
                return Ok(Some(object.kind));
            }
        }
    }
    Ok(None)
}

/// Any program can use a type pool's macros, which start with its name, and HR's macros in table TRMAC.
fn may_be_global(name: &str) -> bool {
    let is_pool = |pool: &str| (1..=MAX_TYPE_POOL_NAME).contains(&pool.len()) && !pool.contains(['-', '<', '~']);
    name.split_once('_').is_some_and(|(pool, _)| is_pool(pool)) || name.starts_with("RP-") || name.starts_with("PNP-")
}

/// Whether a program that holds this source names an include that the sandbox does not have.
fn lacks_include(db: Db, object: &Object, text: &str) -> Outcome<bool> {
    let includes = |user: &Object, name: &str| Ok(includes_of(db, user)?.iter().any(|included| included == name));
    let mut wanted = included(text);
    for user in db.with_users(vec![object.clone(), db.main_object(object)?], includes)? {
        wanted.extend(includes_of(db, &user)?);
    }
    let mut seen = HashSet::new();
    while let Some(name) = wanted.pop() {
        if !seen.insert(name.clone()) {
            continue;
        }
        match db
            .named(&name)?
            .iter()
            .find(|found| matches!(found.kind, Kind::Include | Kind::GroupInclude | Kind::Program))
        {
            // It names the generated includes of the function modules.
            Some(include) if include.is_module_list() => {}
            Some(include) => wanted.extend(includes_of(db, include)?),
            None => return Ok(true),
        }
    }
    Ok(false)
}

fn includes_of(db: Db, object: &Object) -> Outcome<Vec<String>> {
    Ok(db.includes(object, false)?.iter().flat_map(|(_, source)| included(&source.text)).collect())
}

fn included(text: &str) -> Vec<String> {
    let lexed = lex(text);
    let statements = lexed.statements().into_iter().filter(|statement| statement.starts_with(&["INCLUDE"]));
    let programs = statements.filter(|statement| statement.get(2).is_none() || statement.has(2, "IF"));
    programs.filter_map(|statement| Some(statement.get(1)?.text.to_uppercase())).collect()
}
