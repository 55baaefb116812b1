//! `.env` files. The usual libraries expand `$` and backslashes, which alters passwords and `$TMP`, so this does not.

/// One `SAP_*` or `VSP_*` line. Other lines belong to other programs.
#[derive(Debug, PartialEq, Eq)]
pub struct Assignment {
    pub line: usize,
    /// Upper case.
    pub name: String,
    pub value: Result<String, &'static str>,
}

pub fn parse(content: &str) -> Vec<Assignment> {
    content.split(['\n', '\r']).enumerate().filter_map(|(index, line)| assignment(index + 1, line)).collect()
}

pub fn is_ours(name: &str) -> bool {
    name.starts_with("SAP_") || name.starts_with("VSP_")
}

fn assignment(line: usize, text: &str) -> Option<Assignment> {
    let text = text.trim();
    let after =
        |prefix: &str| text.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix));
    let text = ["export ", "set ", "$env:"].into_iter().find_map(after).map_or(text, |(_, rest)| rest.trim_start());
    let (name, rest) = text.split_at(text.find(['=', ':', ' ', '\t']).unwrap_or(text.len()));
    let name = name.to_uppercase();
    if !is_ours(&name) {
        // `SAP-READ-ONLY` or `"SAP_READ_ONLY=1"` must not pass for another program's line.
        let spelt = name.trim_start_matches(['"', '\'', '$']).strip_prefix("SAP")?;
        let name = super::keys::guard_like(spelt)?.variable();
        return Some(Assignment { line, name, value: Err("write the name like this, without quotes") });
    }
    let is_secret = ["PASS", "PASSWORD"].iter().any(|ending| name.ends_with(ending));
    let value = match rest.trim_start().strip_prefix(['=', ':']) {
        Some(rest) => value(rest, is_secret),
        None => Err("expected NAME=value"),
    };
    Some(Assignment { line, name, value })
}

fn value(typed: &str, is_secret: bool) -> Result<String, &'static str> {
    let text = typed.trim_start();
    let value = match text.chars().next() {
        Some('\'') => return quoted(text, '\'').map(str::to_owned),
        Some('"') => quoted(text, '"')?,
        _ => match typed.split_once(" #").or_else(|| typed.split_once("\t#")) {
            Some(_) if is_secret => return Err("the # may start a comment; put the password in single quotes"),
            Some((value, _comment)) => value.trim(),
            None => text,
        },
    };
    if value.contains("${") {
        Err("vsp does not expand ${…}; write the value itself, in single quotes")
    } else if is_secret && text.starts_with('"') && ["\\\\", "\\\"", "\\$"].iter().any(|pair| value.contains(pair)) {
        Err("the backslash may be an escape; put the password in single quotes")
    } else {
        Ok(value.to_owned())
    }
}

/// The text up to the first quote that only a comment follows.
fn quoted(text: &str, quote: char) -> Result<&str, &'static str> {
    let inner = text.strip_prefix(quote).unwrap_or(text);
    let ends_value =
        |rest: &str| rest.is_empty() || (rest.starts_with([' ', '\t']) && rest.trim_start().starts_with('#'));
    let mut splits = inner.match_indices(quote).filter_map(|(at, _)| Some((inner.get(..at)?, inner.get(at + 1..)?)));
    splits.find(|(_, rest)| ends_value(rest)).map(|(value, _)| value).ok_or("the closing quote is missing")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn password(typed: &str) -> Result<String, &'static str> {
        parse(&format!("SAP_PASSWORD={typed}")).remove(0).value
    }

    #[test]
    fn a_password_is_never_altered() {
        for literal in ["pa$$word", "$HOME", "a#b", "#ab", "a\\nb", "a\\\\b", "it's", "a=b", "a b", "ä€\"x"] {
            assert_eq!(password(literal).as_deref(), Ok(literal));
            assert_eq!(password(&format!("'{literal}' # mine")).as_deref(), Ok(literal));
        }
        assert_eq!(password("\"a $b\\n\"").as_deref(), Ok("a $b\\n"));
        assert_eq!(password("'${a} #b'").as_deref(), Ok("${a} #b"));
    }

    #[test]
    fn a_password_that_reads_two_ways_is_refused() {
        for doubtful in ["abc #def", "${SECRET}", "\"a\\\\b\"", "\"a\\\"b\"", "'open"] {
            assert!(password(doubtful).is_err(), "{doubtful}");
        }
    }

    #[test]
    fn shell_spellings_work_and_other_programs_lines_are_skipped() {
        let found = parse("# SAP_X=1\nKEY=\"open\nexport sap_client = 100 # dev\n$env:SAP_USER = \"me\"\nSAP_A: $TMP");
        let found: Vec<_> = found.iter().map(|a| (a.line, a.name.as_str(), a.value.as_deref().unwrap())).collect();
        assert_eq!(found, [(3, "SAP_CLIENT", "100"), (4, "SAP_USER", "me"), (5, "SAP_A", "$TMP")]);
    }
}
