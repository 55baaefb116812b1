//! Turns a repository's folders into packages, and its files into active objects.

use std::collections::{BTreeMap, HashMap};

use roxmltree::Node;

use super::tree::{File, ROWS, Tree, parent};
use super::{dictionary, in_file, rows, signature};
use crate::abap::kind::{Content, KINDS, Kind};
use crate::abap::lexer::lex;
use crate::sandbox::ddl;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{
    Attributes, CLASS_INCLUDES, Db, MAIN, Object, Source, TEST_INCLUDE, as_stored, namespaced,
};
use crate::sandbox::xml::{self, Lookup};

const MAX_PACKAGE_NAME: usize = 30;
const DESCRIPTION_ELEMENTS: [&str; 6] = ["DESCRIPT", "CTEXT", "AREAT", "STEXT", "DDTEXT", "DESCRIPTION"];

/// The files of one object.
struct ObjectFiles<'a> {
    db: Db<'a>,
    files: Vec<&'a File>,
}

pub fn install(db: Db, tree: Tree, root: Object) -> Outcome<()> {
    let packages = create_packages(db, &tree, root)?;
    // Domains sort before the data elements that take their type from them.
    let mut bundles: BTreeMap<_, Vec<&File>> = BTreeMap::new();
    for file in tree.files.iter().filter(|file| file.file_type != ROWS) {
        let folder = if file.file_type == "devc" { parent(&file.path) } else { "" };
        bundles.entry((&file.file_type, &file.name, folder)).or_default().push(file);
    }
    let mut tables = Vec::new();
    for files in bundles.into_values() {
        let Some(&first) = files.first() else { continue };
        let Some(package) = packages.get(parent(&first.path)) else { continue };
        if let Some(other) = files.iter().find(|file| parent(&file.path) != parent(&first.path)) {
            return Err(Fault::invalid(format!("{} and {} put one object in two packages", first.path, other.path)));
        }
        let object = ObjectFiles { db, files }.install(first, package).map_err(in_file(&first.path))?;
        tables.extend(object.filter(|object| object.kind == Kind::Table).map(|table| (table.name, &first.path)));
    }
    for (table, path) in tables {
        db.adjust_rows(&table).map_err(in_file(path))?;
    }
    let mut with_rows = tree.files.iter().filter(|file| file.file_type == ROWS);
    with_rows.try_for_each(|file| rows::install(db, &file.name, &file.text).map_err(in_file(&file.path)))
}

/// One package for each folder, named after its parent as abapGit's prefix logic does.
fn create_packages<'a>(db: Db, tree: &'a Tree, root: Object) -> Outcome<HashMap<&'a str, Object>> {
    let root = db.find(Kind::Package, &root.name)?.map_or_else(|| db.insert(root), Ok)?;
    let mut packages = HashMap::from([("", root)]);
    for folder in &tree.folders {
        let Some(above) = packages.get(parent(folder)) else { continue };
        let own = folder.rsplit('/').next().unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let wanted = format!("{}_{}", above.name, own.to_uppercase());
        let (mut name, mut attempt) = (format!("{wanted:.MAX_PACKAGE_NAME$}"), 1);
        while db.find(Kind::Package, &name)?.is_some() {
            attempt += 1;
            let suffix = format!("_{attempt}");
            name = format!("{wanted:.0$}{suffix}", MAX_PACKAGE_NAME - suffix.len());
        }
        let package = Object { attributes: Attributes::of_package(&name), ..above.beside(Kind::Package, &name) };
        packages.insert(folder, db.insert(package)?);
    }
    Ok(packages)
}

