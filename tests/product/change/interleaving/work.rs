//! Random work: changes for vsp to make, and edits in another tool.

use super::{CLASSES, PROGRAMS, Run};
use crate::change::colleague::name_of;
use crate::change::oracle::*;
use crate::change::*;

impl Run {
    fn mark(&mut self, author: &str) -> String {
        self.marks += 1;
        format!("\" {author} {}", self.marks)
    }

    fn pick(&mut self, urls: &[&'static str]) -> &'static str {
        urls[self.random.usize(..urls.len())]
    }

    /// A colleague, or vsp's own user.
    pub fn work_in_another_tool(&mut self) {
        let user = if self.random.bool() { "COLLEAGUE".into() } else { self.system.sap.user.clone() };
        let (editor, line) = (Colleague::logged_on_as(&self.system.sap, &user), self.mark(&user));
        let object = self.pick(&[PROGRAMS[0], CLASS, CLASS, NEW_CLASS, NEW_CLASS, MODULE]);
        let url = if CLASSES.contains(&object) && self.random.bool() { tests_url(object) } else { object.into() };
        let activates = self.random.bool();
        if self.now.contains_key(object) || object != MODULE {
            assert!(self.now.contains_key(object) || editor.create(object));
            assert!(if activates { editor.edit(&url, &line) } else { editor.save(&url, &line) }, "{url} is locked");
        }
        self.note(format!("{user} {} {url}", if activates { "activates" } else { "saves" }));
    }

    /// The input that writes an object's main source.
    fn writing(&mut self, url: &'static str, is_faulty: bool) -> Value {
        let (name, line) = (name_of(url), self.mark("vsp") + if is_faulty { "\nDO." } else { "" });
        let input = match url {
            MODULE => {
                let source = module_source(&format!("P{}", self.marks), &line);
                return json!({"object_type": "FUNC", "name": name, "parent": "ZGROUP", "source": source});
            }
            CLASS | NEW_CLASS => {
                let tests = self.random.bool().then(|| self.mark("vsp"));
                with(writing("CLAS", name, &format!("{}\n{line}", class_source(name))), "test_source", tests)
            }
            _ => writing("PROG", name, &format!("REPORT {name}.\n{line}")),
        };
        with(input, "description", (self.random.u8(..4) == 0).then(|| format!("Text {}", self.marks)))
    }

    /// A tool, its input, and the objects that it is meant to change.
    pub fn any_change(&mut self) -> (&'static str, Value, Vec<&'static str>) {
        let url = self.pick(&[PROGRAMS[0], PROGRAMS[1], CLASS, CLASS, NEW_CLASS, MODULE]);
        let old = self.now.get(url).map(|object| object.document(MAIN).newest().to_owned()).unwrap_or_default();
        let pair = [PROGRAMS, CLASSES].into_iter().find(|pair| pair.contains(&url));
        let other = pair.and_then(|pair| pair.into_iter().find(|other| *other != url));
        let (mark, old_mark) = (self.mark("vsp"), marks(&old).last());
        match (self.random.u8(..12), old_mark, other) {
            (0..2, Some(old_mark), _) => {
                ("EditSource", editing(url, old_mark, &format!("{old_mark}\n{mark}")), vec![url])
            }
            (2, Some(_), _) => {
                ("UpdateSource", json!({"object_url": url, "source": format!("{old}\n{mark}")}), vec![url])
            }
            (3, Some(_), _) if CLASSES.contains(&url) => {
                let input = json!({"class_name": name_of(url), "include_type": TESTS, "source": mark});
                ("UpdateClassInclude", input, vec![url])
            }
            (4..6, Some(_), _) => ("DeleteObject", json!({"object_url": url}), vec![url]),
            (6..8, Some(_), Some(other)) if !self.now.contains_key(other) => {
                let kind = if CLASSES.contains(&url) { "CLAS" } else { "PROG" };
                let input = json!({"objType": kind, "oldName": name_of(url), "newName": name_of(other)});
                ("RenameObject", input, vec![url, other])
            }
            (8..10, ..) => {
                let urls = vec![self.pick(&PROGRAMS), self.pick(&CLASSES), MODULE];
                let faulty = self.random.usize(..3 * urls.len());
                let changes: Vec<_> =
                    urls.iter().enumerate().map(|(at, url)| self.writing(url, at == faulty)).collect();
                ("ApplyChanges", json!({"changes": changes}), urls)
            }
            _ => ("WriteSource", self.writing(url, false), vec![url]),
        }
    }
}
