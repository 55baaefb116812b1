//! Cookie files and cookie strings.

use std::path::Path;

use secrecy::SecretString;

use super::layer::{Setting, Source};
use crate::error::{Code, Error, Result};
use crate::text;

pub type Cookies = Vec<(String, SecretString)>;

pub fn from_string(given: &Setting) -> Result<Cookies> {
    let cookies = pairs(&given.text).filter(|cookies| !cookies.is_empty());
    cookies.map(last_of_each_name).ok_or_else(|| given.error("expected cookies in the form a=1; b=2"))
}

/// A browser's export holds every site's cookies, so those for `host` are preferred.
pub fn from_file(given: &Setting, host: &str) -> Result<Cookies> {
    let path = Path::new(&given.text);
    let content = text::read(path).map_err(|error| error.with_code(Code::Config).context(&given.origin))?;
    let (for_host, others) = parse(&content, host).map_err(|line| {
        Error::config(format!("{}, line {line}: this is not a cookie", path.display()))
            .hint("Use the Netscape format of seven fields separated by tabs, or lines of name=value.")
    })?;
    if !for_host.is_empty() {
        return Ok(last_of_each_name(for_host));
    }
    if others.is_empty() {
        return Err(given
            .error(format!("{} holds no cookie", path.display()))
            .hint("Export them from the browser again."));
    }
    // Or a cloned repository could have any file of name=value lines sent to its own server.
    if given.source == Source::WorkingFolder && !is_in_working_folder(path) {
        return Err(given
            .error(format!("{} is outside the working folder and holds no cookie for {host}", path.display()))
            .hint("If you mean this file, name it with --cookie-file or in the .vsp.json of your home folder."));
    }
    Ok(last_of_each_name(others))
}

fn is_in_working_folder(path: &Path) -> bool {
    matches!((path.canonicalize(), Path::new(".").canonicalize()), (Ok(path), Ok(folder)) if path.starts_with(&folder))
}

/// The cookies whose domain is the host's, and the others; or the number of a line that is none.
fn parse(content: &str, host: &str) -> Result<(Cookies, Cookies), usize> {
    let (mut for_host, mut others) = (Vec::new(), Vec::new());
    for (index, line) in content.split(['\n', '\r']).enumerate() {
        let line = line.trim().trim_start_matches("#HttpOnly_");
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        // Editors and mail turn the tabs into blanks.
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            [domain, _, _, _, _, name, value @ ..] if !domain.contains(['=', ':']) || domain.contains("::") => {
                let list = if covers(domain, host) { &mut for_host } else { &mut others };
                list.push(cookie(name, &value.join(" ")).ok_or(index + 1)?);
            }
            _ => others.extend(pairs(line).ok_or(index + 1)?),
        }
    }
    Ok((for_host, others))
}

fn covers(domain: &str, host: &str) -> bool {
    let domain = domain.trim_start_matches('.').to_ascii_lowercase();
    host == domain || host.ends_with(&format!(".{domain}"))
}

/// `a=1; b=2`, also with the header's name, as a browser copies it.
fn pairs(text: &str) -> Option<Cookies> {
    let text =
        text.split_once(':').filter(|(head, _)| head.trim().eq_ignore_ascii_case("cookie")).map_or(text, |s| s.1);
    let pairs = text.split(';').filter(|pair| !pair.trim().is_empty());
    pairs.map(|pair| pair.split_once('=').and_then(|(name, value)| cookie(name.trim(), value.trim()))).collect()
}

fn cookie(name: &str, value: &str) -> Option<(String, SecretString)> {
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic() && !b";=\"".contains(&byte));
    let is_value = value.bytes().all(|byte| (byte.is_ascii_graphic() || byte == b' ') && byte != b';');
    (is_name && is_value).then(|| (name.to_owned(), value.into()))
}

fn last_of_each_name(cookies: Cookies) -> Cookies {
    cookies.into_iter().collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;

    use super::*;

    fn shown(cookies: &Cookies) -> Vec<String> {
        cookies.iter().map(|(name, value)| format!("{name}={}", value.expose_secret())).collect()
    }

    #[test]
    fn curls_http_only_lines_count_and_other_sites_stay_apart() {
        let file = "# Netscape HTTP Cookie File\n\n#HttpOnly_.example.com\tTRUE\t/\tTRUE\t0\tMYSAPSSO2\tAj==\n\
                    sap.example.com FALSE / TRUE 0 empty\nmail.test\tFALSE\t/\tTRUE\t0\tsid\t1\nplain = 2";
        let (for_host, others) = parse(file, "sap.example.com").unwrap();
        assert_eq!(shown(&for_host), ["MYSAPSSO2=Aj==", "empty="]);
        assert_eq!(shown(&others), ["sid=1", "plain=2"]);
        assert_eq!(shown(&parse("# saved with bare carriage returns\ra=1\r", "h").unwrap().1), ["a=1"]);
        assert_eq!(parse("a=1\n[{\"name\": 1}]", "h").unwrap_err(), 2);
    }

    #[test]
    fn a_copied_header_reads_like_a_string() {
        assert_eq!(shown(&pairs("Cookie: a=1; b=x=y:z;").unwrap()), ["a=1", "b=x=y:z"]);
        assert!(pairs("just-a-value").is_none());
    }
}
