//! Reading a workflow file, and checking all of it before anything runs.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::actions::Builtin;
use super::scope::{Condition, Saved, Scope, as_text, references};
use super::yaml::{Document, Place};
use crate::config::keys::squash;
use crate::error::{Error, Result};
use crate::text::{excerpt, nearest};
use crate::tools::{Arguments, Prepared, Tool, fit_object, registry};

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 8;
pub const DEFAULT_ITEM: &str = "item";
const STEP_KEYS: [&str; 8] =
    ["action", "name", "description", "parameters", "saveAs", "condition", "onFailure", "steps"];

pub struct Workflow {
    pub name: String,
    /// What the Go vsp also lets pass, but is probably a slip.
    pub warnings: Vec<String>,
    pub(super) variables: BTreeMap<String, Value>,
    pub(super) steps: Vec<Step>,
    pub(super) document: Document,
}

pub struct Step {
    pub name: String,
    pub action: Action,
    pub parameters: Arguments,
    pub save_as: Option<String>,
    pub condition: Option<String>,
    pub on_failure: OnFailure,
    /// The body of a `foreach`.
    pub steps: Vec<Step>,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Action {
    Builtin(&'static str, Builtin),
    Tool(&'static Tool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnFailure {
    Fail,
    Continue,
    Skip,
}

impl Action {
    /// `Activate` is the tool, and `activate` the Go action.
    fn find(word: &str) -> Result<Self> {
        let tools = || registry::all().iter().map(Self::Tool);
        let all = || Builtin::ALL.iter().map(|(name, builtin)| Self::Builtin(name, *builtin)).chain(tools());
        let exact = all().find(|action| action.name() == word.trim());
        exact.or_else(|| all().find(|action| squash(action.name()) == squash(word))).ok_or_else(|| {
            let hint = match (squash(word).as_str(), nearest(word, all().map(Self::name))) {
                ("transform" | "save", _) => "Use ReplaceInPackages, EditSource or WriteSource.".into(),
                (_, Some(near)) => format!("Did you mean {near}?"),
                _ => format!("Use {}, or one of `vsp tools`.", Builtin::ALL.map(|(name, _)| name).join(", ")),
            };
            Error::invalid(format!("there is no action {:?}", excerpt(word, 40))).hint(hint)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Builtin(name, _) => name,
            Self::Tool(tool) => tool.name,
        }
    }
}

impl Step {
    /// The paths that its parameters refer to, with `${…}` or by a bare name.
    pub fn needs(&self) -> Vec<&str> {
        let mut paths: Vec<_> = self.parameters.values().flat_map(references).collect();
        if let Action::Builtin(_, builtin) = self.action {
            let list = builtin.list_parameter().and_then(|name| self.parameter(name)?.as_str());
            paths.extend(list.filter(|name| !name.contains("${")));
        }
        paths
    }

    fn parameter(&self, name: &str) -> Option<&Value> {
        self.parameters.iter().find(|(key, _)| squash(key) == squash(name)).map(|(_, value)| value)
    }
}

impl Workflow {
    /// `overrides` are the variables of the command line.
    pub fn parse(file: &str, text: &str, overrides: &[(String, String)]) -> Result<Self> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::limit(format!("{file} is larger than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let (document, root) = Document::parse(file, text)?;
        let mut reader = Reader { document: &document, warnings: Vec::new() };
        let top = reader.fields(&root, &Place::default(), &["name", "description", "variables", "steps"], false)?;
        let (variables, place) = top.get("variables");
        let mut variables: BTreeMap<_, _> = reader.mapping(variables, &place)?.into_iter().collect();
        variables.extend(overrides.iter().map(|(name, value)| (name.clone(), json!(value))));
        let (steps, place) = top.get("steps");
        let steps = reader.steps(steps, &place, &mut Scope { variables: variables.clone(), ..Scope::default() }, 0)?;
        let name = top.text("name").unwrap_or_else(|| file.into());
        Ok(Self { name, warnings: reader.warnings, variables, steps, document })
    }
}

/// A mapping's values, by the proper spelling of their keys.
struct Fields<'a> {
    found: BTreeMap<&'static str, (&'a Value, Place)>,
    place: Place,
}

impl<'a> Fields<'a> {
    fn get(&self, key: &str) -> (&'a Value, Place) {
        self.found.get(key).cloned().unwrap_or_else(|| (&Value::Null, self.place.clone()))
    }

    fn text(&self, key: &str) -> Option<String> {
        Some(as_text(self.get(key).0).trim().to_owned()).filter(|text| !text.is_empty())
    }
}

struct Reader<'a> {
    document: &'a Document,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn at(&self, place: &Place, error: Error) -> Error {
        error.context(self.document.locate(place))
    }

    fn mapping(&self, value: &Value, place: &Place) -> Result<Arguments> {
        match value {
            Value::Null => Ok(Arguments::new()),
            Value::Object(fields) => Ok(fields.clone()),
            _ => Err(self.at(place, Error::invalid("this must be lines of the form `name: value`"))),
        }
    }

    /// At the top of the file, foreign keys are let pass: they may hold anchors.
    fn fields<'v>(&self, value: &'v Value, place: &Place, keys: &[&'static str], strict: bool) -> Result<Fields<'v>> {
        let usage = format!("The keys here are: {}.", keys.join(", "));
        let not_a_mapping =
            || self.at(place, Error::invalid("this must be lines of the form `key: value`").hint(&usage));
        let mut found = BTreeMap::new();
        for (typed, field) in value.as_object().ok_or_else(not_a_mapping)? {
            let place = place.join(typed.as_str());
            let fault = match keys.iter().find(|key| squash(key) == squash(typed)) {
                Some(key) if found.insert(*key, (field, place.clone())).is_some() => format!("`{key}` is given twice"),
                None if strict || nearest(typed, keys.iter().copied()).is_some() => {
                    format!("there is no key `{}`", excerpt(typed, 40))
                }
                _ => continue,
            };
            return Err(self.at(&place, Error::invalid(fault).hint(usage)));
        }
        Ok(Fields { found, place: place.clone() })
    }

    fn steps(&mut self, value: &Value, place: &Place, scope: &mut Scope, depth: usize) -> Result<Vec<Step>> {
        let Some(steps) = value.as_array().filter(|steps| !steps.is_empty()) else {
            let error = Error::invalid("`steps` must be a list of at least one step");
            return Err(self.at(place, error.hint("Start each step with `- action: NAME`.")));
        };
        if depth > MAX_NESTING {
            return Err(self.at(place, Error::limit(format!("loops are nested more than {MAX_NESTING} deep"))));
        }
        steps.iter().enumerate().map(|(index, step)| self.step(step, index, place.join(index), scope, depth)).collect()
    }

    fn step(&mut self, value: &Value, index: usize, place: Place, scope: &mut Scope, depth: usize) -> Result<Step> {
        let fields = self.fields(value, &place, &STEP_KEYS, true)?;
        let word = fields.text("action").ok_or_else(|| self.at(&place, Error::invalid("the step has no `action`")))?;
        let action = Action::find(&word).map_err(|error| self.at(&fields.get("action").1, error))?;
        let (parameters, parameters_place) = fields.get("parameters");
        let mut step = Step {
            name: fields.text("name").unwrap_or_else(|| format!("step_{}_{}", index + 1, action.name())),
            action,
            parameters: self.mapping(parameters, &parameters_place)?,
            save_as: fields.text("saveAs"),
            condition: fields.text("condition"),
            on_failure: on_failure(fields.text("onFailure"))
                .map_err(|error| self.at(&fields.get("onFailure").1, error))?,
            steps: Vec::new(),
            place,
        };
        let is_loop = matches!(action, Action::Builtin(_, Builtin::Foreach));
        let inner_body = is_loop.then(|| step.parameters.shift_remove("steps")).flatten();
        self.check_condition(&step, &fields.get("condition").1, scope)?;
        check_parameters(&step, scope).map_err(|error| {
            let named = |(key, value): &(&String, &Value)| blames(&error, key, value);
            let place = step.parameters.iter().find(named).map(|(key, _)| parameters_place.join(key.as_str()));
            self.at(place.as_ref().unwrap_or(&step.place), error)
        })?;

        let (body, body_place) =
            inner_body.as_ref().map_or(fields.get("steps"), |body| (body, parameters_place.join("steps")));
        if is_loop {
            let mut inner = scope.clone();
            inner.saved.insert(step.parameter("as").map_or(DEFAULT_ITEM.into(), as_text), Saved::Pending);
            step.steps = self.steps(body, &body_place, &mut inner, depth + 1)?;
        } else if !body.is_null() {
            return Err(self.at(&body_place, Error::invalid("only `foreach` has `steps`")));
        }
        scope.saved.extend(step.save_as.clone().map(|name| (name, Saved::Pending)));
        Ok(step)
    }

    fn check_condition(&mut self, step: &Step, place: &Place, scope: &Scope) -> Result<()> {
        let Some(text) = &step.condition else { return Ok(()) };
        match check_condition(text, scope) {
            Err(error) if !text.contains("${") && Condition::parse(text).is_err() => {
                let Error { message, hint, .. } = self.at(place, error);
                self.warnings.push(format!("{message}, so the step is skipped. {}", hint.unwrap_or_default()));
                Ok(())
            }
            checked => checked.map_err(|error| self.at(place, error)),
        }
    }
}

fn on_failure(word: Option<String>) -> Result<OnFailure> {
    match word.as_deref().map(squash).as_deref() {
        None | Some("fail") => Ok(OnFailure::Fail),
        Some("continue") => Ok(OnFailure::Continue),
        Some("skip") => Ok(OnFailure::Skip),
        Some(_) => Err(Error::invalid("`onFailure` must be fail, continue or skip")),
    }
}

/// Whether a message is about this parameter, or about a name that it holds.
fn blames(error: &Error, key: &str, value: &Value) -> bool {
    let named = error.message.split('`').nth(1).or(error.message.split(':').next()).unwrap_or_default();
    squash(named) == squash(key) || value == named || references(value).iter().any(|path| path.starts_with(named))
}

fn check_condition(text: &str, scope: &Scope) -> Result<()> {
    if references(&text.into()).iter().any(|path| scope.is_pending(path)) {
        return Ok(());
    }
    match Condition::parse(&scope.expand_text(text)?)? {
        Condition::Failed(name) if !scope.saved.contains_key(name) => {
            Err(Error::invalid(format!("`condition` names {:?}, which no earlier step saves", excerpt(name, 40))))
        }
        _ => Ok(()),
    }
}

/// Parameters that depend on a result are checked by name now, and by value when their step runs.
fn check_parameters(step: &Step, scope: &Scope) -> Result<()> {
    step.needs().iter().filter(|path| !scope.is_pending(path)).try_for_each(|path| scope.get(path).map(drop))?;
    let (schema, aliases) = match step.action {
        Action::Builtin(_, builtin) => (&builtin.schema(), &[][..]),
        Action::Tool(tool) => (tool.schema(), &tool.aliases[..]),
    };
    let is_open = |value: &Value| references(value).iter().any(|path| scope.is_pending(path));
    let mut known = Arguments::new();
    for (key, value) in &step.parameters {
        known.insert(key.clone(), if is_open(value) { stand_in(schema, key) } else { scope.expand(value)? });
    }
    let fitted = fit_object(schema, known, aliases, "")?;
    match step.action {
        Action::Tool(tool) if !step.parameters.values().any(is_open) => {
            let Prepared { tool, arguments, .. } = Prepared::new(tool.name, fitted.into())?;
            tool.validate(arguments)
        }
        Action::Builtin(_, Builtin::FailIf) => {
            check_condition(&step.parameter("condition").map(as_text).unwrap_or_default(), scope)
        }
        Action::Builtin(_, Builtin::Test)
            if ["objects", "class", "package"].iter().all(|key| !fitted.contains_key(*key)) =>
        {
            Err(Error::invalid("there is nothing to test").hint("Give `objects`, `class` or `package`."))
        }
        _ => Ok(()),
    }
}

/// A value that fits the parameter, whatever its type.
fn stand_in(schema: &Arguments, key: &str) -> Value {
    let mut properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    match properties.find(|(name, _)| squash(name) == squash(key)).map(|(_, property)| property) {
        Some(property) if property["enum"].is_array() => property["enum"][0].clone(),
        Some(property) if property["type"] == "array" => json!([]),
        Some(property) if property["type"] == "object" => json!({}),
        _ => json!("1"),
    }
}
