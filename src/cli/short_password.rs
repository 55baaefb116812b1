//! `-p` is the password, as in the Go vsp. Typed for a package or a parameter, it would be a failed logon, and a few of
//! those lock the user. No message here repeats the text, which may be a password after all.

use clap::{Arg, ArgMatches, Command, CommandFactory};
use secrecy::ExposeSecret;

use super::flags::{self, SHORT_PASSWORD};
use crate::config::layer::SettingSource;
use crate::config::system::{Logon, Password};
use crate::config::{Settings, keys};
use crate::error::{Error, Result};

/// Refuses a text after `-p` that looks like something else, if there is another way to log on.
pub async fn refuse_if_mistaken<Cli: CommandFactory>(matches: &ArgMatches, settings: &Settings) -> Result<()> {
    let levels: Vec<_> = std::iter::successors(matches.subcommand(), |(_, level)| level.subcommand()).collect();
    let Some((_, innermost)) = levels.last().filter(|(name, _)| *name != "mcp") else { return Ok(()) };
    for typed in levels.iter().flat_map(|(_, level)| flags::short_passwords(level)) {
        let root = Cli::command();
        let command = levels.iter().try_fold(&root, |command, (name, _)| command.find_subcommand(name));
        let Some(advice) = command.and_then(|command| advice(command, innermost, typed)) else { continue };
        if typed.eq_ignore_ascii_case("$TMP") || has_another_logon(settings, typed).await {
            return Err(Error::invalid("-p gives the password, but this does not look like one; no logon was tried")
                .hint(format!("{advice} If it is the password, write --password.")));
        }
    }
    Ok(())
}

/// How to write what the text looks like; `None` if it can only be a password.
fn advice(command: &Command, given: &ArgMatches, typed: &str) -> Option<String> {
    let find = |is_wanted: &dyn Fn(&Arg) -> bool| command.get_arguments().find(|arg| is_wanted(arg));
    let option = |long: &str| find(&|arg| arg.get_long() == Some(long));
    let positional = |id: &str| find(&|arg| arg.is_positional() && arg.get_id() == id);
    let is_unused = |arg: &Arg| !given.contains_id(arg.get_id().as_str());
    let name = typed.split('=').next().unwrap_or_default();

    if option(&format!("p{name}")).is_some() {
        return Some(format!("Write --p{name}, with two dashes."));
    }
    if typed.starts_with('{') || (typed.contains('=') && is_name(name)) {
        if positional("arguments").is_some_and(is_unused) && positional("function").is_some() {
            return Some("Give parameters without -p, as NAME=VALUE or as JSON.".into());
        }
        if positional("arguments").is_some_and(is_unused) {
            return Some(r#"Give parameters as JSON, without -p: '{"NAME": "VALUE"}'."#.into());
        }
        return option("var").map(|_| "For a variable, write --var NAME=VALUE.".into());
    }
    if typed.parse::<u16>().is_ok() {
        return option("parallel").map(|_| "For tests at once, write --parallel.".into());
    }
    if !looks_like_a_package(typed) && !typed.eq_ignore_ascii_case("$TMP") {
        return None;
    }
    let is_local_package = typed.starts_with('$');
    match option("package").or(positional("package")) {
        Some(package) if !is_unused(package) && !is_local_package => None,
        Some(package) if package.is_positional() => Some("Give the package as an argument, without -p.".into()),
        Some(_) => Some("For a package, write --package.".into()),
        None if typed.contains(char::is_lowercase) && !is_local_package => None,
        None if option("parent").is_some() => {
            Some("For a function group, write --parent; this command has no --package.".into())
        }
        None => Some("This command has no --package.".into()),
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_/-".contains(c))
}

/// Customers' packages start with one of four signs, and nobody types one in mixed case.
fn looks_like_a_package(text: &str) -> bool {
    text.starts_with(['$', '/', 'Z', 'Y', 'z', 'y'])
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "$/_*,".contains(c))
        && !(text.contains(char::is_uppercase) && text.contains(char::is_lowercase))
}

/// Whether vsp could log on without this `-p`, and would then not send the same text.
async fn has_another_logon(settings: &Settings, typed: &str) -> bool {
    if settings.options.sandbox {
        return true;
    }
    let mut without = settings.clone();
    for layer in &mut without.options.given.0 {
        layer.settings.retain(|setting| setting.origin != SHORT_PASSWORD || setting.text != typed);
    }
    let flags = without.options.given.from(SettingSource::Flags);
    let mut variables = without.options.given.settings().filter(|setting| setting.source != SettingSource::Flags);
    let usual_user = variables.find(|setting| setting.key.name == keys::USER.name);
    let is_another_user = flags
        .get(&keys::USER)
        .is_some_and(|named| usual_user.is_none_or(|it| !it.text.eq_ignore_ascii_case(&named.text)));
    let is_for_a_named_user = is_another_user && flags.get(&keys::PASSWORD).is_none();
    let Ok(system) = without.system(None) else { return false };
    match &system.logon {
        // A variable holds the usual user's password, not that of the user whom a flag names.
        Logon::Password(Password::Given { .. }) if is_for_a_named_user => false,
        Logon::Password(password @ (Password::Given { .. } | Password::Stored(_))) => {
            let known = password.fetch(system.user.as_deref().unwrap_or_default()).await;
            known.is_ok_and(|known| known.password.expose_secret() != typed)
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice_for(line: &str) -> Option<String> {
        let matches = crate::cli::command().try_get_matches_from(["vsp"].into_iter().chain(line.split(' '))).unwrap();
        let (mut command, mut level) = (&crate::cli::Cli::command(), &matches);
        while let Some((name, inner)) = level.subcommand() {
            (command, level) = (command.find_subcommand(name).unwrap(), inner);
        }
        advice(command, level, flags::short_passwords(level).next().unwrap())
    }

    #[test]
    fn what_looks_like_another_argument_is_told_how_to_write_that() {
        for (line, words) in [
            ("write PROG ZP -p $TMP", "write --package"),
            ("source write PROG ZP -pzfin_core", "write --package"),
            ("push d -p=/ACME/CORE", "write --package"),
            ("transport create Fix -p ZFIN", "write --package"),
            ("write PROG ZP -package=ZFIN", "two dashes"),
            ("deploy zp.prog.abap -p ZFIN", "as an argument"),
            ("get FUNC Z_F -p ZGROUP", "--parent"),
            ("query T000 -p $Tmp", "no --package"),
            ("grep x --package ZFIN -p $ZDEMO", "write --package"),
            ("rfc call F -p N=21", "as JSON"),
            ("call GetPackage -p {\"a\":1}", "as JSON"),
            ("workflow run w.yaml -p A=1", "--var"),
            ("workflow test Z* -p 4", "--parallel"),
        ] {
            assert!(advice_for(line).is_some_and(|advice| advice.contains(words)), "{line}");
        }
    }

    #[test]
    fn anything_else_is_a_password() {
        for line in [
            "write PROG ZP -p Zebra123",
            "write PROG ZP -p $ecret!",
            "write PROG ZP -p a=b",
            "write PROG ZP --package ZFIN -p ZEBRA123",
            "get PROG ZP -p zebra123",
            "rfc call F {} -p a=b",
            "rfc call F -p 1234",
        ] {
            assert_eq!(advice_for(line), None, "{line}");
        }
    }
}
