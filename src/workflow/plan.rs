//! Reading a workflow file, and checking all of it before anything runs.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::builtin::Builtin;
use super::condition::Condition;
use super::scope::{SavedResult, VariableScope, references};
use super::value::as_text;
use super::yaml::{YamlFile, YamlPath};
use crate::config::keys::normalize_name;
use crate::error::{Error, Result};
use crate::text::{excerpt, nearest};
use crate::tools::{Arguments, Prepared, Tool, fit_object, registry};

const MAX_FILE_BYTES: usize = 1 << 20;
/// The check expands every step's references, so their sum bounds its time.
const MAX_EXPANDED_BYTES: usize = 256 << 20;
/// Finding a warning's line means reading the file again.
const MAX_WARNINGS: usize = 10;
const MAX_NESTING: usize = 8;
pub const DEFAULT_ITEM: &str = "item";
const STEP_KEYS: [&str; 8] =
    ["action", "name", "description", "parameters", "saveAs", "condition", "onFailure", "steps"];

pub struct Workflow {
    pub name: String,
    /// What the Go vsp also accepts, but is probably a mistake.
    pub warnings: Vec<String>,
    pub(super) variables: VariableScope,
    pub(super) steps: Vec<WorkflowStep>,
    pub(super) document: YamlFile,
}

pub struct WorkflowStep {
    pub name: String,
    pub action: Action,
    pub parameters: Arguments,
    pub save_as: Option<String>,
    pub condition: Option<String>,
    pub on_failure: OnFailure,
    /// The body of a `foreach`.
    pub steps: Vec<WorkflowStep>,
    pub place: YamlPath,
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
        exact.or_else(|| all().find(|action| normalize_name(action.name()) == normalize_name(word))).ok_or_else(|| {
            let hint = match (normalize_name(word).as_str(), nearest(word, all().map(Self::name))) {
                ("transform" | "save", _) => "Use ReplaceInPackages, EditSource or WriteSource.".into(),
                (_, Some(near)) => format!("Did you mean {near}?"),
                _ => format!("Use {}, or one of `vsp tools`.", Builtin::ALL.map(|(name, _)| name).join(", ")),
            };
            Error::invalid(format!("there is no action {:?}", excerpt(word, 40))).hint(hint)
        })
    }

    fn aliases(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Builtin(..) => &[],
            Self::Tool(tool) => tool.aliases(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Builtin(name, _) => name,
            Self::Tool(tool) => tool.name,
        }
    }
}

impl WorkflowStep {
    /// The paths that its parameters refer to, with `${…}` or by a bare name.
    pub fn referenced_paths(&self) -> Vec<&str> {
        self.parameters.iter().flat_map(|(key, value)| self.paths_in(key, value)).collect()
    }

    fn paths_in<'v>(&self, key: &str, value: &'v Value) -> Vec<&'v str> {
        let takes_a_list = matches!(self.action, Action::Builtin(_, builtin) if builtin.list_parameter() == Some(&normalize_name(key)));
        match value.as_str() {
            Some(name) if takes_a_list && !name.contains("${") => vec![name],
            _ => references(value),
        }
    }

    /// The key under which the file gives this parameter, which may be another spelling or an alias.
    fn key_of(&self, parameter: &str) -> Option<&String> {
        let aliases = self.action.aliases().iter().filter(|(_, real)| *real == parameter).map(|(alias, _)| *alias);
        let spellings: Vec<_> = aliases.chain([parameter]).map(normalize_name).collect();
        self.parameters.keys().find(|key| spellings.contains(&normalize_name(key)))
    }

    fn parameter(&self, name: &str) -> Option<&Value> {
        self.parameters.get(self.key_of(name)?)
    }
}

impl Workflow {
    /// `overrides` are the variables of the command line.
    pub fn parse(file: &str, text: &str, overrides: &[(String, String)]) -> Result<Self> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::limit(format!("{file} is larger than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let (document, root) = YamlFile::parse(file, text)?;
        let mut reader = WorkflowReader { document: &document, warnings: Vec::new(), expanded_bytes: 0 };
        let top = reader.fields(&root, &YamlPath::default(), &["name", "description", "variables", "steps"], false)?;
        let (variables, place) = top.get("variables");
        let mut variables: BTreeMap<_, _> = reader.mapping(variables, &place)?.into_iter().collect();
        variables.extend(overrides.iter().map(|(name, value)| (name.clone(), json!(value))));
        let (steps, place) = top.get("steps");
        let variables = VariableScope::new(variables);
        let steps = reader.steps(steps, &place, &mut variables.clone(), 0)?;
        let name = top.text("name").unwrap_or_else(|| file.into());
        Ok(Self { name, warnings: reader.warnings, variables, steps, document })
    }
}

/// A mapping's values, by the proper spelling of their keys.
struct Fields<'a> {
    found: BTreeMap<&'static str, (&'a Value, YamlPath)>,
    place: YamlPath,
}

