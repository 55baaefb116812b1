//! What one client is offered. Listing and calling both ask [`Offer::allows`].

use std::sync::Arc;

use super::systems::{Served, Systems};
use crate::config::Mode;
use crate::error::{Error, Result};
use crate::tools::{Door, Effect, Tool, Toolbox, universal};

#[derive(Clone)]
pub struct Offer {
    pub toolbox: Arc<Toolbox>,
    pub door: Door,
    pub systems: Systems,
}

/// How a client gets at a tool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    ByName,
    /// Through the `SAP` tool or a resource, which the mode does not narrow.
    Indirect,
}

impl Offer {
    pub fn new(toolbox: Arc<Toolbox>, door: Door) -> Self {
        Self { systems: Systems::new(&toolbox), toolbox, door }
    }

    /// In order: the `tools` map, the groups, the system's guards, the mode.
    pub fn allows(&self, tool: &Tool, effect: Effect, system: &Served, way: Way) -> Result<()> {
        let is_switched_on = self.is_switched_on(tool)?;
        if tool.name != universal::NAME {
            self.toolbox.policy(system.entry.as_deref()).allows(effect.operation)?;
        }
        if way == Way::ByName && !is_switched_on { self.fits_mode(tool) } else { Ok(()) }
    }

    /// Whether the least that the tool does is allowed on any of the systems.
    pub fn has(&self, tool: &Tool, way: Way) -> bool {
        self.systems.all().any(|system| self.allows(tool, tool.effect, system, way).is_ok())
    }

    pub fn mode(&self) -> Mode {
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

    fn fits_mode(&self, tool: &Tool) -> Result<()> {
        let hint = match (self.mode(), tool.name == universal::NAME) {
            (Mode::Hyperfocused, true) | (Mode::Expert, false) => return Ok(()),
            (Mode::Focused, false) if tool.is_focused => return Ok(()),
            (Mode::Focused, false) => "Start vsp with --mode expert.".into(),
            (Mode::Hyperfocused, false) => format!("Call SAP with action=\"call\" and target=\"{}\".", tool.name),
            (_, true) => "Call the listed tools, or start vsp with --mode hyperfocused.".into(),
        };
        Err(Error::refused(format!("{} is not offered in this mode", tool.name)).hint(hint))
    }
}
