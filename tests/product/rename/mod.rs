//! `vsp rename` and RenameWithUses, on small projects in which `§` marks each place that must get the new name.

mod members;
mod objects;
mod refusals;

use std::collections::BTreeMap;

use regex::Regex;

use crate::folders::files;
use crate::support::{Ran, Sap, Vsp};

type Files = BTreeMap<String, String>;

struct Project {
    sap: Sap,
    vsp: Vsp,
    marked: Vec<(String, String)>,
}

impl Project {
    fn serve(marked: &[(&str, String)]) -> Self {
        let home = Vsp::new();
        for (path, text) in marked {
            home.write(path, text.replace('§', ""));
            // SAP has no object without a description.
            if let Some(object) = path.strip_suffix(".abap").filter(|it| it.ends_with(".clas") || it.ends_with(".prog"))
            {
                let class = "<VSEOCLASS><DESCRIPT>Old</DESCRIPT><FIXPT>X</FIXPT></VSEOCLASS>";
                let program = "<PROGDIR><SUBC>1</SUBC><FIXPT>X</FIXPT></PROGDIR><TPOOL><item><ID>R</ID><ENTRY>Old</ENTRY></item></TPOOL>";
                let values = if object.ends_with(".clas") { class } else { program };
                home.write(
                    &format!("{object}.xml"),
                    format!("<abapGit><abap><values>{values}</values></abap></abapGit>"),
                );
            }
        }
        let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap(), "--package", "$OWN"]);
        let marked = marked.iter().map(|(path, text)| ((*path).to_owned(), text.clone())).collect();
        Self { vsp: sap.vsp(), sap, marked }
    }

    fn pulled(&self) -> Files {
        pulled(&self.sap.vsp(), "$OWN")
    }

    /// Renames, checks that exactly the marked places have changed, and undoes. `moved` is a renamed object's old name.
    #[track_caller]
    fn assert_renames(&self, vsp: &Vsp, object: &str, new: &str, moved: Option<&str>) -> Ran {
        let before = self.pulled();
        let ran = vsp.run(&[&["rename"], &object.split(' ').collect::<Vec<_>>()[..], &[new, "--write"]].concat()).ok();
        let after = self.pulled();
        let (lower, upper) = (Regex::new("§[a-z_]+").unwrap(), Regex::new("§[A-Z_]+").unwrap());
        for (path, text) in self.marked.iter().filter(|(path, _)| path.ends_with(".abap")) {
            let expected = upper.replace_all(&lower.replace_all(text, new), new.to_uppercase()).into_owned();
            let path = moved.map_or(path.clone(), |old| path.replace(old, new));
            let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(words(&after[&path]), words(&expected), "{path}");
        }
        assert_eq!(after.len(), before.len());
        vsp.run(&["undo"]).ok();
        assert_eq!(self.pulled(), before);
        ran
    }
}

fn pulled(vsp: &Vsp, package: &str) -> Files {
    let folder = vsp.path("pulled");
    let _ = std::fs::remove_dir_all(&folder);
    vsp.run(&["pull", package, "pulled"]).ok();
    let read = |name: String| (name.clone(), std::fs::read_to_string(folder.join(name)).unwrap());
    files(&folder).into_keys().filter(|name| !name.starts_with('.')).map(read).collect()
}

fn class(name: &str, head: &str, public: &str, methods: &str) -> String {
    format!(
        "CLASS {name} DEFINITION {head}.\nPUBLIC SECTION.\n{public}\nENDCLASS.\nCLASS {name} IMPLEMENTATION.\n{methods}\nENDCLASS.\n"
    )
}

fn program(name: &str, code: &str) -> String {
    format!("REPORT {name}.\n{code}\n")
}
