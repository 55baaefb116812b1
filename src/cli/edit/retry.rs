//! The command that sends a kept text: to the same system, under the same guards, and without a secret.

use std::path::Path;

use crate::abap::object::Document;
use crate::config::keys::{self, Key, KeyGroup};
use crate::config::layer::{Layers, Setting, SettingSource};
use crate::config::value::ValueKind;
use crate::tools::write::WriteOptions;

pub struct Retry<'a> {
    pub given: &'a Layers,
    pub document: &'a Document,
    pub method: Option<&'a str>,
    pub path: &'a Path,
    pub hash: &'a str,
    pub options: &'a WriteOptions,
}

impl Retry<'_> {
    pub fn advice(&self) -> String {
        let (variables, levels) = (self.given.from(SettingSource::Environment), self.given.from(SettingSource::Flags));
        // A variable may have been set for the one command, which Windows has no way to do.
        let variables: Vec<_> = variables.settings().filter(|it| !cfg!(windows) && is_repeated(it)).collect();
        let mut words: Vec<_> =
            variables.iter().map(|it| format!("{}={}", it.key.variable(), quote(it.shown()))).collect();
        words.push("vsp".into());
        // The guards before and after the command both count, and one place takes each only once.
        let mut flags = levels.0.iter().rev().map(|level| level.settings.iter().filter(|it| is_repeated(it)).map(flag));
        words.extend(flags.next().into_iter().flatten());
        words.push(self.write_command());
        words.extend(flags.flatten());

        let is_masked = |setting: &&Setting| setting.shown() != setting.text;
        let flags = levels.settings().filter(|it| is_masked(it) || is_credential(it.key));
        let variables = variables.into_iter().filter(is_masked).map(|it| it.key.variable());
        let hidden: Vec<_> = flags.map(|it| format!("--{}", it.key.long())).chain(variables).collect();
        let reminder = match &hidden[..] {
            [] => String::new(),
            names => format!("Give {} again; secrets are not shown.\n", names.join(" and ")),
        };
        format!("{reminder}Send it with: {}", words.join(" "))
    }

    fn write_command(&self) -> String {
        let method = self.method.map(|method| format!("=>{method}")).unwrap_or_default();
        let (object, path) = (quote(&(self.document.file_name() + &method)), quote(&self.path.to_string_lossy()));
        let transport = self.options.transport.as_ref().map(|it| format!(" --transport {it}")).unwrap_or_default();
        let force = if self.options.force { " --force" } else { "" };
        format!("write {object} --file {path} --expected-hash {}{transport}{force}", self.hash)
    }
}

/// A masked password would be a failed logon, so it is left out. A masked address stays: it is refused, while without
/// it the command would reach another system.
fn is_repeated(Setting { key, .. }: &Setting) -> bool {
    let general = [&keys::SYSTEM, &keys::SANDBOX, &keys::CONFIG, &keys::NO_CACHE, &keys::NO_JOURNAL];
    let matters = matches!(key.group, KeyGroup::Connection | KeyGroup::Rfc | KeyGroup::Guard);
    (matters || general.iter().any(|it| it.name == key.name)) && !is_credential(key)
}

/// A command that prints a password may hold it.
fn is_credential(key: &Key) -> bool {
    (key.kind == ValueKind::Secret && key.name != keys::RFC_ROUTER.name) || key.name == keys::CREDENTIAL_CMD.name
}

fn flag(setting: &Setting) -> String {
    let is_bare = setting.key.kind == ValueKind::Switch && setting.is_on();
    let value = if is_bare { String::new() } else { format!("={}", quote(setting.shown())) };
    format!("--{}{value}", setting.key.long())
}

fn quote(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:".contains(c)) {
        text.into()
    } else if cfg!(windows) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
