//! The DDL of a table, a structure or an append, taken apart and put together.

use std::fmt;

use super::cds::{is_comment, tokens_and_comments};

/// Each with its value as it is written: `'text'`, `#WORD` or nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations(pub Vec<(String, String)>);

/// Names are in upper case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub annotations: Annotations,
    pub name: String,
    pub is_table: bool,
    /// What an append extends.
    pub base: Option<String>,
    pub components: Vec<Component>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Component {
    pub annotations: Annotations,
    /// For an include, that of its group, if it has one.
    pub name: String,
    pub is_key: bool,
    pub is_not_null: bool,
    pub is_reference: bool,
    pub typing: Typing,
    /// With its cardinality, such as `1..*,1`, if it has one.
    pub foreign_key: Option<(Link, String)>,
    pub value_help: Option<Link>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Typing {
    Named(String),
    /// With its length and decimals, where those are written.
    BuiltIn(String, Vec<u64>),
    /// With the suffix that its fields get.
    Include(String, String),
}

/// A check table or a search help.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub target: String,
    /// Each of the target's fields, with `TABLE.FIELD` or a literal in quotes.
    pub conditions: Vec<(String, String)>,
}

impl Default for Typing {
    fn default() -> Self {
        Self::Named(String::new())
    }
}

impl Annotations {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Without its quotes.
    pub fn text(&self, name: &str) -> String {
        let value = self.get(name).unwrap_or_default();
        value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(value).replace("''", "'")
    }

    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    /// Unless it is empty.
    pub fn add_text(&mut self, name: &str, text: &str) {
        self.0.extend((!text.is_empty()).then(|| (name.into(), format!("'{}'", text.replace('\'', "''")))));
    }

    fn take_from(words: &mut &[String]) -> Self {
        let mut annotations = Self::default();
        while let [sign, name, rest @ ..] = *words
            && sign == "@"
        {
            let (value, rest) = match rest {
                [colon, value, rest @ ..] if colon == ":" => (value.as_str(), rest),
                _ => ("", rest),
            };
            annotations.add(name, value);
            *words = rest;
        }
        annotations
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: &str) -> fmt::Result {
        self.0.iter().try_for_each(|(name, value)| match value.as_str() {
            "" => writeln!(f, "{indent}@{name}"),
            value => writeln!(f, "{indent}@{name} : {value}"),
        })
    }
}

impl Definition {
    /// What it does not understand is left out. `None` if the text has no head.
    pub fn parse(text: &str) -> Option<Self> {
        let words = words(text);
        let mut rest = &words[..];
        let annotations = Annotations::take_from(&mut rest);
        let (head, body) = rest.split_at(rest.iter().position(|word| word == "{")?);
        let (name, base) = match head {
            [_, _, name] => (name.clone(), None),
            [_, _, base, _, name] => (name.clone(), Some(base.clone())),
            _ => return None,
        };
        let components = body[1..].split(|word| word == ";").filter_map(Component::parse).collect();
        let is_table = head[1] == "TABLE" || annotations.get("AbapCatalog.deliveryClass").is_some();
        Some(Self { annotations, name, is_table, base, components })
    }
}

/// In upper case, but for texts in quotes. Double quotes around a name are dropped.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut is_in_name) = (Vec::<String>::new(), false);
    let mut is_after_text = false;
    for token in tokens_and_comments(text).into_iter().filter(|token| !is_comment(token)) {
        let is_text = token.starts_with('\'');
        let word = if is_text { token.into() } else { token.to_uppercase() };
        match words.last_mut() {
            _ if token == "\"" => {
                is_in_name = !is_in_name;
                words.extend(is_in_name.then(String::new));
            }
            // A doubled quote reads as two texts.
            Some(last) if is_in_name || (is_text && is_after_text) => last.push_str(&word),
            _ => words.push(word),
        }
        is_after_text = is_text;
    }
    words
}