impl<'a> Fields<'a> {
    fn get(&self, key: &str) -> (&'a Value, YamlPath) {
        self.found.get(key).cloned().unwrap_or_else(|| (&Value::Null, self.place.clone()))
    }

    fn text(&self, key: &str) -> Option<String> {
        Some(as_text(self.get(key).0).trim().to_owned()).filter(|text| !text.is_empty())
    }
}

struct WorkflowReader<'a> {
    document: &'a YamlFile,
    warnings: Vec<String>,
    expanded_bytes: usize,
}

impl WorkflowReader<'_> {
    fn at(&self, place: &YamlPath, error: Error) -> Error {
        error.context(self.document.locate(place))
    }

    fn mapping(&self, value: &Value, place: &YamlPath) -> Result<Arguments> {
        match value {
            Value::Null => Ok(Arguments::new()),
            Value::Object(fields) => Ok(fields.clone()),
            _ => Err(self.at(place, Error::invalid("this must be lines of the form `name: value`"))),
        }
    }

    /// At the top of the file, unknown keys are accepted: they may hold anchors.
    fn fields<'v>(
        &self,
        value: &'v Value,
        place: &YamlPath,
        keys: &[&'static str],
        strict: bool,
    ) -> Result<Fields<'v>> {
        let usage = format!("The keys here are: {}.", keys.join(", "));
        let not_a_mapping =
            || self.at(place, Error::invalid("this must be lines of the form `key: value`").hint(&usage));
        let mut found = BTreeMap::new();
        for (typed, field) in value.as_object().ok_or_else(not_a_mapping)? {
            let place = place.join(typed.as_str());
            let fault = match keys.iter().find(|key| normalize_name(key) == normalize_name(typed)) {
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

    fn steps(
        &mut self,
        value: &Value,
        place: &YamlPath,
        scope: &mut VariableScope,
        depth: usize,
    ) -> Result<Vec<WorkflowStep>> {
        let Some(steps) = value.as_array().filter(|steps| !steps.is_empty()) else {
            let error = Error::invalid("`steps` must be a list of at least one step");
            return Err(self.at(place, error.hint("Start each step with `- action: NAME`.")));
        };
        if depth > MAX_NESTING {
            return Err(self.at(place, Error::limit(format!("loops are nested more than {MAX_NESTING} deep"))));
        }
        steps.iter().enumerate().map(|(index, step)| self.step(step, index, place.join(index), scope, depth)).collect()
    }

    fn step(
        &mut self,
        value: &Value,
        index: usize,
        place: YamlPath,
        scope: &mut VariableScope,
        depth: usize,
    ) -> Result<WorkflowStep> {
        let fields = self.fields(value, &place, &STEP_KEYS, true)?;
        let word = fields.text("action").ok_or_else(|| self.at(&place, Error::invalid("the step has no `action`")))?;
        let action = Action::find(&word).map_err(|error| self.at(&fields.get("action").1, error))?;
        let (parameters, parameters_place) = fields.get("parameters");
        let mut step = WorkflowStep {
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
        self.check_size(&step, scope).map_err(|error| self.at(&step.place, error))?;
        self.check_condition(&step, &fields.get("condition").1, scope)?;
        check_parameters(&step, scope).map_err(|error| {
            let key = error.parameter().and_then(|name| step.key_of(name));
            let place = key.map(|key| parameters_place.join(key.as_str()));
            self.at(place.as_ref().unwrap_or(&step.place), error)
        })?;

        let (body, body_place) =
            inner_body.as_ref().map_or(fields.get("steps"), |body| (body, parameters_place.join("steps")));
        if is_loop {
            let mut inner = scope.clone();
            inner.save(&step.parameter("as").map_or(DEFAULT_ITEM.into(), as_text), SavedResult::Pending);
            step.steps = self.steps(body, &body_place, &mut inner, depth + 1)?;
        } else if !body.is_null() {
            return Err(self.at(&body_place, Error::invalid("only `foreach` has `steps`")));
        }
        step.save_as.iter().for_each(|name| scope.save(name, SavedResult::Pending));
        Ok(step)
    }

    fn check_size(&mut self, step: &WorkflowStep, scope: &VariableScope) -> Result<()> {
        let condition = json!(step.condition);
        self.expanded_bytes +=
            scope.referenced_bytes(step.parameters.values().chain([&condition]).flat_map(references))?;
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(Error::limit(format!(
                "the steps refer to more than {} MiB of variables",
                MAX_EXPANDED_BYTES >> 20
            ))
            .hint("Split the workflow."));
        }
        Ok(())
    }

    fn check_condition(&mut self, step: &WorkflowStep, place: &YamlPath, scope: &VariableScope) -> Result<()> {
        let Some(text) = &step.condition else { return Ok(()) };
        match check_condition(text, scope) {
            Err(error) if !text.contains("${") && Condition::parse(text).is_err() => {
                if self.warnings.len() < MAX_WARNINGS {
                    let Error { message, hint, .. } = self.at(place, error);
                    self.warnings.push(format!("{message}, so the step is skipped. {}", hint.unwrap_or_default()));
                } else if self.warnings.len() == MAX_WARNINGS {
                    self.warnings.push("Further steps are skipped for the same reason.".into());
                }
                Ok(())
            }
            checked => checked.map_err(|error| self.at(place, error)),
        }
    }
}

fn on_failure(word: Option<String>) -> Result<OnFailure> {
    match word.as_deref().map(normalize_name).as_deref() {
        None | Some("fail") => Ok(OnFailure::Fail),
        Some("continue") => Ok(OnFailure::Continue),
        Some("skip") => Ok(OnFailure::Skip),
        Some(_) => Err(Error::invalid("`onFailure` must be fail, continue or skip")),
    }
}

fn check_condition(text: &str, scope: &VariableScope) -> Result<()> {
    if references(&text.into()).iter().any(|path| scope.is_pending(path)) {
        return Ok(());
    }
    match Condition::parse(&scope.expand_text(text)?)? {
        Condition::Failed(name) if scope.saved(name).is_none() => {
            Err(Error::invalid(format!("`condition` names {:?}, which no earlier step saves", excerpt(name, 40))))
        }
        _ => Ok(()),
    }
}

/// Parameters that depend on a result are checked by name now, and by value when their step runs.
fn check_parameters(step: &WorkflowStep, scope: &VariableScope) -> Result<()> {
    let schema = match step.action {
        Action::Builtin(_, builtin) => &builtin.schema(),
        Action::Tool(tool) => tool.schema(),
    };
    let depends_on_a_result = |value: &Value| references(value).iter().any(|path| scope.is_pending(path));
    let mut known = Arguments::new();
    for (key, value) in &step.parameters {
        let mut paths = step.paths_in(key, value).into_iter().filter(|path| !scope.is_pending(path));
        let expanded = paths
            .try_for_each(|path| scope.get(path).map(drop))
            .and_then(|()| if depends_on_a_result(value) { Ok(placeholder(schema, key)) } else { scope.expand(value) });
        known.insert(key.clone(), expanded.map_err(|error| error.about_parameter(key))?);
    }
    let fitted = fit_object(schema, known, step.action.aliases(), "")?;
    match step.action {
        Action::Tool(tool) if !step.parameters.values().any(depends_on_a_result) => {
            let Prepared { tool, arguments, .. } = Prepared::new(tool.name, fitted.into())?;
            tool.validate(arguments)
        }
        Action::Builtin(_, Builtin::FailIf) => {
            check_condition(&step.parameter("condition").map(as_text).unwrap_or_default(), scope)
                .map_err(|error| error.about_parameter("condition"))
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
fn placeholder(schema: &Arguments, key: &str) -> Value {
    let mut properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    match properties.find(|(name, _)| normalize_name(name) == normalize_name(key)).map(|(_, property)| property) {
        Some(property) if property["enum"].is_array() => property["enum"][0].clone(),
        Some(property) if property["type"] == "array" => json!([]),
        Some(property) if property["type"] == "object" => json!({}),
        _ => json!("1"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Code;

    fn refusal(text: &str) -> Error {
        Workflow::parse("w", text, &[]).err().unwrap()
    }

    #[test]
    fn an_error_has_the_line_of_its_parameter_whatever_the_others_hold() {
        for parameters in [
            "object_type: name\n    name: [ZA]",
            "object_type: ${NAME_OF_TYPE}\n    name: ${NAME}",
            "object_type: PROG\n    Name: {a: b}",
            "name: colour\n    colour: red",
        ] {
            let text = format!(
                "variables: {{NAME_OF_TYPE: PROG}}\nsteps:\n- action: GetSource\n  parameters:\n    {parameters}"
            );
            let error = refusal(&text);
            assert!(error.message.starts_with("w, line 6: "), "{error}");
        }
    }

    #[test]
    fn steps_that_together_refer_to_too_much_are_refused() {
        let step = format!("- {{action: print, parameters: {{message: '{}'}}}}\n", "${a}".repeat(30));
        let error = refusal(&format!("variables: {{a: {}}}\nsteps:\n{}", "x".repeat(500_000), step.repeat(18)));
        assert!(error.code == Code::LimitExceeded && error.message.starts_with("w, line 20: "), "{error}");
    }

    #[test]
    fn only_the_first_warnings_are_listed() {
        let text = format!("steps:\n{}", "- {action: print, condition: x}\n".repeat(50));
        assert_eq!(Workflow::parse("w", &text, &[]).unwrap().warnings.len(), MAX_WARNINGS + 1);
    }
}
