//! Refusing to send what could lose work, and noting which of SAP's states the user has been shown.

use super::comparison::Comparison;
use super::pair::{self, Obstacle, Pair};
use super::records::Records;
use crate::error::{Code, Error, Result};
use crate::text::indented_list;

/// Why a file is not sent, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Refusal {
    Markers,
    MovedSinceShown,
    NotShown,
    Behind,
    Unresolved,
    Unseen,
}

impl Refusal {
    fn of(pair: &Pair, records: &Records, overwrites: bool) -> Option<Self> {
        match (&pair.obstacle, records.shown(&pair.name)) {
            _ if !pair.is_blocked() => None,
            (Some(Obstacle::Markers { .. }), _) => Some(Self::Markers),
            (_, Some(shown)) if overwrites => (shown != pair.stored_hash()).then_some(Self::MovedSinceShown),
            (_, None) if overwrites => records.is_working_copy().then_some(Self::NotShown),
            (Some(Obstacle::Behind { .. }), _) => Some(Self::Behind),
            (Some(Obstacle::Unresolved), _) => Some(Self::Unresolved),
            (None, _) => Some(Self::Unseen),
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Markers => "these files have conflict markers",
            Self::MovedSinceShown => "SAP has changed again since the conflict in these files was shown",
            Self::NotShown => "these conflicts are new, and only a state that you have been shown can be overruled",
            Self::Behind => "these files have gone back to an older SAP state: they lack what a pull brought in",
            Self::Unresolved => "the conflicts in these files are not marked as settled",
            Self::Unseen => "for these files, SAP has a state that this folder has not seen",
        }
    }

    fn next_step(self) -> &'static str {
        match self {
            Self::Markers => "Keep what is right between the markers, remove them, and run `vsp resolve FILE`.",
            Self::MovedSinceShown => "`vsp diff` shows SAP's text as it is now, and `vsp pull` merges it.",
            Self::NotShown => "`vsp diff` shows both sides. Let `vsp pull` merge them, or repeat the command.",
            Self::Behind => {
                "`vsp pull` merges it in again. If you removed it on purpose, say so with `vsp resolve FILE`."
            }
            Self::Unresolved => "Run `vsp resolve FILE`.",
            Self::Unseen => {
                "`vsp diff` shows both sides, and `vsp pull` merges them. Where it cannot, edit the file and run \
                 `vsp resolve FILE`. `vsp push --overwrite` lets the files win."
            }
        }
    }
}

/// The path with the line that is meant, if there is one.
pub(super) fn place(pair: &Pair) -> String {
    match pair.obstacle {
        Some(Obstacle::Markers { line }) => format!("{}:{line}", pair.difference.path),
        _ => pair.difference.path.clone(),
    }
}

/// `outcome` starts the message, such as "nothing was pushed". A refusal counts as showing the conflict.
pub(super) fn refuse(records: &mut Records, pairs: &[&Pair], overwrites: bool, outcome: &str) -> Result<()> {
    let mut refused: Vec<_> =
        pairs.iter().filter_map(|pair| Some((Refusal::of(pair, records, overwrites)?, *pair))).collect();
    refused.sort_by_key(|(refusal, _)| *refusal);
    let Some(&(gravest, _)) = refused.first() else { return Ok(()) };
    let group = |alike: &[(Refusal, &Pair)]| {
        let mut places: Vec<_> = alike.iter().map(|(_, pair)| place(pair)).collect();
        places.dedup();
        format!("{}{}", alike[0].0.heading(), indented_list(places.into_iter()))
    };
    let groups: Vec<_> = refused.chunk_by(|a, b| a.0 == b.0).map(group).collect();
    let is_refused = |name: &str| refused.iter().any(|(_, pair)| pair.document.object.name.as_str() == name);
    let hint = match records.cut_short(is_refused).filter(|_| gravest == Refusal::Unseen) {
        Some(id) => {
            format!("Change {id} was cut short, and may have left that state. Run `vsp undo {id}`, and push again.")
        }
        None => gravest.next_step().into(),
    };
    note_shown(records, refused.iter().map(|(_, pair)| *pair), Shown::Names);
    let conflicts =
        pair::differences(pairs.iter().copied().filter(|pair| refused.iter().any(|it| it.1.name == pair.name)));
    let message = format!("{outcome}: {}", groups.join("\nand "));
    Err(Error::new(Code::SourceDrift, message).hint(hint).detail("conflicts", conflicts))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// A list looks the same after a further edit in SAP, so only the first one counts.
    Names,
    Texts,
}

pub(super) fn note_shown<'a>(records: &mut Records, pairs: impl Iterator<Item = &'a Pair>, shown: Shown) {
    let is_news = |pair: &&Pair| {
        records.shown(&pair.name).is_none_or(|known| shown == Shown::Texts && known != pair.stored_hash())
    };
    let news: Vec<_> = pairs.filter(|pair| pair.is_blocked()).filter(is_news).collect();
    news.iter().for_each(|pair| records.note_shown(&pair.name, pair.stored_hash()));
    if !news.is_empty() {
        // A folder that cannot be written to can still be compared.
        let _ = records.save_shown();
    }
}

impl Comparison {
    pub fn note_shown(&mut self, shown: Shown) {
        note_shown(&mut self.records, self.pairs.iter().filter(|pair| pair.is_selected), shown);
    }
}
