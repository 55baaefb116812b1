//! The ignore list of `.abapgit.xml`.
//!
//! abapGit compares each entry with a file's whole path, as ABAP's `CP` does: `*` is any text, `+` is any
//! character, and case does not matter. An entry that starts with `!` takes files back in. The last match wins.

use super::name::fits_mask;

#[derive(Default)]
pub struct IgnoreList(Vec<Entry>);

struct Entry {
    ignores: bool,
    mask: Vec<char>,
}

impl IgnoreList {
    pub fn new<'a>(entries: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Vec::new();
        for entry in entries.into_iter().map(str::trim).filter(|entry| !["", "!"].contains(entry)) {
            let (ignores, mask) = entry.strip_prefix('!').map_or((true, entry), |mask| (false, mask));
            list.push(Entry { ignores, mask: folded(mask) });
            // Unlike in abapGit, a folder's plain path stands for all that is in it.
            if !mask.contains(['*', '+']) {
                list.push(Entry { ignores, mask: folded(&format!("{mask}/*")) });
            }
        }
        Self(list)
    }

    /// `path` is below the checkout's root, with `/` between the names.
    pub fn has_file(&self, path: &str) -> bool {
        let path = folded(&format!("/{path}"));
        self.0.iter().rfind(|entry| fits(&entry.mask, &path)).is_some_and(|entry| entry.ignores)
    }

    /// Whether every file in the folder would be ignored, so that it need not be read.
    pub fn has_folder(&self, path: &str) -> bool {
        let path = folded(&format!("/{path}/"));
        let mut final_entries = self.0.iter().rev().take_while(|entry| entry.ignores);
        final_entries.any(|entry| entry.mask.ends_with(&['*']) && fits(&entry.mask, &path))
    }
}

fn folded(text: &str) -> Vec<char> {
    text.to_lowercase().chars().collect()
}

fn fits(mask: &[char], path: &[char]) -> bool {
    fits_mask(mask, path, &'*', |wanted, found| *wanted == '+' || wanted == found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_star_and_the_plus_are_special() {
        for (entry, ignored, kept) in [
            ("/src/#acme#*", "src/#ACME#cl_a.clas.abap", "src/acme.prog.abap"),
            ("/src/z+.prog.abap", "src/zü.prog.abap", "src/z.prog.abap"),
            (r"/src/(a)[b]\*", r"src/(a)[b]\c", "src/ab"),
            ("*a+*a+", "a1/a2", "a1"),
            ("*.md", "src/deep/a.md", "src/a.md/za.prog.abap"),
            ("/src/old", "src/old/za.prog.abap", "src/older.prog.abap"),
        ] {
            let list = IgnoreList::new(["", "!", entry]);
            assert_eq!([ignored, kept].map(|path| list.has_file(path)), [true, false], "{entry}");
        }
    }

    #[test]
    fn a_folder_is_left_unread_only_if_nothing_in_it_can_count() {
        let skips = |entries: &[&str]| IgnoreList::new(entries.iter().copied()).has_folder("src/old");
        assert!(skips(&["/src/old/*"]) && skips(&["!*.abap", "/src/old"]));
        assert!(!skips(&["/src/old/*", "!*.abap"]) && !skips(&["*/"]) && !skips(&["/src/old/z*"]) && !skips(&[]));
    }
}
