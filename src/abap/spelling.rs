//! The ways to name an object. Every command and tool reads them here.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::document::{DocumentKey, MAIN_SOURCE};
use super::files::XmlFile;
use super::kind::{Content, KINDS, Kind};
use super::name::{ADT_ROOT, ObjectName};
use super::object::{Document, Object, group_member, name_in_file_name};
use crate::error::{Error, Result};
use crate::text::excerpt;

pub const HELP: &str = "CLAS ZCL_A, a name alone, an ADT URL, or a file such as zcl_a.clas.abap";
pub const EXAMPLES: &str = "Name an object as CLAS ZCL_A, as ZCL_A, by its ADT URL, or by its file: zcl_a.clas.abap.";

/// What `CLAS ZCL_A`, `ZCL_A`, an ADT URL or a file name says, each perhaps with `=>METHOD` after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// `None` until SAP is asked.
    pub kind: Option<Kind>,
    pub name: ObjectName,
    pub group: Option<ObjectName>,
    /// As [`Object::named_document`] takes it.
    pub include: Option<String>,
    pub method: Option<String>,
}

impl FromStr for Spelling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(message) = Self::of_message(text.trim()) {
            return Ok(message);
        }
        let (object, method) = split_method(text.trim());
        let method = method.map(Into::into).or_else(|| method_in_url(object));
        if method.as_deref() == Some("") {
            return Err(Error::invalid(format!("{:?} names no method", excerpt(text, 70))).hint("Write ZCL_A=>METHOD."));
        }
        let spelling = match (Self::of_one_word(object), object.split_once(char::is_whitespace)) {
            (Err(_), Some((kind, rest)))
                if !is_url(kind) && (!object.contains('.') || kind.parse::<Kind>().is_ok()) =>
            {
                let kind = kind.parse()?;
                Self::of_one_word(rest.trim_start())?.of_kind(kind)?
            }
            (spelling, _) => spelling?,
        };
        Ok(Self { method, ..spelling })
    }
}

impl Spelling {
    /// For a tool's parameter that takes a URL. Callers pass SAP's links there, and mean the source that they lead into.
    pub fn in_url_parameter(text: &str) -> Result<Self> {
        text.split_once('#').filter(|_| is_plain_url(text)).map_or(text, |(url, _)| url).parse()
    }

