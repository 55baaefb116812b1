//! What one client is offered. Listing and calling both ask [`Offer::allows`].

use std::sync::Arc;

use super::background::BackgroundCalls;
use super::oversight::Oversight;
use super::scope::{Client, Scope};
use super::systems::{Served, Systems};
use crate::config::Mode;
use crate::error::{Error, Result};
use crate::tools::{Door, Effect, Tool, Toolbox, proposals, registry, universal};

#[derive(Clone)]
pub struct Offer {
    pub toolbox: Arc<Toolbox>,
    pub door: Door,
    pub systems: Systems,
    pub client: Client,
    /// Present over HTTP and under `--propose-only`.
    pub oversight: Option<Arc<Oversight>>,
    /// Of all clients of the server.
    pub background: Arc<BackgroundCalls>,
}

/// How a client gets at a tool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    ByName,
    /// Through the `SAP` tool or a resource, which the mode does not narrow.
    Indirect,
    /// Through its `propose_*` twin.
    Twin,
    /// Through the one tool that proposes any change, which the mode does not narrow.
    Proposal,
}

impl Way {
    fn proposes(self) -> bool {
        matches!(self, Self::Twin | Self::Proposal)
    }
}

impl Offer {
    pub fn new(toolbox: Arc<Toolbox>, door: Door, client: Client, oversight: Option<Arc<Oversight>>) -> Self {
        Self { systems: Systems::new(&toolbox), toolbox, door, client, oversight, background: Arc::default() }
    }

    /// In order: the client's scopes, the door, the `tools` map, the groups, the system's guards, the mode.
    pub fn allows(&self, tool: &Tool, effect: Effect, system: &Served, way: Way) -> Result<()> {
        let scopes = if way.proposes() { &[Scope::Propose] } else { Scope::needed_for(effect) };
        scopes.iter().try_for_each(|scope| self.client.needs(*scope))?;
        if tool.is_local && self.oversight.is_some() {
            return Err(Error::refused(format!("{} uses the server's files or a lock that spans calls", tool.name))
                .hint("This server offers neither. Read with GetSource; change with EditSource or WriteSource."));
        }
        let is_switched_on = self.is_switched_on(tool)?;
        if tool.name != universal::NAME {
            tool.allowed_by(&self.toolbox.policy(system.entry.as_deref()), effect)?;
        }
        if matches!(way, Way::ByName | Way::Twin) && !is_switched_on { self.fits_mode(tool, way) } else { Ok(()) }
    }

    /// Whether the least that the tool does is allowed on any of the systems.
    pub fn has(&self, tool: &Tool, way: Way) -> bool {
        let effect = if way.proposes() { proposals::least_change(tool) } else { Some(tool.effect) };
        effect.is_some_and(|effect| self.systems.all().any(|system| self.allows(tool, effect, system, way).is_ok()))
    }

    pub fn has_universal(&self) -> bool {
        registry::find(universal::NAME).is_ok_and(|tool| self.has(tool, Way::ByName))
    }

    fn mode(&self) -> Mode {
        self.toolbox.settings.options.mode
    }

    /// Whether the `tools` map asks for it; an error if that or its group switches it off.
    fn is_switched_on(&self, tool: &Tool) -> Result<bool> {
        let settings = &self.toolbox.settings;
        let off = |by| {
            Error::refused(format!("{} is switched off by {by}", tool.name))
                .hint("Only the person who runs vsp can switch it on.")
        };
        match settings.tools.iter().find(|(name, _)| name.eq_ignore_ascii_case(tool.name)) {
            Some((_, true)) => Ok(true),
            Some((_, false)) => Err(off("`tools` in .vsp.json")),
            None if tool.group.is_some_and(|letter| settings.options.disabled_groups.contains(letter)) => {
                Err(off("--disabled-groups"))
            }
            None => Ok(false),
        }
    }

    fn fits_mode(&self, tool: &Tool, way: Way) -> Result<()> {
        let hint = match (self.mode(), tool.name == universal::NAME) {
            (Mode::Hyperfocused, true) | (Mode::Expert, false) => return Ok(()),
            (Mode::Focused, false) if tool.is_focused => return Ok(()),
            _ if way == Way::Twin => format!("Call propose_ai_tool_action with tool=\"{}\".", tool.name),
            (Mode::Focused, false) => "Start vsp with --mode expert.".into(),
            (Mode::Hyperfocused, false) => format!("Call SAP with action=\"call\" and target=\"{}\".", tool.name),
            (_, true) => "Call the listed tools, or start vsp with --mode hyperfocused.".into(),
        };
        Err(Error::refused(format!("{} is not offered in this mode", tool.name)).hint(hint))
    }
}