impl ObjectFiles<'_> {
    fn text(&self, rest: &str) -> Option<&str> {
        self.files.iter().find(|file| file.rest == rest).map(|file| file.text.as_str())
    }

    fn install(&self, first: &File, package: &Object) -> Outcome<Option<Object>> {
        let document = xml::parse(self.text("xml").unwrap_or("<none/>"))?;
        let metadata = document.root();
        let Some(spec) = KINDS.iter().find(|spec| spec.suffix.0 == first.file_type) else { return Ok(None) };
        let description = description(metadata);
        if spec.kind == Kind::Package {
            return self.db.update(&Object { description, ..package.clone() }).map(|()| None);
        }
        let mut object = Object { description, ..package.beside(spec.kind, &first.name) };
        let main = match spec.kind {
            Kind::FunctionGroup => self.text(&group_main_file(&object)).or(self.text("abap")).map(str::to_owned),
            Kind::Table => self.text(spec.suffix.1).map(str::to_owned).or_else(|| dictionary::ddl(&object, metadata)),
            _ if spec.content == Content::Xml => Some(dictionary::content(self.db, &mut object, metadata)?),
            _ => self.text(spec.suffix.1).map(str::to_owned),
        };
        let main = main.unwrap_or_default();
        object.kind = exact_kind(spec.kind, metadata, &main)?;
        if object.description.is_empty() && matches!(spec.content, Content::Cds | Content::Dictionary) {
            object.description = ddl::label(&main).unwrap_or_default();
        }
        object.attributes.screens = metadata.all("DYNPROS").flat_map(|all| all.all("HEADER")).map(screen).collect();

        let object = self.add(object, &main)?;
        self.add_text_elements(&object, metadata)?;
        match object.kind {
            Kind::Class => self.add_class_includes(&object)?,
            Kind::FunctionGroup => self.add_group_parts(&object, metadata)?,
            Kind::MessageClass => self.add_messages(&object, metadata)?,
            _ => {}
        }
        Ok(Some(object))
    }

    fn add(&self, object: Object, main: &str) -> Outcome<Object> {
        if self.db.find(object.kind, &object.name)?.is_some() {
            return Err(Fault::invalid(format!("the sandbox already has a {} named {}", object.kind, object.name)));
        }
        let object = self.db.insert(object)?;
        self.save(&object, MAIN, main)?;
        Ok(object)
    }

    fn save(&self, object: &Object, include: &str, text: &str) -> Outcome<()> {
        self.db.save(object, include, &Source::active(as_stored(object.kind, text), object.created, &object.author))
    }

    fn add_class_includes(&self, class: &Object) -> Outcome<()> {
        for (include, file) in CLASS_INCLUDES.into_iter().zip(["locals_def.abap", "locals_imp.abap", "macros.abap"]) {
            self.save(class, include, self.text(file).unwrap_or_default())?;
        }
        self.text("testclasses.abap").map_or(Ok(()), |text| self.save(class, TEST_INCLUDE, text))
    }

    fn add_group_parts(&self, group: &Object, metadata: Node) -> Outcome<()> {
        for file in self.files.iter().filter(|file| file.rest != group_main_file(group)) {
            let Some(name) = file.rest.strip_suffix(".abap") else { continue };
            let name = name.replace('#', "/").to_uppercase();
            if starts_with(&file.text, "FUNCTION") {
                let mut module = group.beside(Kind::FunctionModule, &name);
                let listed = metadata.all("FUNCNAME").find(|element| element.text() == Some(&name));
                if let Some(item) = listed.and_then(|element| element.parent()) {
                    module.description = item.value("SHORT_TEXT").into();
                    module.attributes.remote = Some(item.value("REMOTE_CALL") == "R");
                }
                self.add(module, &signature::spelt_out(&file.text))?;
            } else {
                self.add(group.beside(Kind::GroupInclude, &name), &file.text)?;
            }
        }
        self.db.list_modules(group, group.created)
    }

    fn add_messages(&self, class: &Object, metadata: Node) -> Outcome<()> {
        let mut write = self.db.row_writer("T100")?;
        metadata.all("MSGNR").filter_map(|number| number.parent()).try_for_each(|message| {
            let (number, text) = (message.value("MSGNR"), message.value("TEXT"));
            let cells = [("sprsl", "E"), ("arbgb", &class.name), ("msgnr", number), ("text", text)];
            write(&cells.into_iter().map(|(field, value)| (field.into(), value.into())).collect())
        })
    }

    fn add_text_elements(&self, object: &Object, metadata: Node) -> Outcome<()> {
        for (category, ids) in [("symbols", ["I"].as_slice()), ("selections", &["S"]), ("headings", &["H", "T"])] {
            let lines = text_pool(metadata).filter(|item| ids.contains(&item.value("ID"))).map(|item| {
                let key = match item.value("ID") {
                    "T" => "listHeader".to_owned(),
                    "H" => format!("columnHeader_{}", item.value("KEY").trim_start_matches('0')),
                    _ => item.value("KEY").to_owned(),
                };
                let limit = format!("@MaxLength:{}\n", item.value("LENGTH"));
                format!("{}{key}={}\n", if category == "symbols" { &limit } else { "" }, item.value("ENTRY"))
            });
            let text = lines.collect::<Vec<_>>().join("\n");
            if !text.is_empty() {
                self.save(object, category, &text)?;
            }
        }
        Ok(())
    }
}

fn group_main_file(group: &Object) -> String {
    namespaced("SAPL", &group.name, ".abap").replace('/', "#").to_lowercase()
}

fn screen(header: Node) -> String {
    header.value("SCREEN").to_owned()
}

fn text_pool<'a, 'i>(metadata: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    metadata.first("TPOOL").into_iter().flat_map(|pool| pool.all("item"))
}

fn description(metadata: Node) -> String {
    let title =
        text_pool(metadata).find(|item| item.value("ID") == "R").filter(|_| metadata.first("PROGDIR").is_some());
    let own = || metadata.descendants().find(|node| DESCRIPTION_ELEMENTS.contains(&node.tag_name().name()))?.text();
    title.map(|title| title.value("ENTRY")).or_else(own).unwrap_or_default().to_owned()
}

fn starts_with(source: &str, keyword: &str) -> bool {
    lex(source).tokens.first().is_some_and(|first| first.is(keyword))
}

/// Programs share a file type with includes, and tables with structures.
fn exact_kind(kind: Kind, metadata: Node, main: &str) -> Outcome<Kind> {
    Ok(match (kind, metadata.value("SUBC")) {
        (Kind::Program, "I") => Kind::Include,
        (Kind::Program, "") if !starts_with(main, "REPORT") && !starts_with(main, "PROGRAM") => Kind::Include,
        (Kind::Table, _) => {
            let definition = ddl::parse(main).map_err(|at| Fault::invalid(format!("line {}: {}", at.line, at.text)))?;
            if definition.is_table { Kind::Table } else { Kind::Structure }
        }
        _ => kind,
    })
}