    /// `e001(zmsg)`, `MSAG ZMSG 001`, `ZMSG 001` or the message's URL. Its number stands in for a method.
    fn of_message(text: &str) -> Option<Self> {
        let (class, number) = match text.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
            Some((number, class)) => (class, number),
            None if is_url(text) => text.trim_end_matches('/').rsplit_once("/messages/")?,
            None => text.rsplit_once(' ').filter(|(class, _)| class.parse::<Kind>().is_err())?,
        };
        let method = Some(message_number(number)?);
        let name = class.split_once(' ').filter(|(kind, _)| kind.parse().ok() == Some(Kind::MessageClass));
        let class = Self::of_one_word(name.map_or(class, |(_, name)| name).trim()).ok()?;
        Some(Self { method, ..class.of_kind(Kind::MessageClass).ok()? })
    }

    /// A URL, a path or a name. Only a path may hold blanks.
    fn of_one_word(text: &str) -> Result<Self> {
        let file_name = text.rsplit(['/', '\\']).next().unwrap_or(text);
        if is_url(text) {
            return Ok(Self::of(Document::from_url(text)?, text.to_ascii_lowercase().contains(MAIN_SOURCE)));
        }
        if let Some(document) = Document::from_file_name(file_name) {
            return Ok(Self::of(document, true));
        }
        if let Some(object) = object_of_xml_file(file_name) {
            return Ok(Self::of(object.main(), false));
        }
        if text.contains('.') {
            let text = excerpt(text, 120);
            return Err(
                Error::invalid(format!("{text:?} is not abapGit's name for a file of an object")).hint(EXAMPLES)
            );
        }
        let name = text.parse().map_err(|error: Error| error.hint(EXAMPLES))?;
        Ok(Self { kind: None, name, group: None, include: None, method: None })
    }

    /// A function group's own source, or the JSON of a kind without source, is meant only where the text says so.
    fn of(Document { object, key }: Document, is_source: bool) -> Self {
        let has_other_form = object.kind.has_members() || object.kind.spec().content == Content::Xml;
        let include = (!key.is_main() || (is_source && has_other_form)).then(|| key.to_string());
        Self { kind: Some(object.kind), name: object.name, group: object.group, include, method: None }
    }

    /// A type, and any spelling.
    fn typed(kind: Kind, text: &str) -> Result<Self> {
        text.parse::<Self>()?.of_kind(kind)
    }

    /// The type settles what a file name leaves open, such as an include in place of a program.
    pub fn of_kind(self, kind: Kind) -> Result<Self> {
        match self.kind {
            Some(Kind::GroupInclude) if kind == Kind::Include => Ok(self),
            Some(own) if own != kind && own.spec().confused_with != Some(kind) => {
                Err(Error::invalid(format!("{own} {} is not a {kind}", self.name)).hint(format!("Name a {kind}.")))
            }
            _ => Ok(Self { kind: Some(kind), ..self }),
        }
    }

    /// Adds what a caller says beside the spelling. The two must not disagree.
    pub fn with(mut self, include: Option<&str>, parent: Option<ObjectName>, method: Option<&str>) -> Result<Self> {
        let key = |word: &String| word.parse::<DocumentKey>().ok();
        self.include = agreed("includes", self.include, include.map(Into::into), |a, b| key(a) == key(b))?;
        self.group = agreed("function groups", self.group, parent, ObjectName::eq)?;
        self.method = agreed("methods", self.method, method.map(Into::into), |a, b| a.eq_ignore_ascii_case(b.trim()))?;
        Ok(self)
    }

    /// Its kind, where that is known without SAP.
    pub fn evident_kind(&self) -> Option<Kind> {
        let member = || Some(group_member(self.group.clone()?, self.name.clone()).kind);
        self.kind.or(self.name.as_str().starts_with('$').then_some(Kind::Package)).or_else(member)
    }

    /// Whether this object could have the include and the method.
    pub fn fits(&self, object: &Object) -> bool {
        object.named_document(self.include.as_deref()).is_ok()
            && self.method.as_deref().is_none_or(|method| match method.starts_with(|c: char| c.is_ascii_digit()) {
                true => object.kind == Kind::MessageClass,
                false => object.kind.spec().content == Content::Abap,
            })
    }

    /// For `user`, a command or tool that works on no single method.
    pub fn refuse_method(&self, user: &str) -> Result<()> {
        let Some(method) = &self.method else { return Ok(()) };
        let part = if self.kind == Some(Kind::MessageClass) { "message" } else { "method" };
        Err(Error::invalid(format!("{user} takes no single {part}"))
            .hint(format!("To mean all of {self}, leave out the {part} {}.", excerpt(method, 70))))
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.iter().try_for_each(|kind| write!(f, "{kind} "))?;
        write!(f, "{}", self.name)?;
        let key = self.include.as_ref().and_then(|word| word.parse::<DocumentKey>().ok());
        key.iter().filter(|key| !key.is_main()).try_for_each(|key| write!(f, " ({key})"))
    }
}

/// The first object that a command's words name, and the words after it. A type goes with the next word.
pub fn first_in(words: &[String]) -> Result<(Spelling, &[String])> {
    match words {
        [] => Err(Error::invalid("no object is named").hint(EXAMPLES)),
        [first, name, rest @ ..] if first.parse::<Kind>().is_ok() => Ok((Spelling::typed(first.parse()?, name)?, rest)),
        [first, rest @ ..] => refuse_type_alone(first).and_then(|()| Ok((first.parse()?, rest))),
    }
}

/// The three digits of `001`, `1` or `e001`.
pub fn message_number(text: &str) -> Option<String> {
    let text = text.trim();
    let digits = text.strip_prefix(|c| "AEISWXaeiswx".contains(c)).filter(|rest| rest.len() == 3).unwrap_or(text);
    ((1..=3).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| format!("{digits:0>3}"))
}

/// A package's name, whatever its spelling. A mask, or any other text, stays as it is.
pub fn package_or_mask(text: &str) -> String {
    let package =
        text.parse::<Spelling>().ok().filter(|it| it.kind.is_some_and(Kind::is_package) && it.method.is_none());
    package.map_or_else(|| text.into(), |package| package.name.to_string())
}

/// A word such as `CLAS` is a slip far more often than an object's name.
pub fn refuse_type_alone(word: &str) -> Result<()> {
    let Ok(kind) = word.parse::<Kind>() else { return Ok(()) };
    Err(Error::invalid(format!("{} is a type, and the <NAME> after it is missing", word.trim()))
        .hint(format!("Write {kind} and then the name.")))
}

/// Whether it is an ADT URL and no more, which is what the tools' handlers take.
pub fn is_plain_url(text: &str) -> bool {
    is_url(text.trim()) && split_method(text.trim()).1.is_none()
}

fn is_url(text: &str) -> bool {
    let start = text.trim_start_matches('/').get(..ADT_ROOT.len() - 1);
    start.is_some_and(|start| start.eq_ignore_ascii_case(&ADT_ROOT[1..]))
        || text.contains("://")
        || text.starts_with("//")
}

