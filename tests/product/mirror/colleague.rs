//! A property: whatever a colleague does between greps, each equals the one without mirror and batches.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use fastrand::Rng;

use super::{everything, uncached};
use crate::sandbox::session::{ROOT, Reply, Session, request};
use crate::support::batches::{self, FAULTS, is_batch};
use crate::support::{Response, Sap, Server};

const ROUNDS: usize = 14;
/// The last lies outside the tree that is searched.
const PACKAGES: [&str; 4] = ["$ZDEMO", "$ZDEMO_CORE", "$ZDEMO_API_ODATA", "$TMP"];
const GROUP: &str = "functions/groups/zdemo_orders";
const CLASSES: &str = "oo/classes";

/// Collection, root element, start of the name, and a source with `@` for the name.
const KINDS: [(&str, &str, &str, &str); 7] = [
    ("programs/programs", "adt/programs/programs:abapProgram", "zp", "REPORT @."),
    ("programs/includes", "adt/programs/includes:abapInclude", "zi", "EXIT."),
    (
        CLASSES,
        "adt/oo/classes:abapClass",
        "zcl",
        "CLASS @ DEFINITION PUBLIC.\nENDCLASS.\nCLASS @ IMPLEMENTATION.\nENDCLASS.",
    ),
    ("oo/interfaces", "adt/oo/interfaces:abapInterface", "zif", "INTERFACE @ PUBLIC.\nENDINTERFACE."),
    (
        "ddic/ddl/sources",
        "adt/ddic/ddlsources:ddlSource",
        "zv",
        "define view entity @ as select from zdemo_order { key id }",
    ),
    (
        "functions/groups/zdemo_orders/fmodules",
        "adt/functions/fmodules:abapFunctionModule",
        "z_fm",
        "FUNCTION @.\nENDFUNCTION.",
    ),
    (
        "functions/groups/zdemo_orders/includes",
        "adt/functions/fincludes:abapFunctionGroupInclude",
        "lzdemo_ordersf",
        "EXIT.",
    ),
];

struct Colleague {
    session: Session,
    rng: Rng,
    /// Each with its kind and name.
    objects: Vec<(usize, String)>,
    packages: Vec<String>,
    edits: usize,
    done: BTreeSet<&'static str>,
}

impl Colleague {
    fn act(&mut self) {
        let choice = if self.objects.is_empty() { 0 } else { self.rng.usize(..13) };
        let index = self.rng.usize(..self.objects.len().max(1));
        let action = match choice {
            0..4 => self.create(),
            4..8 => self.edit(index),
            8..10 => self.relocate(index),
            10 => self.add_package(),
            _ => self.delete(index),
        };
        self.done.insert(action);
    }

    fn path(&self, index: usize) -> String {
        let (kind, name) = &self.objects[index];
        format!("{}/{name}", KINDS[*kind].0)
    }

    fn any_package(&mut self) -> String {
        self.packages[self.rng.usize(..self.packages.len())].clone()
    }

    /// Names come back after a deletion, and some start like others.
    fn create(&mut self) -> &'static str {
        let kind = self.rng.usize(..KINDS.len());
        let (collection, root, start, _) = KINDS[kind];
        let name = format!("{start}{}", ["1", "11", "_1"][self.rng.usize(..3)]);
        if let Some(index) = self.objects.iter().position(|(_, taken)| *taken == name) {
            return self.edit(index);
        }
        let place = match collection.starts_with(GROUP) {
            true => r#"<adtcore:containerRef adtcore:name="ZDEMO_ORDERS"/>"#.to_owned(),
            false => format!(r#"<adtcore:packageRef adtcore:name="{}"/>"#, self.any_package()),
        };
        assert!(self.session.create(collection, root, &name, &place).status < 300, "{name}");
        self.objects.push((kind, name));
        self.save_main(self.objects.len() - 1);
        "create"
    }

    fn save_main(&mut self, index: usize) {
        self.edits += 1;
        let (kind, name) = &self.objects[index];
        let comment = if KINDS[*kind].0.starts_with("ddic") { "//" } else { "\"" };
        let text = format!("{} {comment} edit {}", KINDS[*kind].3.replace('@', name), self.edits);
        self.session.save(&self.path(index), &text);
    }

