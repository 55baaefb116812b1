//! Reads packages, and keeps the names that are neither declared in them nor a customer's.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use futures_util::{StreamExt, stream};

use super::api::{Api, Use};
use crate::abap::global_names::{Mention, Names, Role};
use crate::abap::kind::{Content, KINDS, Kind};
use crate::abap::object::{Document, Object, group_program};
use crate::adt::source::{self, Version};
use crate::error::{Code, Error, Result};
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::workbench::tree::{Found, Scope, Sources};

/// Besides those with ABAP.
const KINDS_WITH_NAMES: [Kind; 7] = [
    Kind::DataDefinition,
    Kind::Table,
    Kind::Structure,
    Kind::DataElement,
    Kind::Domain,
    Kind::TableType,
    Kind::LockObject,
];
/// Of superclasses outside the packages.
const MAX_LEVELS: usize = 16;

#[derive(Default)]
pub struct Scan {
    /// Without their states.
    pub apis: Vec<Api>,
    pub sources: usize,
    /// What could not be read, each as a sentence.
    pub gaps: Vec<String>,
    pub notes: Vec<String>,
}

/// By class, interface, function group, program or include: the names of each of its sources.
type Programs = BTreeMap<Object, Vec<(String, Names)>>;

pub async fn scan(bench: &Arc<Workbench>, job: &Job, packages: Vec<String>, subpackages: bool) -> Result<Scan> {
    let with_abap = KINDS.iter().filter(|spec| spec.content == Content::Abap).map(|spec| spec.kind);
    let scope = Scope { subpackages, kinds: with_abap.chain(KINDS_WITH_NAMES).collect(), ..Scope::code(packages) };
    let mut sources = Sources::for_searching(bench, scope, job);
    let (mut scan, mut programs, mut own) = (Scan::default(), Programs::new(), Own::default());
    while let Some(found) = sources.next().await? {
        match found {
            Found::Package(package) => package.objects.iter().for_each(|object| own.add(object)),
            Found::Text(text) => {
                let object = &text.document.object;
                own.add(object);
                scan.sources += 1;
                let names = (file_name(&text.document), Names::of(object.kind, &text.text));
                programs.entry(object.container().unwrap_or_else(|| object.clone())).or_default().push(names);
            }
            Found::Gap(gap) => scan.gaps.push(format!("Not read: {}.", gap.into_error().message)),
            Found::Screens(_) => {}
        }
    }
    scan.notes = sources.notes();
    drop(sources);
    let outside = job.unless_cancelled(superclasses_outside(bench, &programs, &mut scan.gaps)).await?;
    let mut uses = BTreeMap::<_, (Role, Vec<Use>)>::new();
    let visible = Visible::new(&programs, &outside);
    for (program, sources) in &programs {
        let visible = visible.seen_by(program);
        for (file, names) in sources {
            let is_foreign = |it: &&Mention| !own.has(it) && !visible.iter().any(|names| names.hides(it));
            for Mention { name, role, line, .. } in names.mentions.iter().filter(is_foreign) {
                let entry =
                    uses.entry((name, Some(*role).filter(|role| !role.is_type()))).or_insert((*role, Vec::new()));
                entry.0 = narrower(entry.0, *role);
                entry.1.push(Use { file: file.clone(), line: *line });
            }
        }
    }
    scan.apis = uses.into_iter().map(|((name, _), (role, places))| Api::new(name.clone(), role, places)).collect();
    Ok(scan)
}

fn narrower(known: Role, other: Role) -> Role {
    if other.object_types().len() < known.object_types().len() { other } else { known }
}

/// A checkout keeps a kind without source in its XML file.
fn file_name(document: &Document) -> String {
    let name = document.file_name();
    name.strip_suffix(".json").map(|stem| format!("{stem}.xml")).unwrap_or(name)
}

/// What is not SAP's.
#[derive(Default)]
struct Own {
    names: HashSet<String>,
    namespaces: HashSet<String>,
}

impl Own {
    fn add(&mut self, object: &Object) {
        self.names.insert(object.name.to_string());
        self.namespaces.extend(namespace(object.name.as_str()).map(Into::into));
        if object.kind.has_members() {
            self.names.extend([group_program(&object.name, "SAPL"), group_program(&object.name, "L") + "UXX"]);
        }
    }

