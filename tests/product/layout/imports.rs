//! The files of one folder import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::{rust_files, without_tests};
use crate::support::project;

/// A module or an item, below the crate's root.
type ModulePath = Vec<String>;
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

fn modules() -> BTreeMap<ModulePath, String> {
    let source = project().join("src");
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let module = |path: std::path::PathBuf| {
        let parts = path.strip_prefix(&source).unwrap().with_extension("");
        let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod");
        (parts.collect(), comment.replace_all(&without_tests(&path), "").into_owned())
    };
    rust_files(&source).into_iter().map(module).collect()
}

fn resolve<'a>(module: &ModulePath, words: impl Iterator<Item = &'a str>) -> ModulePath {
    let mut path = module.clone();
    for word in words.map(str::trim).filter(|word| !word.is_empty()) {
        match word {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        }
    }
    path
}

/// For each file or folder, the siblings that it uses, also through what their parent re-exports.
fn sibling_imports(modules: &BTreeMap<ModulePath, String>) -> Imports {
    let export = Regex::new(r"(?m)^(?:pub\S* )?use (?:self::)?(\w+)::([^;]*);").unwrap();
    let mut owners: BTreeMap<_, _> = modules.keys().map(|module| (module.clone(), module.clone())).collect();
    for (module, text) in modules {
        for found in export.captures_iter(text) {
            let child = resolve(module, found[1].split("::"));
            for name in found[2].split(['{', ',', '}']).filter(|_| modules.contains_key(&child)) {
                owners.entry(resolve(module, name.rsplit("::").take(1))).or_insert_with(|| child.clone());
            }
        }
    }

    let path = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let mut imports = Imports::new();
    for (module, text) in modules {
        for found in path.captures_iter(&text.replace("pub(super)", "").replace("pub(crate)", "")) {
            for item in found.get(2).map_or("", |list| list.as_str()).split(',') {
                let used = resolve(module, found[1].split("::").chain(item.split("::")));
                let Some(depth) = module.iter().zip(&used).position(|(own, other)| own != other) else { continue };
                let own = module[..=depth].to_vec();
                let sibling = owners.get(&used[..=depth]).filter(|sibling| **sibling != own);
                imports.entry(own).or_default().extend(sibling.cloned());
            }
        }
    }
    imports
}

/// The modules that are left once all without imports, and all that nothing imports, are taken away.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let is_imported = |module: &ModulePath| imports.values().any(|used| used.contains(module));
        let stays = |(module, used): &(&ModulePath, &BTreeSet<ModulePath>)| {
            is_imported(module) && used.iter().any(|other| imports.contains_key(other))
        };
        let left: Imports = imports.iter().filter(stays).map(|(module, used)| (module.clone(), used.clone())).collect();
        if left.len() == imports.len() {
            return left.keys().map(|module| module.join("/")).collect();
        }
        imports = left;
    }
}

#[test]
fn no_folder_has_an_import_circle() {
    assert_eq!(in_circles(sibling_imports(&modules())), [""; 0]);
}

#[test]
fn a_circle_is_found_also_through_a_re_export() {
    let files = [
        ("a", "pub use self::one::{First, Other};"),
        ("a/one", "use crate::a::two::Second;"),
        ("a/two", "use super::{First, three};"),
        ("a/three", ""),
    ];
    let modules = files.map(|(path, text)| (path.split('/').map(str::to_owned).collect(), text.to_owned()));
    assert_eq!(in_circles(sibling_imports(&modules.into())), ["a/one", "a/two"]);
}