    fn edit(&mut self, index: usize) -> &'static str {
        let path = self.path(index);
        if path.starts_with(CLASSES) && self.rng.bool() {
            self.edits += 1;
            let include = format!("{path}/includes/{}", ["implementations", "testclasses"][self.rng.usize(..2)]);
            let is_missing = self.session.get(&include).status == 404;
            let handle = self.session.lock(&path);
            if is_missing {
                self.session.post(&format!("{include}?{handle}"), "").is(201);
            }
            self.session.put(&include, &handle, &format!("* edit {}", self.edits)).is(200);
            self.session.end_context();
        } else {
            self.save_main(index);
        }
        if self.rng.bool() {
            return "draft";
        }
        self.session.activate(&[&path]).is(200);
        "activate"
    }

    fn relocate(&mut self, index: usize) -> &'static str {
        let (path, package) = (self.path(index), self.any_package());
        let body = crate::support::refactoring::package_change(&format!("{ROOT}{path}"), &package);
        self.session.post("refactorings?step=execute", &body).is(200);
        "move"
    }

    fn add_package(&mut self) -> &'static str {
        let (name, parent) = (format!("$ZNEW{}", self.packages.len()), self.any_package());
        let place = format!(r#"<o:superPackage adtcore:name="{parent}"/><o:softwareComponent o:name="LOCAL"/>"#);
        self.session.create("packages", "adt/packages:package", &name, &place).is(201);
        self.packages.push(name);
        "package"
    }

    fn delete(&mut self, index: usize) -> &'static str {
        let path = self.path(index);
        let handle = self.session.lock(&path);
        self.session.send(request("DELETE", &format!("{path}?{handle}"))).is(200);
        self.session.end_context();
        self.objects.remove(index);
        "delete"
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Batches {
    Absent,
    Sound,
    /// After the first grep, every other one is spoilt.
    Faulty,
}

/// `has_preview` decides anew for each grep whether data preview works. Grep shows only DEVELOPER's own drafts.
fn holds(seed: u64, user: &str, has_preview: fn(&mut Rng) -> bool, batches: Batches) {
    let sap = Sap::start();
    let [is_down, spoils] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    let (url, switches) = (sap.url.clone(), [is_down.clone(), spoils.clone()]);
    let faults = Mutex::new(Rng::with_seed(seed));
    let proxy = Server::with_batches(move |request| {
        let [is_down, spoils] = switches.each_ref().map(|switch| switch.load(SeqCst));
        let fault = (is_batch(request) && spoils).then(|| faults.lock().unwrap().usize(..2 * FAULTS.len()));
        match fault.and_then(|index| FAULTS.get(index)) {
            Some(fault) => fault.spoil(request.send(&url)),
            None if is_batch(request) && batches == Batches::Absent => Response::new(404, ""),
            None if request.path().contains("/datapreview/") && is_down => Response::new(500, "dump"),
            None => request.send(&url),
        }
    });
    let vsp = sap.vsp().at(&proxy.url).flags(&["--concurrency", "2"]);
    let mut colleague = Colleague {
        session: Session::of(&sap, user),
        rng: Rng::with_seed(seed),
        objects: Vec::new(),
        packages: PACKAGES.map(String::from).into(),
        edits: 0,
        done: BTreeSet::new(),
    };
    let mut outputs = BTreeSet::new();
    for round in 0..ROUNDS {
        (0..colleague.rng.usize(1..8)).for_each(|_| colleague.act());
        is_down.store(!has_preview(&mut colleague.rng), SeqCst);
        let output = everything(&vsp).stdout;
        assert_eq!(output, uncached(&sap.vsp()), "seed {seed}, round {round}");
        outputs.insert(output);
        spoils.store(batches == Batches::Faulty, SeqCst);
    }
    assert!(batches == Batches::Absent || batches::seen(&proxy).len() > ROUNDS, "seed {seed} sends few batches");
    assert!(
        colleague.done.len() == 6 && outputs.len() > ROUNDS / 2,
        "seed {seed} tries too little: {:?}",
        colleague.done
    );
}

#[test]
fn grep_is_never_stale_with_data_preview() {
    holds(1, "DEVELOPER", |_| true, Batches::Absent);
    holds(2, "COLLEAGUE", |_| true, Batches::Absent);
}

#[test]
fn grep_is_never_stale_without_data_preview() {
    holds(1, "DEVELOPER", |_| false, Batches::Absent);
    holds(3, "COLLEAGUE", |_| false, Batches::Absent);
}

#[test]
fn grep_is_never_stale_when_data_preview_comes_and_goes() {
    holds(4, "COLLEAGUE", Rng::bool, Batches::Absent);
}

#[test]
fn grep_is_never_stale_with_batches() {
    holds(1, "DEVELOPER", |_| true, Batches::Sound);
    holds(3, "COLLEAGUE", |_| false, Batches::Sound);
}

#[test]
fn grep_is_never_stale_with_batches_that_fail_dump_or_come_back_short() {
    holds(1, "DEVELOPER", |_| false, Batches::Faulty);
    holds(4, "COLLEAGUE", Rng::bool, Batches::Faulty);
}