impl Component {
    fn parse(mut words: &[String]) -> Option<Self> {
        let annotations = Annotations::take_from(&mut words);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let is_key = matches!(words[..], ["KEY", next, ..] if next != ":");
        let (name, rest) = match &words[usize::from(is_key)..] {
            [name, ":", rest @ ..] => (*name, rest),
            rest => ("", rest),
        };
        let (is_reference, rest) = rest.strip_prefix(&["REFERENCE", "TO"]).map_or((false, rest), |rest| (true, rest));
        // What follows `extend` concerns the fields of an include.
        let rest = rest.split(|word| *word == "EXTEND").next()?;
        let after = |start: &[&str]| Some(&rest[rest.windows(start.len()).position(|it| it == start)? + start.len()..]);
        let typing = match rest {
            ["INCLUDE", name, ..] => {
                let suffix = after(&["WITH", "SUFFIX"]).and_then(<[_]>::first);
                Typing::Include((*name).into(), suffix.copied().unwrap_or_default().into())
            }
            _ if name.is_empty() => return None,
            [first, rest @ ..] => match first.strip_prefix("ABAP.") {
                Some(built_in) => {
                    let size = rest.strip_prefix(&["("]).unwrap_or_default().iter().take_while(|word| **word != ")");
                    Typing::BuiltIn(built_in.into(), size.filter_map(|word| word.parse().ok()).collect())
                }
                None => Typing::Named((*first).into()),
            },
            [] => return None,
        };
        let foreign_key = after(&["WITH", "FOREIGN", "KEY"]).and_then(|clause| {
            let end = clause.iter().position(|word| *word == "]").filter(|_| clause.first() == Some(&"["));
            let cardinality = end.map(|end| clause[1..end].concat()).unwrap_or_default();
            Some((Link::parse(&clause[end.map_or(0, |end| end + 1)..])?, cardinality))
        });
        Some(Self {
            annotations,
            name: name.into(),
            is_key,
            is_not_null: after(&["NOT", "NULL"]).is_some(),
            is_reference,
            typing,
            foreign_key,
            value_help: after(&["WITH", "VALUE", "HELP"]).and_then(Link::parse),
        })
    }

    fn spelt_name(&self) -> String {
        let (key, name) = (if self.is_key { "key " } else { "" }, self.name.to_lowercase());
        if name.starts_with('%') { format!("{key}\"{name}\"") } else { format!("{key}{name}") }
    }
}

impl Link {
    fn parse(words: &[&str]) -> Option<Self> {
        let (target, rest) = words.split_first()?;
        let condition = |words: &[&str]| match words {
            ["WHERE" | "AND", field, "=", value] => Some(((*field).to_owned(), (*value).to_owned())),
            _ => None,
        };
        Some(Self { target: (*target).into(), conditions: rest.chunks(4).map_while(condition).collect() })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.target.to_lowercase())?;
        self.conditions.iter().enumerate().try_for_each(|(index, (field, value))| {
            let value = if value.starts_with('\'') { value.clone() } else { value.to_lowercase() };
            write!(f, "\n      {} {} = {value}", if index == 0 { "where" } else { "  and" }, field.to_lowercase())
        })
    }
}

/// In the layout of SAP's own texts.
impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.annotations.write(f, "")?;
        let name = self.name.to_lowercase();
        match &self.base {
            Some(base) => writeln!(f, "extend type {} with {name} {{\n", base.to_lowercase())?,
            None => writeln!(f, "define {} {name} {{\n", if self.is_table { "table" } else { "structure" })?,
        }
        let width = self.components.iter().map(|component| component.spelt_name().len()).max().unwrap_or(0);
        for component in &self.components {
            component.annotations.write(f, "  ")?;
            match component.name.is_empty() {
                true => write!(f, "  {}", component.spelt_name())?,
                false => write!(f, "  {:width$} : ", component.spelt_name())?,
            }
            let typing = match &component.typing {
                Typing::Named(name) => name.clone(),
                Typing::BuiltIn(name, size) if size.is_empty() => format!("abap.{name}"),
                Typing::BuiltIn(name, size) => {
                    format!("abap.{name}({})", size.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
                }
                Typing::Include(name, suffix) if suffix.is_empty() => format!("include {name}"),
                Typing::Include(name, suffix) => format!("include {name} with suffix {suffix}"),
            };
            let reference = if component.is_reference { "reference to " } else { "" };
            write!(f, "{reference}{}{}", typing.to_lowercase(), if component.is_not_null { " not null" } else { "" })?;
            match &component.foreign_key {
                Some((link, cardinality)) if cardinality.is_empty() => write!(f, "\n    with foreign key {link}")?,
                Some((link, cardinality)) => write!(f, "\n    with foreign key [{cardinality}] {link}")?,
                None => {}
            }
            component.value_help.iter().try_for_each(|link| write!(f, "\n    with value help {link}"))?;
            writeln!(f, ";")?;
        }
        writeln!(f, "\n}}")
    }
}
