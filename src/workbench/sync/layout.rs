//! Which folder stands for which package, by abapGit's folder logics.

use std::collections::{BTreeMap, HashMap};

use super::checkout::{Checkout, join};
use crate::abap::name::PackageName;
use crate::error::Result;
use crate::workbench::tree::Package;

const MAX_PACKAGE_NAME: usize = 30;
/// Windows has no folders of these names.
const DEVICES: [&str; 4] = ["aux", "con", "nul", "prn"];

/// How a new package is named after its folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// As abapGit does it, with any hyphens.
    AsFolder,
    /// With letters, digits and underscores alone.
    Plain,
}

pub struct Layout {
    /// By folder; the top package's is empty.
    packages: BTreeMap<String, PackageName>,
    folders: HashMap<PackageName, String>,
    existing: Vec<PackageName>,
    logic: String,
    top: PackageName,
    /// The folders whose new packages could not get the name that abapGit would give them.
    pub renamed: Vec<String>,
}

impl Layout {
    /// `tree` lists parents first.
    pub fn new(top: &PackageName, checkout: &Checkout, tree: &[Package], spelling: Spelling) -> Result<Self> {
        let mut layout = Self {
            packages: BTreeMap::new(),
            folders: HashMap::new(),
            existing: tree.iter().map(|package| package.name.clone()).collect(),
            logic: checkout.folder_logic.clone(),
            top: top.clone(),
            renamed: Vec::new(),
        };
        layout.tie(String::new(), top.clone());
        for folder in &checkout.folders {
            let (above, own) = folder.rsplit_once('/').unwrap_or(("", folder));
            let parent = layout.package(above).clone();
            let mut children = tree.iter().filter(|package| package.parent.as_ref() == Some(&parent));
            let known = children.find(|child| layout.folder_name(&parent, &child.name).eq_ignore_ascii_case(own));
            // An earlier push may have had to take the plain name.
            let plain = Some(layout.package_name(&parent, own, Spelling::Plain)?).filter(|name| layout.exists(name));
            let package = match known.map(|child| child.name.clone()).or(plain) {
                Some(package) => package,
                None => layout.package_name(&parent, own, spelling)?,
            };
            if !layout.exists(&package) && !layout.folder_name(&parent, &package).eq_ignore_ascii_case(own) {
                layout.renamed.push(folder.clone());
            }
            layout.tie(folder.clone(), package);
        }
        for Package { name, parent, .. } in tree {
            if let Some(parent) = parent.as_ref().filter(|_| !layout.folders.contains_key(name)) {
                layout.tie(join(layout.folder(parent), &layout.folder_name(parent, name)), name.clone());
            }
        }
        Ok(layout)
    }

    fn tie(&mut self, folder: String, package: PackageName) {
        self.packages.entry(folder.clone()).or_insert_with(|| package.clone());
        self.folders.entry(package).or_insert(folder);
    }

    pub fn folder(&self, package: &PackageName) -> &str {
        self.folders.get(package).map_or("", String::as_str)
    }

    pub fn package(&self, folder: &str) -> &PackageName {
        self.packages.get(folder).unwrap_or(&self.top)
    }

    pub fn exists(&self, package: &PackageName) -> bool {
        self.existing.contains(package)
    }

    pub fn has_new_name_with_hyphen(&self) -> bool {
        self.packages
            .values()
            .any(|package| *package != self.top && !self.exists(package) && package.as_str().contains('-'))
    }

    /// What a subpackage's name starts with.
    fn prefix(&self, parent: &PackageName) -> String {
        match self.logic.as_str() {
            "FULL" => if self.top.as_str().starts_with('$') { "$" } else { "" }.into(),
            "MIXED" => format!("{}_", self.top),
            _ => format!("{parent}_"),
        }
    }

    fn folder_name(&self, parent: &PackageName, package: &PackageName) -> String {
        let spelt = |name: &str| name.trim_start_matches('$').replace('/', "#").to_lowercase();
        let short = package.as_str().strip_prefix(&self.prefix(parent)).map(spelt);
        let is_port = |name: &str| name.len() == 4 && name.trim_end_matches(|c: char| c.is_ascii_digit()).len() == 3;
        let is_device = |name: &str| DEVICES.contains(&name) || (is_port(name) && matches!(&name[..3], "com" | "lpt"));
        short.filter(|name| !name.is_empty() && !is_device(name)).unwrap_or_else(|| spelt(package.as_str()))
    }

    /// A name that is too long is cut, and numbered if it then equals another.
    fn package_name(&self, parent: &PackageName, folder: &str, spelling: Spelling) -> Result<PackageName> {
        let is_kept = |c: char| c.is_ascii_alphanumeric() || (c == '-' && spelling == Spelling::AsFolder);
        let plain = |name: &str| name.replace(|c| !is_kept(c), "_");
        let own = match folder.split('#').collect::<Vec<_>>()[..] {
            ["", space, name] if self.prefix(parent).is_empty() => format!("/{}/{}", plain(space), plain(name)),
            _ => plain(folder),
        };
        let wanted = format!("{}{own}", self.prefix(parent));
        let mut name = PackageName::new(&format!("{wanted:.MAX_PACKAGE_NAME$}"))?;
        let mut attempt = 1;
        while self.folders.contains_key(&name) {
            attempt += 1;
            let suffix = format!("_{attempt}");
            name = PackageName::new(&format!("{wanted:.0$}{suffix}", MAX_PACKAGE_NAME - suffix.len()))?;
        }
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(logic: &str, folders: &[&str], children: &[&str]) -> Layout {
        let top: PackageName = "$ZA".parse().unwrap();
        let mut checkout = Checkout::default();
        checkout.folder_logic = logic.into();
        checkout.folders = folders.iter().map(|folder| folder.to_string()).collect();
        let child = |name: &&str| Package {
            name: name.parse().unwrap(),
            parent: Some(top.clone()),
            objects: Vec::new(),
            others: Vec::new(),
        };
        Layout::new(&top, &checkout, &children.iter().map(child).collect::<Vec<_>>(), Spelling::AsFolder).unwrap()
    }

    #[test]
    fn each_logic_names_a_nested_folder() {
        for (logic, name) in [("PREFIX", "$ZA_B_ZC"), ("MIXED", "$ZA_ZC"), ("FULL", "$ZC")] {
            assert_eq!(layout(logic, &["b", "b/zc"], &[]).package("b/zc").as_str(), name);
        }
    }

    #[test]
    fn long_names_are_cut_and_stay_apart() {
        let folders = ["a_folder_with_a_very_long_name_1", "a_folder_with_a_very_long_name_2"];
        let layout = layout("", &folders, &[]);
        let names = folders.map(|folder| layout.package(folder).as_str());
        assert_eq!(names, ["$ZA_A_FOLDER_WITH_A_VERY_LONG_", "$ZA_A_FOLDER_WITH_A_VERY_LON_2"]);
    }

    #[test]
    fn a_package_without_the_prefix_or_named_like_a_device_keeps_its_whole_name() {
        let children = ["$ZA_UI", "$ZOTHER", "$ZA_AUX", "$ZA_COM1"];
        let layout = layout("", &["zother"], &children);
        assert_eq!(children.map(|name| layout.folder(&name.parse().unwrap())), ["ui", "zother", "za_aux", "za_com1"]);
        assert_eq!(layout.package("zother").as_str(), "$ZOTHER");
    }
}
