//! A checkout whose sources mark what where-used must find. `{A}` stands before a declaration, and `{a}` before
//! each of its uses.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::session::{ROOT, Reply, Session, encoded};
use crate::support::{Response, Sap, Vsp};

/// A source's URI below the root, a line and a column.
type Place = (String, usize, usize);

pub struct Marked {
    pub session: Session,
    texts: BTreeMap<String, String>,
    marks: BTreeMap<String, BTreeSet<Place>>,
    _sap: Sap,
}

fn source_uri(file: &str) -> String {
    match file.split('.').collect::<Vec<_>>()[..] {
        [name, "clas", "abap"] => format!("oo/classes/{name}/source/main"),
        [name, "clas", "locals_def", _] => format!("oo/classes/{name}/includes/definitions"),
        [name, "clas", "locals_imp", _] => format!("oo/classes/{name}/includes/implementations"),
        [name, "clas", include, _] => format!("oo/classes/{name}/includes/{include}"),
        [name, "intf", _] => format!("oo/interfaces/{name}/source/main"),
        [name, "prog", _] if name.contains('_') => format!("programs/includes/{name}/source/main"),
        [name, "prog", _] => format!("programs/programs/{name}/source/main"),
        [name, "fugr", part, _] if part.starts_with('l') => {
            format!("functions/groups/{name}/includes/{part}/source/main")
        }
        [name, "fugr", part, _] => format!("functions/groups/{name}/fmodules/{part}/source/main"),
        [name, "tabl", _] => format!("ddic/structures/{name}/source/main"),
        [name, "ddls", _] => format!("ddic/ddl/sources/{name}/source/main"),
        [name, "bdef", _] => format!("bo/behaviordefinitions/{name}/source/main"),
        _ => file.into(),
    }
}

fn link((source, line, column): &Place) -> String {
    format!("{source}#start={line},{column}")
}

impl Marked {
    /// A program whose name holds `_` is an include.
    pub fn serve(files: &[(&str, &str)]) -> Self {
        let (home, mark) = (Vsp::new(), Regex::new(r"\{(\w+)\}").unwrap());
        let (mut texts, mut marks) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for (file, text) in files {
            let source = source_uri(file);
            for (line, number) in text.lines().zip(1..) {
                for found in mark.captures_iter(line) {
                    let column = mark.replace_all(&line[..found.get(0).unwrap().start()], "").len();
                    marks.entry(found[1].to_owned()).or_default().insert((source.clone(), number, column));
                }
            }
            if source.starts_with("programs/includes/") {
                home.write(&file.replace(".abap", ".xml"), "<PROGDIR><SUBC>I</SUBC></PROGDIR>");
            }
            let plain = mark.replace_all(text, "").into_owned();
            home.write(file, &plain);
            texts.insert(source, plain);
        }
        let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap()]);
        Self { session: Session::open(&sap), texts, marks, _sap: sap }
    }

    /// The URI of the one place with this mark.
    pub fn uri(&self, mark: &str) -> String {
        link(self.marks[mark].first().unwrap())
    }

    pub fn definition(&mut self, uri: &str, filter: &str) -> Response {
        let path = format!("navigation/target?uri={}&filter={filter}", encoded(&format!("{ROOT}{uri}")));
        self.session.post(&path, &self.texts[uri.split('#').next().unwrap()])
    }

    /// Where-used of the URI gives just the places with this mark.
    #[track_caller]
    pub fn lists(&mut self, uri: &str, mark: &str) {
        let identifiers = self.session.where_used(uri).is(200).texts("objectIdentifier");
        let asked: String =
            identifiers.iter().map(|it| format!("<u:objectIdentifier>{it}</u:objectIdentifier>")).collect();
        let body = format!(
            r#"<u:usageSnippetRequest xmlns:u="http://www.sap.com/adt/ris/usageReferences">{asked}</u:usageSnippetRequest>"#
        );
        let links = self.session.post("repository/informationsystem/usageSnippets", &body).is(200);
        let found: BTreeSet<_> = links.values("codeSnippet", "uri").iter().map(|it| self.place(it)).collect();
        let expected = self.marks.get(mark).cloned().unwrap_or_default();
        let (missing, extra) =
            (Vec::from_iter(expected.difference(&found)), Vec::from_iter(found.difference(&expected)));
        assert!(missing.is_empty() && extra.is_empty(), "{mark}: missing {missing:?}, too many {extra:?}");
    }

    fn place(&self, link: &str) -> Place {
        let parts = Regex::new(r"^(.*)#(?:type=CLAS%2FOM;name=(.*);)?start=(\d+),(\d+)").unwrap();
        let parts = parts.captures(link.strip_prefix(ROOT).unwrap()).unwrap();
        let above = parts.get(2).map_or(0, |method| {
            let statement = format!("METHOD {}.", method.as_str().replace("%7E", "~"));
            self.texts[&parts[1]].lines().position(|line| line.trim().to_uppercase().starts_with(&statement)).unwrap()
        });
        (parts[1].into(), above + parts[3].parse::<usize>().unwrap(), parts[4].parse().unwrap())
    }

    /// Each declaration has just its marked uses, and each use leads back to it.
    #[track_caller]
    pub fn agrees(&mut self) {
        let declarations: Vec<_> = self.marks.keys().filter(|mark| **mark == mark.to_uppercase()).cloned().collect();
        assert!(!declarations.is_empty());
        for mark in declarations {
            let (declaration, uses) = (self.uri(&mark), mark.to_lowercase());
            self.lists(&declaration, &uses);
            for place in self.marks.get(&uses).cloned().unwrap_or_default() {
                let found = self.definition(&link(&place), "definition").is(200).values("objectReference", "uri");
                assert_eq!(found, [format!("{ROOT}{declaration}")], "from {place:?}");
            }
        }
    }
}
