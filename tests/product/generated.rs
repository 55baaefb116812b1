//! The committed completion scripts are those of this binary.

use crate::support::{Vsp, assert_current};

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
