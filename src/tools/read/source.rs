//! GetSource: any object's source, or its definition where it has no source.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::listing::{self, FunctionGroup, Package};
use crate::abap::hash::{sha256_hex, source_hash};
use crate::abap::kind::Kind;
use crate::abap::lexer::{Token, lex};
use crate::abap::methods;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::{Document, Object};
use crate::abap::spelling::Spelling;
use crate::adt::message_class::{self, MessageClass};
use crate::adt::source::{self, Version};
use crate::adt::{metadata, properties};
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::text::count;
use crate::tools::output::Json;
use crate::tools::{Arguments, Call, Effect, Frontend, Output, Page, Tool, TypedTool, Window, compact};
use crate::workbench::{context, dictionary_tables, draft_notes, locate};

/// What a definition holds for editors only.
const EDITOR_FIELDS: [&str; 5] = ["uri", "descriptionTextLimit", "createdAt", "createdBy", "masterSystem"];
const DIGEST_DIGITS: usize = 64;
/// The kinds that have another form than their canonical text, unless that is asked for.
const OWN_FORMS: [Kind; 6] =
    [Kind::ServiceBinding, Kind::DataElement, Kind::Domain, Kind::TableType, Kind::MessageClass, Kind::Package];

pub fn tool() -> TypedTool<Input, Content> {
    let description = "Read an object's source or definition. In long source, use `method` or GrepObjects.";
    Tool::typed("GetSource", description, Effect::of(Operation::Read), get_source)
        .focused()
        .paged()
        .alias("type", "object_type")
        .alias("object_name", "name")
        .route("read", "", &["object_type", "name"])
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Input {
    /// PROG, INCL, CLAS, INTF, FUNC, FUGR, DDLS, DCLS, DDLX, BDEF, SRVD, SRVB, TABL, STRUCT, DTEL, DOMA, TTYP, MSAG, DEVC, ENHO, VIEW, …
    pub object_type: String,
    pub name: String,
    /// Function group; optional
    pub parent: Option<ObjectName>,
    /// CLAS: definitions, implementations, macros, testclasses. FUGR: main. Also attributes, text_symbols, selection_texts, list_headings, settings
    pub include: Option<String>,
    pub method: Option<String>,
    /// latest: your own draft if any; inactive: anyone's
    pub version: Option<Version>,
    /// As WriteSource and EditSource take it
    pub format: Option<TextFormat>,
    /// For expected_source_hash
    #[serde(default)]
    pub include_hash: bool,
    /// Append the signatures of what it uses
    #[serde(default)]
    pub include_context: bool,
    /// Default 20
    pub max_deps: Option<usize>,
    /// An earlier sourceHash: omits unchanged source
    pub if_none_match: Option<String>,
}

impl Input {
    pub fn of(kind: Kind, Spelling { name, group, include, method, .. }: Spelling) -> Self {
        Self {
            object_type: kind.to_string(),
            name: name.to_string(),
            parent: group,
            include,
            method,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextFormat {
    Aff,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Content {
    Source(Source),
    FunctionGroup(FunctionGroup),
    Messages(MessageClass),
    Package(Package),
    Properties(Arguments),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub source: String,
    pub object_url: String,
    /// Of the whole part, also when one method or page of it is returned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    /// The signatures of what the source uses. It is no part of the source or its hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    /// Where a method starts in its part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_line: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

pub async fn get_source(call: Call, input: Input) -> Result<Content> {
    let kind: Kind = input.object_type.parse()?;
    let object = locate::object(&call.bench, kind, ObjectName::new(&input.name)?, input.parent.clone()).await?;
    let document = object.named_document(input.include.as_deref())?;
    let kind = document.object.kind;
    if input.method.is_some() && (kind.spec().content != crate::abap::kind::Content::Abap || document.is_live()) {
        return Err(Error::invalid(format!("a {kind} has no methods")).hint("Leave out `method`."));
    }
    let wants_structure = kind.has_members() && input.include.is_none() && input.method.is_none();
    let has_own_form = OWN_FORMS.contains(&kind) && input.include.is_none();
    if input.format.is_some() || !(has_own_form || wants_structure) {
        return read_source(&call, &document, &input).await.map(Content::Source);
    }
    match read_definition(&call, object).await {
        Err(error) if dictionary_tables::can_replace(kind, &error) => {
            read_source(&call, &document, &input).await.map(Content::Source)
        }
        outcome => outcome,
    }
}

/// The document that was found, its text, and what the caller should know of it.
pub(super) async fn read_text(
    call: &Call,
    document: &Document,
    version: Version,
) -> Result<(Document, source::Source, Option<String>)> {
    let kind = document.object.kind;
    if !dictionary_tables::is_only_way(kind) {
        match locate::source(&call.bench, document, version).await {
            Ok((found, source)) => {
                let note = (found != *document).then(|| format!("{document} was read as {}.", found.object.kind));
                return Ok((found, source, note));
            }
            Err(error) if dictionary_tables::can_replace(kind, &error) => {}
            Err(error) => return Err(error),
        }
    }
    let definition = dictionary_tables::read(&call.bench, &document.object).await?;
    Ok((document.clone(), source::Source { text: definition.text, etag: None }, Some(definition.note)))
}

async fn read_source(call: &Call, document: &Document, input: &Input) -> Result<Source> {
    let version = input.version.unwrap_or_default();
    let (mut found, mut read, mut note) = read_text(call, document, version).await?;
    // SAP's tables give the active version, and their note says so.
    let is_from_tables = note.is_some() && found == *document;
    if found.object.kind.has_includes() && input.include.is_none() {
        match &input.method {
            Some(method) if locate::lacks_method(&read.text, method) => {
                (found, read) =
                    locate::include_with_method(&call.bench, &found.object, &read.text, method, version).await?;
                note = Some(format!("The method is in the include {}.", found.key));
            }
            None if is_behavior_class(&read.text) => note = where_the_code_is(call, &found.object, version).await,
            _ => {}
        }
    }
    // A plain `vsp get` of an active text is one request.
    let may_ask = !is_from_tables && (call.frontend != Frontend::Terminal || version == Version::Inactive);
    let draft = draft_notes::of_one(&call.bench, &found, &read, version, may_ask).await;
    let (mut notes, mut text) = (Vec::from_iter(note.into_iter().chain(draft)), read.text);
    let wants_hash = input.include_hash || input.if_none_match.is_some();
    let (source_hash, sha256) = wants_hash.then(|| (source_hash(&text), sha256_hex(&text))).unzip();
    let mut start_line = None;
    if let Some(name) = &input.method {
        let method = methods::find(&text, name)?;
        start_line = Some(*method.lines.start());
        text = format!("{}\n", &text[method.bytes]);
    }
    let known = input.if_none_match.as_deref().map(digest_of);
    let unchanged =
        known.as_ref().is_some_and(|known| source_hash.iter().chain(&sha256).any(|it| digest_of(it) == *known));
    if known.is_some_and(|known| known.len() != DIGEST_DIGITS || !known.bytes().all(|it| it.is_ascii_hexdigit())) {
        notes.push("The hash to compare with is neither a sourceHash nor a sha256, so the source is sent.".into());
    }
    if unchanged {
        text.clear();
    }
    let is_abap = found.object.kind.spec().content == crate::abap::kind::Content::Abap && !found.is_live();
    let mut context = None;
    if input.include_context && is_abap && !unchanged && call.window.offset == 0 {
        let room = call.window.max_bytes.map(|bytes| bytes / 2);
        context = Some(context::of(&call.bench, &found.object.name, &text, input.max_deps, room).await);
    }
    Ok(Source {
        source: text,
        object_url: found.object_url(),
        source_hash,
        sha256,
        context,
        start_line,
        unchanged,
        notes,
    })
}

fn digest_of(hash: &str) -> String {
    hash.trim().to_ascii_lowercase().trim_start_matches("sha256:").into()
}

/// The handlers of a RAP object are local classes, so its main source is mostly an empty shell.
fn is_behavior_class(source: &str) -> bool {
    // Its definition is the first statement, and lexing every class that is read would cost time.
    let lexed = lex(&source[..source.floor_char_boundary(4096)]);
    let is_for = |word: &Token| word.is("BEHAVIOR") || word.is("EVENTS");
    lexed.tokens.windows(3).any(|words| words[0].is("FOR") && is_for(&words[1]) && words[2].is("OF"))
}

async fn where_the_code_is(call: &Call, class: &Object, version: Version) -> Option<String> {
    let describe = |(include, source): &(Document, source::Source)| {
        format!("{} ({})", include.key, count(source.text.lines().count(), "line"))
    };
    match locate::includes_with_code(&call.bench, class, version).await {
        Ok(includes) => includes.first().map(|(first, _)| {
            let all = includes.iter().map(describe).collect::<Vec<_>>().join(", ");
            format!("These includes hold its code: {all}. Read the first with `include` {}.", first.key)
        }),
        Err(error) => Some(format!("Its code is in its includes, which could not be read: {}", error.message)),
    }
}

async fn read_definition(call: &Call, object: Object) -> Result<Content> {
    Ok(match object.kind {
        Kind::FunctionGroup => Content::FunctionGroup(listing::function_group(call, object.name).await?),
        Kind::Package => Content::Package(listing::package(call, PackageName::new(object.name.as_str())?).await?),
        Kind::MessageClass => {
            Content::Messages(message_class::parse(&metadata::read_xml(&call.bench.sap, &object).await?)?)
        }
        _ => Content::Properties(properties::parse(&metadata::read_xml(&call.bench.sap, &object).await?)?),
    })
}

impl Output for Content {
    fn text(&self) -> String {
        match self {
            Self::Source(Source { source, source_hash: None, context: None, .. }) => source.clone(),
            Self::Source(Source { source, source_hash: None, context: Some(context), .. }) => {
                format!("{source}\n{context}")
            }
            _ => self.json().to_string(),
        }
    }

    fn compact(&self) -> String {
        match self {
            Self::Source(Source { unchanged: true, .. }) => "unchanged".into(),
            Self::Source(Source { source, source_hash, start_line, context, .. }) => {
                let hash = source_hash.iter().map(|hash| format!("sourceHash: {hash}"));
                let head = hash.chain(start_line.iter().map(|line| format!("startLine: {line}")));
                compact::joined([&compact::joined(head), source].into_iter().chain(context))
            }
            Self::FunctionGroup(group) => group.compact(),
            Self::Package(package) => package.compact(),
            Self::Messages(_) => compact::of(self.json()),
            Self::Properties(_) => compact::without(self.json(), &EDITOR_FIELDS),
        }
    }

    fn notes(&self) -> &[String] {
        match self {
            Self::Source(source) => &source.notes,
            _ => &[],
        }
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        match self {
            Self::Source(Source { source, context, .. }) => {
                let taken = context.as_ref().map_or(0, String::len);
                Window { max_bytes: window.max_bytes.map(|bytes| bytes.saturating_sub(taken)), ..window }.lines(source)
            }
            Self::FunctionGroup(group) => group.page(window),
            Self::Messages(class) => window.items("messages", &mut class.messages),
            Self::Package(package) => package.page(window),
            Self::Properties(_) => None,
        }
    }
}
