//! The committed completion scripts and man pages are those of this binary.

use std::collections::BTreeSet;

use crate::support::{Vsp, assert_current, project};

#[test]
fn completions_are_current() {
    for (shell, file) in [("bash", "vsp.bash"), ("zsh", "_vsp"), ("fish", "vsp.fish"), ("powershell", "_vsp.ps1")] {
        assert_current(&format!("completions/{file}"), &Vsp::new().run(&["completions", shell]).ok().stdout);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_and_their_options() {
    let vsp = Vsp::new();
    vsp.write("vsp.bash", vsp.run(&["completions", "bash"]).stdout);
    let script = r#". vsp.bash
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _vsp vsp "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }
        try vsp pu; try vsp push --ov"#;
    let output = vsp.program("bash").args(["-c", script]).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "pull push\n--overwrite\n");
}

#[test]
fn man_pages_are_current_and_none_is_left_over() {
    let mut top = vsp::documented().disable_help_subcommand(true);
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
