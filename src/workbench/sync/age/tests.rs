use super::*;

/// Each letter is a line.
fn text(letters: &str) -> String {
    letters.chars().map(|letter| format!("{letter}\n")).collect()
}

/// Bases such as `ab aXb !aXMb`, where `!` marks one that was sent.
fn steps(bases: &str) -> Vec<Step> {
    let bases: Vec<_> = bases.split(' ').collect();
    let step = |pair: &[&str]| {
        let [before, after] = [0, 1].map(|index| text(pair[index].trim_start_matches('!')));
        Step {
            before,
            after,
            own: None,
            resolved: None,
            is_sent: pair[1].starts_with('!'),
            is_from_other_branch: false,
        }
    };
    bases.windows(2).map(step).collect()
}

fn lacked(steps: &[Step], file: &str) -> Option<usize> {
    first_lacked(steps, &steps.last().unwrap().after, None, &text(file))
}

#[test]
fn an_older_file_is_told_from_an_edited_one() {
    for (bases, older, edited) in [
        ("abcd abXcd", &["abcd", "Mabcd", "abMcd", "aMd"][..], &["MabXcd", "abXMcd", "aXd"][..]),
        ("abcd abXYcd", &["abcdM"], &["abXcd", "abXMcd"]),
        ("abcd aXcd", &["abcd", "abMcd"], &["aMcd", "acd", "aXbcd"]),
        ("abcd acd", &["abcd", "abcM"], &["aMcd", "ad"]),
        ("abcd XabcdY", &["abcd", "Xabcd"], &["XaMdY"]),
        // Moved and repeated lines.
        ("abcd acbd", &["abcd", "abcdM"], &["acbdM", "ad"]),
        ("abcd abcda", &["abcd", "Mabcd"], &["aMcda"]),
        // The file has one of the new lines for reasons of its own, or has edited a removed one.
        ("abcd aXYEbcd", &["abcMEd"], &["aXEbcd"]),
        ("abcde ae", &["abMde"], &["aMe"]),
        // Own edits may be taken back, and hide no other.
        ("abcd aXcd !aMcd", &["abcd", "abcdN"], &["aXcd", "aNcd"]),
        ("abcd !aMcd aXcd", &["abcd"], &["aNcd"]),
        ("abcd !abMcd", &[], &["abcd"]),
    ] {
        older.iter().for_each(|file| assert_eq!(lacked(&steps(bases), file), Some(0), "{bases}: {file}"));
        edited.iter().for_each(|file| assert_eq!(lacked(&steps(bases), file), None, "{bases}: {file}"));
    }
    assert_eq!(lacked(&steps("abcd Xabcd XabcdY"), "XaMcd"), Some(1));
}

#[test]
fn on_another_branch_a_third_wording_and_a_missing_own_edit_are_older() {
    for (bases, file) in [("abcd aXcd", "aMcd"), ("abcd !abMcd", "abcdN")] {
        let mut steps = steps(bases);
        steps[0].is_from_other_branch = true;
        assert_eq!(lacked(&steps, file), Some(0), "{bases}");
    }
}

#[test]
fn what_a_resolved_file_lacks_is_not_missed() {
    let mut steps = steps("abcd XabcdY");
    steps[0].resolved = Some(text("Xabcd"));
    assert_eq!([lacked(&steps, "XaMcd"), lacked(&steps, "abcd")], [None, Some(0)]);
}

#[test]
fn the_file_from_before_a_merge_lacks_it_whatever_its_own_edits() {
    for (bases, own) in [("ab aMXb", "aMb"), ("abc aXc", "aMc")] {
        let mut steps = steps(bases);
        steps[0].own = Some(text(own));
        assert_eq!(lacked(&steps, own), Some(0), "{bases}");
    }
}

#[test]
fn a_corrected_line_is_still_there_but_its_neighbour_and_its_old_wording_are_not_it() {
    let lacks = |old: &str, new: &str, line: &str| {
        let [before, after, file] = [old, new, line].map(|line| format!("a\n{line}\nb\n"));
        let steps = [Step { before, after: after.clone(), ..steps("a b").remove(0) }];
        first_lacked(&steps, &after, None, &file).is_some()
    };
    assert!(!lacks("", "CHECK sy-uname = 'ADMN'.", "CHECK sy-uname = 'ADMIN'."));
    assert!(!lacks("", "CLEAR a.", "CLEAR a. \" for the next round"));
    assert!(lacks("", "WRITE / 'line 17'.", "WRITE / 'line 23'."));
    assert!(lacks("CHECK sy-uname = 'ADMN'.", "CHECK sy-uname = 'ADMIN'.", "CHECK sy-uname = 'ADMN'."));
}
