//! The rows of the Markdown table.

use std::fmt::{self, Display};
use std::ops::RangeBounds;

pub struct Row {
    measure: String,
    vsp: String,
    arc1: String,
    erpl: String,
    target: String,
}

impl Row {
    pub const HEADING: &str = "| Measure | vsp | ARC-1 | erpl-adt | Target |\n|---|---|---|---|---|";

    pub fn new(measure: impl Display, vsp: impl Display) -> Self {
        let (measure, vsp) = (measure.to_string(), vsp.to_string());
        Self { measure, vsp, arc1: String::new(), erpl: String::new(), target: String::new() }
    }

    /// Adds the older vsp's figure to vsp's.
    pub fn before(self, figure: Option<impl Display>) -> Self {
        let older = figure.map(|figure| format!(" (older vsp: {figure})")).unwrap_or_default();
        Self { vsp: self.vsp + &older, ..self }
    }

    pub fn arc1(self, figure: Option<impl Display>) -> Self {
        Self { arc1: of_peer(figure), ..self }
    }

    pub fn erpl(self, figure: Option<impl Display>) -> Self {
        Self { erpl: of_peer(figure), ..self }
    }

    /// `is_met` is `None` where what the target compares with was not measured.
    pub fn target(mut self, target: impl Display, is_met: impl Into<Option<bool>>) -> Self {
        let verdict = is_met.into().map_or("not measured", |is_met| if is_met { "met" } else { "**missed**" });
        self.target += &format!("{}{target}: {verdict}", if self.target.is_empty() { "" } else { "; " });
        self
    }

    /// A target for a ratio, which is shown beside it.
    pub fn ratio(self, target: impl Display, ratio: impl Into<Option<f64>>, wanted: impl RangeBounds<f64>) -> Self {
        match ratio.into() {
            Some(ratio) => self.target(format!("{target} ({ratio:.2})"), wanted.contains(&ratio)),
            None => self.target(target, None),
        }
    }
}

fn of_peer(figure: Option<impl Display>) -> String {
    figure.map_or_else(|| "not installed".into(), |figure| figure.to_string())
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measure, vsp, arc1, erpl, target } = self;
        write!(f, "| {measure} | {vsp} | {arc1} | {erpl} | {target} |")
    }
}