/// The text before the first `=>` or `->`, and that after it.
pub fn split_method(text: &str) -> (&str, Option<&str>) {
    // A URL's query and fragment are SAP's own.
    let end = if is_url(text) { text.find(['?', '#']).unwrap_or(text.len()) } else { text.len() };
    match ["=>", "->"].iter().filter_map(|arrow| text[..end].find(arrow)).min() {
        Some(at) => (text[..at].trim_end(), Some(text[at + 2..].trim_start())),
        None => (text, None),
    }
}

/// The method that the fragment of an ADT URL names, in upper case.
pub fn method_in_url(url: &str) -> Option<String> {
    let fields = url.split_once('#')?.1.split(';');
    let field = |key| Some(percent_decode_str(fields.clone().find_map(|it| it.strip_prefix(key))?).decode_utf8_lossy());
    let is_method = field("type=")?.to_ascii_uppercase().starts_with("CLAS/OM");
    field("name=").filter(|_| is_method).map(|name| name.trim().to_uppercase())
}

/// A package's file does not tell its name.
fn object_of_xml_file(file_name: &str) -> Option<Object> {
    let unmapped = || {
        let lower_case = file_name.to_ascii_lowercase();
        let (name, file_type) = lower_case.strip_suffix(".xml")?.split_once('.')?;
        Some(Object::new(KINDS.iter().find(|spec| spec.suffix.0 == file_type)?.kind, name_in_file_name(name)?))
    };
    let object = XmlFile::object_named(file_name).or_else(unmapped)?;
    let object = if object.kind.is_text_elements() { object.owner_or_self() } else { object };
    Some(object).filter(|object| !object.kind.is_package())
}

fn agreed<T: fmt::Display>(
    what: &str,
    spelt: Option<T>,
    given: Option<T>,
    is_same: impl Fn(&T, &T) -> bool,
) -> Result<Option<T>> {
    match (spelt, given) {
        (Some(spelt), Some(given)) if !is_same(&spelt, &given) => {
            let [spelt, given] = [spelt, given].map(|it| excerpt(&it.to_string(), 70).to_string());
            Err(Error::invalid(format!("two {what} are named: {spelt} and {given}")).hint("Leave one out."))
        }
        (spelt, given) => Ok(given.or(spelt)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_its_object_include_and_method() {
        for (text, object, method) in [
            ("clas  zcl_a", "CLAS ZCL_A", None),
            ("CLAS/OC /dmo/cl_x=>zif~run", "CLAS /DMO/CL_X", Some("zif~run")),
            ("/DMO/CL_X", "/DMO/CL_X", None),
            ("/SAP/CL_X->run", "/SAP/CL_X", Some("run")),
            ("zcl_a====cp", "ZCL_A====CP", None),
            ("ZCL_A=>ltcl=>run", "ZCL_A", Some("ltcl=>run")),
            ("/sap/bc/adt/oo/classes/zcl_a/source/main#name=a=>b", "CLAS ZCL_A", None),
            ("/sap/bc/adt/oo/classes/zcl_a/source/main#type=CLAS%2FOM;name=ZIF%7eRUN", "CLAS ZCL_A", Some("ZIF~RUN")),
            ("/sap/bc/adt/oo/classes/zcl_a=>run", "CLAS ZCL_A", Some("run")),
            ("/tmp/#dmo#cl_x.clas.locals_imp.abap", "CLAS /DMO/CL_X (implementations)", None),
            (r"C:\my report files\ZT.TABL.XML", "TABL ZT", None),
            ("report files/zv.view.xml", "VIEW ZV", None),
            ("e001(zmsg)", "MSAG ZMSG", Some("001")),
            ("msag /a/msg 17", "MSAG /A/MSG", Some("017")),
            ("/sap/bc/adt/messageclass/zmsg/messages/001", "MSAG ZMSG", Some("001")),
            ("MSAG 00", "MSAG 00", None),
            ("INCL za.prog.abap", "INCL ZA", None),
            ("zfg.fugr.saplzfg.xml", "FUGR ZFG", None),
            ("zfg.fugr.z_fm.abap", "FUNC Z_FM", None),
        ] {
            let spelling: Spelling = text.parse().unwrap();
            assert_eq!((spelling.to_string().as_str(), spelling.method.as_deref()), (object, method), "{text}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "=>", "ZCL_A=>", "CLAZ ZCL_A", "README.md", "package.devc.xml", "a/b", "PROG za.clas.abap"]
            .into_iter()
            .chain(["https://other.example/za.prog.abap", "CLAS CLAS ZCL_A"])
        {
            assert!(text.parse::<Spelling>().is_err(), "{}", excerpt(text, 40));
        }
    }
}
