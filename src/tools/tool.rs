//! A tool is one value: its name, input, effect, modes and handler travel together.

use std::sync::OnceLock;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::dispatch::Call;
use super::output::Output;
use super::schema;
use crate::error::{Code, Error, Result};
use crate::policy::{Operation, Policy};

pub type Arguments = Map<String, Value>;
type Running = BoxFuture<'static, Result<Box<dyn Output>>>;
/// The call is an `Err` when no system is set up, which only some tools can do without.
type Handler = Box<dyn Fn(Result<Call>, Arguments) -> Result<Running> + Send + Sync>;

/// The input of a tool without parameters.
#[derive(serde::Deserialize, JsonSchema)]
pub struct NoInput {}

/// What a call does, for the policy, for API key scopes and for MCP's annotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub operation: Operation,
    /// It returns business data (rows, dumps, IDocs), not only code.
    pub business_data: bool,
    /// It deletes, releases or executes, so a proposal of it needs a confirmation.
    pub destructive: bool,
}

impl Effect {
    pub const fn of(operation: Operation) -> Self {
        Self { operation, business_data: false, destructive: false }
    }

    pub const fn data(operation: Operation) -> Self {
        Self { business_data: true, ..Self::of(operation) }
    }

    pub const fn destructive(operation: Operation) -> Self {
        Self { destructive: true, ..Self::of(operation) }
    }
}

/// How `SAP(action, target, params)` reaches a tool.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub action: &'static str,
    /// The target's first word, or `params.type`. Empty: the action's default.
    pub selector: &'static str,
    /// The parameters that the rest of the target fills: none, one, or a type and a name.
    pub target: &'static [&'static str],
}

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// The least that a call does. The tool is listed when the policy allows this.
    pub effect: Effect,
    /// The most that a call can do.
    pub max_effect: Effect,
    effect_of: Option<fn(&Arguments) -> Effect>,
    pub is_focused: bool,
    /// Its letter in `--disabled-groups`.
    pub group: Option<char>,
    /// It uses this machine's files, or a lock that spans calls, so HTTP does not offer it.
    pub is_local: bool,
    /// It takes `offset` and `limit`, which dispatch applies through [`Output::page`].
    pub is_paged: bool,
    /// Its handler watches for cancellation and ends by itself. Others are simply dropped.
    pub handles_cancellation: bool,
    pub routes: Vec<Route>,
    /// Other spellings of its parameters, each with the real one.
    pub aliases: Vec<(&'static str, &'static str)>,
    make_schema: fn() -> Arguments,
    schema: OnceLock<Arguments>,
    handler: Handler,
}

impl Tool {
    /// An expert tool, until [`Tool::focused`] says otherwise. The doc comments of `I`'s fields
    /// are the parameters' descriptions.
    pub fn new<I, O, F>(
        name: &'static str,
        description: &'static str,
        effect: Effect,
        handler: fn(Call, I) -> F,
    ) -> Self
    where
        I: DeserializeOwned + JsonSchema + 'static,
        O: Output,
        F: Future<Output = Result<O>> + Send + 'static,
    {
        let handler = move |call: Result<Call>, arguments| {
            let input = parse(arguments)?;
            Ok(handler(call?, input).map(|output| Ok(Box::new(output?) as Box<dyn Output>)).boxed())
        };
        Self::assemble(name, description, effect, schema::of::<I>, Box::new(handler))
    }

    /// A tool that answers without any system.
    pub fn offline<I, O>(name: &'static str, description: &'static str, handler: fn(I) -> Result<O>) -> Self
    where
        I: DeserializeOwned + JsonSchema + 'static,
        O: Output,
    {
        let handler = move |_, arguments| {
            let output: Box<dyn Output> = Box::new(handler(parse(arguments)?)?);
            Ok(std::future::ready(Ok(output)).boxed())
        };
        Self::assemble(name, description, Effect::of(Operation::Read), schema::of::<I>, Box::new(handler))
    }

    fn assemble(
        name: &'static str,
        description: &'static str,
        effect: Effect,
        make_schema: fn() -> Arguments,
        handler: Handler,
    ) -> Self {
        Self {
            name,
            description,
            effect,
            max_effect: effect,
            effect_of: None,
            is_focused: false,
            group: None,
            is_local: false,
            is_paged: false,
            handles_cancellation: effect.operation.changes_sap(),
            routes: Vec::new(),
            aliases: Vec::new(),
            make_schema,
            schema: OnceLock::new(),
            handler,
        }
    }

    pub fn focused(self) -> Self {
        Self { is_focused: true, ..self }
    }

    pub fn group(self, letter: char) -> Self {
        Self { group: Some(letter), ..self }
    }

    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    pub fn paged(self) -> Self {
        Self { is_paged: true, ..self }
    }

    pub fn handles_cancellation(self) -> Self {
        Self { handles_cancellation: true, ..self }
    }

    /// For a tool whose effect depends on its (already coerced) arguments.
    pub fn varies(self, max_effect: Effect, effect_of: fn(&Arguments) -> Effect) -> Self {
        Self { max_effect, effect_of: Some(effect_of), ..self }
    }

    pub fn route(mut self, action: &'static str, selector: &'static str, target: &'static [&'static str]) -> Self {
        self.routes.push(Route { action, selector, target });
        self
    }

    pub fn alias(mut self, alias: &'static str, parameter: &'static str) -> Self {
        self.aliases.push((alias, parameter));
        self
    }

    pub fn effect_of(&self, arguments: &Arguments) -> Effect {
        self.effect_of.map_or(self.effect, |effect_of| effect_of(arguments))
    }

    /// Every frontend asks this, so that no call passes through one which another would refuse.
    pub fn allowed_by(&self, policy: &Policy, effect: Effect) -> Result<()> {
        policy.allows(self.effect.operation)?;
        policy.allows(effect.operation)
    }

    /// The JSON Schema of its input.
    pub fn schema(&self) -> &Arguments {
        self.schema.get_or_init(|| {
            let mut schema = (self.make_schema)();
            if self.is_paged {
                schema::add_paging(&mut schema);
            }
            schema
        })
    }

    /// Reads the input as a call would, and runs nothing.
    pub fn validate(&self, arguments: Arguments) -> Result<()> {
        match self.start(Err(Error::cancelled()), arguments) {
            Err(error) if error.code != Code::Cancelled => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn start(&self, call: Result<Call>, arguments: Arguments) -> Result<Running> {
        (self.handler)(call, arguments)
    }
}

pub fn parse<I: DeserializeOwned>(arguments: Arguments) -> Result<I> {
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|cause| {
        let error = Error::invalid(cause.to_string());
        match cause.path().iter().next() {
            Some(serde_path_to_error::Segment::Map { key }) => error.about_parameter(key),
            _ => error,
        }
    })
}
