//! The committed man pages are those of this command line.

#[path = "../../tests/product/support/committed.rs"]
mod committed;

use std::collections::BTreeSet;

use self::committed::{assert_current, project};

#[test]
fn man_pages_are_current_and_none_is_left_over() {
    let mut top = super::documented().disable_help_subcommand(true);
    top.build();
    let (mut waiting, mut names) = (vec![&top], BTreeSet::new());
    while let Some(command) = waiting.pop() {
        waiting.extend(command.get_subcommands().filter(|below| !below.is_hide_set()));
        let (page, mut text) = (clap_mangen::Man::new(command.clone()).source("vsp"), Vec::new());
        page.render(&mut text).unwrap();
        assert_current(&format!("man/{}", page.get_filename()), &String::from_utf8(text).unwrap());
        names.insert(page.get_filename());
    }
    let committed = std::fs::read_dir(project().join("man")).unwrap();
    assert_eq!(
        committed.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect::<BTreeSet<_>>(),
        names
    );
}
