//! Which tests a request asks for.

use percent_encoding::percent_decode_str;
use roxmltree::Node;

use crate::abap::kind::Kind;
use crate::engine::{TestClass, TestMethod};
use crate::sandbox::address::package_name;
use crate::sandbox::export;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::rest::browse::including;
use crate::sandbox::rest::call::Call;
use crate::sandbox::state::Object;
use crate::sandbox::xml::{self, Lookup};

pub struct Configuration {
    pub targets: Vec<Target>,
    pub has_navigation: bool,
    /// `None` where the request sets no limit.
    risks: Option<Vec<String>>,
    durations: Option<Vec<String>>,
}

/// A class, a program or a function group.
pub struct Target {
    pub object: Object,
    /// One for each reference to it.
    selections: Vec<Selection>,
}

/// What a URI's fragment narrows a run to.
#[derive(Clone, Default)]
struct Selection {
    class: Option<String>,
    method: Option<String>,
    /// The old releases' results name a test by its line.
    line: Option<usize>,
}

impl Configuration {
    pub fn read(call: &Call) -> Outcome<Self> {
        let document = call.document()?;
        let root = xml::root(&document, "adt/aunit", "runConfiguration")?;
        let mut targets: Vec<Target> = Vec::new();
        for set in root.all("objectSet") {
            if set.attribute("kind").is_some_and(|kind| kind != "inclusive") {
                return Err(Fault::unavailable("An object set that is not inclusive"));
            }
            for uri in set.all("objectReference").map(|reference| reference.core("uri")) {
                let selection = Selection::parse(uri);
                for object in programs(call, uri)? {
                    match targets.iter_mut().find(|target| target.object.id == object.id) {
                        Some(target) => target.selections.push(selection.clone()),
                        None => targets.push(Target { object, selections: vec![selection.clone()] }),
                    }
                }
            }
        }
        let flags = |name| root.first(name).map(set_flags);
        let has_navigation = flags("withNavigationUri").is_some_and(|set| !set.is_empty());
        Ok(Self { targets, has_navigation, risks: flags("testRiskLevels"), durations: flags("testDurations") })
    }

    pub fn allows(&self, class: &TestClass) -> bool {
        let allows = |flags: &Option<Vec<String>>, own: &String| flags.as_ref().is_none_or(|set| set.contains(own));
        allows(&self.risks, &class.risk) && allows(&self.durations, &class.duration)
    }
}

impl Target {
    pub fn selects(&self, class: &TestClass, method: &TestMethod) -> bool {
        let fits = |wanted: &Option<String>, name: &str| wanted.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name));
        self.selections.iter().any(|selection| {
            fits(&selection.class, &class.name)
                && fits(&selection.method, &method.name)
                && selection.line.is_none_or(|line| line == class.place.line || line == method.place.line)
        })
    }
}

impl Selection {
    fn parse(uri: &str) -> Self {
        let Some((_, fragment)) = uri.split_once('#') else { return Self::default() };
        let value = |key: &str| {
            let value = fragment.split(';').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?;
            Some(percent_decode_str(value).decode_utf8_lossy().into_owned())
        };
        let line = value("start").and_then(|start| start.split(',').next()?.parse().ok());
        Self { class: value("testclass"), method: value("testmethod"), line }
    }
}

fn set_flags(element: Node) -> Vec<String> {
    element.attributes().filter(|flag| flag.value() == "true").map(|flag| flag.name().to_owned()).collect()
}

/// An object that does not exist has no tests, which is no error.
fn programs(call: &Call, uri: &str) -> Outcome<Vec<Object>> {
    let named = match package_name(uri) {
        Some(package) => call.db.find(Kind::Package, &package)?,
        None => call.find(&call.mapped(uri)?)?,
    };
    let mut objects = match named {
        Some(include) if include.kind == Kind::Include => including(call, &include)?,
        Some(object) if object.kind.is_in_group() => vec![call.db.main_object(&object)?],
        other => Vec::from_iter(other),
    };
    let mut next = 0;
    while let Some(object) = objects.get(next) {
        if object.kind == Kind::Package {
            objects.extend(call.db.members(object)?);
        }
        next += 1;
    }
    objects.retain(|object| export::program(object).is_some());
    Ok(objects)
}
