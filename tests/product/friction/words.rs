//! Commands speak of commands and flags. Tools keep their own words.

use serde_json::json;

use super::{sandbox, words};

#[test]
fn errors_and_notes_name_flags_and_commands() {
    let vsp = sandbox();
    for (line, expected) in [
        ("edit PROG ZDEMO_HELLO --old nothing --new x", "the text of --old was not found"),
        ("edit PROG ZDEMO_HELLO --old e --new x", "name a --method, or add --replace-all."),
        ("edit PROG ZDEMO_HELLO --old WRITE --new WRIT", "send them with `vsp push`"),
        ("dumps --since soon", "--since is not a date"),
        ("dumps --since today --until yesterday", "--since is after --until"),
        ("search * --max 9999", "--max was lowered"),
        ("query ZDEMO_ORDER --max 1", "raise --max or narrow"),
        ("get PROG ZNONE", "with `vsp search`."),
        ("get FUNC Z_NONE", "as --parent."),
        ("get IDOC 1001 --max 1", "Raise --max, or narrow them with --segment."),
        ("transport list --status X", "--status takes letters"),
    ] {
        let said = vsp.run(&words(line)).stderr;
        assert!(said.contains(expected), "{line}: {said}");
    }
}

#[test]
fn tools_and_json_keep_the_tools_words() {
    let (vsp, arguments) = (sandbox(), json!({"date_from": "soon"}));
    vsp.run(&["call", "ListDumps", &arguments.to_string()]).says("`date_from` is not a date");
    vsp.run(&words("dumps --since soon --json")).says("`date_from` is not a date");
    let mut mcp = vsp.flags(&["--mode", "expert"]).mcp();
    assert!(mcp.call("ListDumps", arguments).fails("INVALID_INPUT").text.contains("`date_from` is not a date"));
}

#[test]
fn quoted_text_is_not_reworded() {
    let said = sandbox().run(&["dumps", "--since", "`date_to` GetSource x"]).stderr;
    assert!(said.contains("--since is not a date: \"`date_to` GetSource x\""), "{said}");
}