    fn has(&self, Mention { name, role, .. }: &Mention) -> bool {
        // SAP derives these names from those of a customer's objects.
        let prefixes: &[&str] = match role {
            Role::Function => &["ENQUEUE_E", "DEQUEUE_E", "CONVERSION_EXIT_"],
            Role::Program => &["SAPL", "SAPM", "L", "M"],
            _ => &[],
        };
        let stems = prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        self.names.contains(name)
            || namespace(name).is_some_and(|namespace| self.namespaces.contains(namespace))
            || [name.as_str()].into_iter().chain(stems).any(|stem| stem.starts_with(['Y', 'Z']))
    }
}

fn namespace(name: &str) -> Option<&str> {
    Some(name.strip_prefix('/')?.split_once('/')?.0)
}

fn inherited(names: &Names) -> impl Iterator<Item = Object> {
    let global = names.inherited.iter().filter(|(_, name)| !names.types.contains(name));
    global.filter_map(|(kind, name)| Some(Object::new(*kind, name.parse().ok()?)))
}

/// Their types and attributes would otherwise pass for objects of the dictionary.
async fn superclasses_outside(bench: &Workbench, programs: &Programs, gaps: &mut Vec<String>) -> Result<Programs> {
    let (bench, mut outside) = (&bench.batched(), Programs::new());
    for _ in 0..MAX_LEVELS {
        let mut wanted = Vec::new();
        for sources in programs.values().chain(outside.values()) {
            let is_local = |above: &Object| sources.iter().any(|(_, names)| names.types.contains(above.name.as_str()));
            wanted.extend(sources.iter().flat_map(|(_, names)| inherited(names)).filter(|above| !is_local(above)));
        }
        wanted.retain(|above| !programs.contains_key(above) && !outside.contains_key(above));
        wanted.sort();
        wanted.dedup();
        if wanted.is_empty() {
            break;
        }
        let reads: Vec<_> = wanted.into_iter().map(|above| read(bench, above)).collect();
        for (above, text) in stream::iter(reads).buffered(bench.sap.reads_at_once()).boxed().collect::<Vec<_>>().await {
            if let Some(error) = text.as_ref().err().filter(|error| error.code != Code::NotFound) {
                gaps.push(format!(
                    "Names that {above} declares may be listed, since it was not read: {}.",
                    error.message
                ));
            }
            let names = text.iter().map(|text| (String::new(), Names::of(above.kind, text))).collect();
            outside.insert(above, names);
        }
    }
    Ok(outside)
}

async fn read(bench: &Workbench, object: Object) -> (Object, Result<String, Error>) {
    let text = source::read(&bench.sap, &object.main(), Version::Active).await.map(|source| source.text);
    (object, text)
}

/// Whose declarations each program sees.
struct Visible<'a> {
    all: HashMap<&'a Object, &'a [(String, Names)]>,
    /// By an include's name, the programs that name it.
    includers: HashMap<&'a str, Vec<&'a Object>>,
}

impl<'a> Visible<'a> {
    fn new(programs: &'a Programs, outside: &'a Programs) -> Self {
        let mut includers = HashMap::<_, Vec<_>>::new();
        for (program, sources) in programs {
            let includes = sources.iter().flat_map(|(_, names)| &names.includes);
            includes.for_each(|name| includers.entry(name.as_str()).or_default().push(program));
        }
        Self {
            all: programs.iter().chain(outside).map(|(object, sources)| (object, &sources[..])).collect(),
            includers,
        }
    }

    /// Its own, its superclasses', its includes', and those of the programs that include it.
    fn seen_by(&self, program: &Object) -> Vec<&'a Names> {
        let (mut waiting, mut seen, mut visible) = (vec![program.clone()], HashSet::new(), Vec::new());
        while let Some(next) = waiting.pop() {
            let Some(sources) = self.all.get(&next).filter(|_| seen.insert(next.clone())) else { continue };
            let includers = self.includers.get(next.name.as_str()).filter(|_| next.kind == Kind::Include);
            waiting.extend(includers.into_iter().flatten().map(|includer| (*includer).clone()));
            for (_, names) in *sources {
                let includes = names.includes.iter().filter_map(|name| name.parse().ok());
                waiting.extend(inherited(names).chain(includes.map(|name| Object::new(Kind::Include, name))));
                visible.push(names);
            }
        }
        visible
    }
}
