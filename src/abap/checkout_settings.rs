//! What a checkout's `.abapgit.xml` says.

use std::path::{Component, Path};

use super::ignore::IgnoreList;
use super::language;
use crate::error::{Error, Result};
use crate::xml::{self, Lookup};

pub const FILE: &str = ".abapgit.xml";

#[derive(Default)]
pub struct CheckoutSettings {
    /// Where the top package's files are, below the root. No `/` at either end.
    pub start: String,
    /// abapGit's rule for naming packages after folders.
    pub folder_logic: String,
    /// The ISO code of its texts' language, if it names one.
    pub language: Option<String>,
    pub ignored: IgnoreList,
}

impl CheckoutSettings {
    /// `path` names the file in errors.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let document = xml::parse_text(text)
            .map_err(|flaw| Error::invalid(format!("{} is {flaw}", path.display())).hint("Correct the file."))?;
        let value = |name| document.root().all_named(name).find_map(|node| node.text()).map(str::trim);
        let steps = value("STARTING_FOLDER").unwrap_or_default().split('/').filter(|step| !["", "."].contains(step));
        let start = steps.collect::<Vec<_>>().join("/");
        if !Path::new(&start).components().all(|step| matches!(step, Component::Normal(_))) {
            return Err(starts_outside(path));
        }
        let entries = document.root().all_named("IGNORE").flat_map(|list| list.children_named("item"));
        Ok(Self {
            start,
            folder_logic: value("FOLDER_LOGIC").unwrap_or_default().to_uppercase(),
            language: value("MASTER_LANGUAGE").map(|key| language::iso_code(key).unwrap_or(key).into()),
            ignored: IgnoreList::new(entries.filter_map(|entry| entry.text())),
        })
    }
}

pub fn starts_outside(path: &Path) -> Error {
    Error::invalid(format!("{}: STARTING_FOLDER must lie inside the checkout", path.display()))
        .hint("Correct the file.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_starting_folder_has_one_spelling_and_lies_inside() {
        let start = |text: &str| {
            let text = format!("<DATA><STARTING_FOLDER>{text}</STARTING_FOLDER></DATA>");
            CheckoutSettings::parse(&text, Path::new(FILE)).map(|settings| settings.start)
        };
        for spelling in ["/src/abap/", " src/abap\n", "./src//abap"] {
            assert_eq!(start(spelling).unwrap(), "src/abap");
        }
        assert_eq!(start("/").unwrap(), "");
        assert!(start("/src/../../").unwrap_err().message.ends_with("must lie inside the checkout"));
    }
}
