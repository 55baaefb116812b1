//! From what SAP holds of an object to how far the change came with it. No I/O.

use serde::Serialize;

use super::reversal::KnownTexts;
use crate::abap::document::DocumentKey;
use crate::abap::hash::is_same_text;
use crate::abap::object::Object;
use crate::workbench::state::{DocumentState, ObjectState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ObservedState {
    Unchanged,
    Active,
    Inactive,
    EmptyShell,
    OldTextInactive,
    Deleted,
    Moved,
    ChangedByAnother,
    Unknown,
}

/// What the change knows of one object.
pub(super) struct Expected<'a> {
    pub object: &'a Object,
    pub before: Option<&'a ObjectState>,
    pub shell: Option<&'a ObjectState>,
    /// `None` for an object that is to be deleted.
    pub intended: Option<&'a ObjectState>,
    pub new_includes: &'a [String],
    pub was_inactive: bool,
    pub has_writes: bool,
    pub activates: bool,
    /// Every request was sent, and SAP has answered the activation without an error.
    pub is_activated: bool,
}

/// What SAP holds now.
pub(super) struct Found<'a> {
    pub state: &'a ObjectState,
    pub is_inactive: bool,
    /// The logon user changed it last, or SAP does not say.
    pub is_own: bool,
}

impl Expected<'_> {
    pub fn classify(&self, found: Option<&Found>) -> ObservedState {
        let Some(found) = found else {
            return match (self.before, self.intended) {
                (None, _) => ObservedState::Unchanged,
                (_, None) => ObservedState::Deleted,
                _ => ObservedState::ChangedByAnother,
            };
        };
        let now = found.state;
        if self.is_active(found) {
            return ObservedState::Active;
        }
        if let Some(before) = self.before.filter(|before| self.is_as_before(before, now)) {
            let is_spoilt = found.is_inactive && !self.was_inactive && !before.has_draft();
            return if is_spoilt { ObservedState::OldTextInactive } else { ObservedState::Unchanged };
        }
        let known = self.known();
        let is_new = self.before.is_none();
        let is_shell = |document: &DocumentState| match self.shell {
            _ if !self.is_own_work(&known, document) => false,
            Some(shell) => self.has_writes && known.same(document.key, shell.latest(document.key), document.latest()),
            None => known.is_template(document.key, document.latest()),
        };
        if is_new && found.is_own && now.documents.iter().all(is_shell) {
            return ObservedState::EmptyShell;
        }
        let is_written = !is_new || self.shell.is_some();
        if is_written && found.is_inactive && now.documents.iter().all(|document| self.is_own_work(&known, document)) {
            return ObservedState::Inactive;
        }
        ObservedState::ChangedByAnother
    }

    /// What the change may claim of a state that it has left: not the documents that someone else has added to it.
    pub fn own_part(&self, found: &Found) -> ObjectState {
        let (known, mut own) = (self.known(), found.state.clone());
        own.documents.retain(|document| self.is_own_work(&known, document));
        if let Some(intended) = self.intended.filter(|_| !found.is_own) {
            own.attributes.clone_from(&intended.attributes);
        }
        own
    }

    fn known(&self) -> KnownTexts<'_> {
        let states = self.before.into_iter().chain(self.shell).chain(self.intended).collect();
        KnownTexts { object: self.object, states, moved_includes: self.new_includes, description: "" }
    }

    /// The active text counts too. The two versions are read at different moments, so someone else's activation in
    /// between looks like the change's own draft on top of their text.
    fn is_own_work(&self, known: &KnownTexts, document: &DocumentState) -> bool {
        let key = document.key;
        let may_be_new = self.before.is_none_or(|before| before.latest(key).trim().is_empty());
        let is_own = |text: &str| known.holds(key, text) || (may_be_new && known.is_template(key, text));
        is_own(document.latest()) && document.active.as_deref().is_none_or(|active| active.is_empty() || is_own(active))
    }

    fn is_active(&self, found: &Found) -> bool {
        let Some(intended) = self.intended.filter(|_| self.before.or(self.shell).is_some()) else { return false };
        let now = found.state;
        let is_new_text = |key, text: &str| match self.is_activated {
            true => self.object.document(key).format().same(intended.latest(key), text),
            false => {
                self.is_closer_to(key, text, intended.latest(key), self.before.map(|before| &**before.latest(key)))
            }
        };
        let is_live = intended.keys().all(|key| now.active(key).is_some_and(|active| is_new_text(key, active)));
        // A draft that is not the change's own came after the activation.
        let is_draft_own = found.is_own && intended.keys().all(|key| is_new_text(key, now.latest(key)));
        let is_overlaid = now.has_draft() && !is_draft_own;
        let old_description = self.before.map(|before| &before.attributes.description);
        let lacks_description = old_description
            .is_some_and(|old| *old != intended.attributes.description && *old == now.attributes.description);
        let is_unchanged = self.before.is_some_and(|before| !before.has_draft() && self.is_as_before(before, now));
        is_live
            && (!found.is_inactive || is_overlaid)
            && (self.is_activated || !lacks_description)
            && (self.activates || !is_unchanged)
    }

    fn is_as_before(&self, before: &ObjectState, now: &ObjectState) -> bool {
        let is_old = |key, old: &str, text: &str| {
            self.is_closer_to(key, text, old, self.intended.map(|intended| &**intended.latest(key)))
        };
        let is_unchanged = |old: &DocumentState| {
            let is_active = |active| now.active(old.key).is_some_and(|text| is_old(old.key, active, text));
            is_old(old.key, old.latest(), now.latest(old.key)) && old.active.as_deref().is_none_or(is_active)
        };
        let is_described = |intended: &ObjectState| {
            let [old, new, current] = [before, intended, now].map(|state| &state.attributes.description);
            old != new && old != current
        };
        before.documents.iter().all(is_unchanged) && !self.intended.is_some_and(is_described)
    }

    /// Whether `text` means `wanted`. A change of layout alone leaves only the exact text to tell old from new.
    fn is_closer_to(&self, key: DocumentKey, text: &str, wanted: &str, other: Option<&str>) -> bool {
        is_same_text(wanted, text)
            || (self.object.document(key).format().same(wanted, text)
                && !other.is_some_and(|other| is_same_text(other, text)))
    }
}

impl ObservedState {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Unchanged => "is as it was before",
            Self::Active => "is active with the new text",
            Self::Inactive => "is saved but inactive",
            Self::EmptyShell => "was created, but is an empty shell",
            Self::OldTextInactive => "has its old text, but is inactive",
            Self::Deleted => "is deleted",
            Self::Moved => "is in its new package",
            Self::ChangedByAnother => "has since been changed by someone else, and was left so",
            Self::Unknown => "could not be read, so its state is unknown",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ObservedState::*;
    use super::*;

    fn with<T>(states: [&str; 4], is_activated: bool, ask: impl Fn(&Expected, Option<&Found>) -> T) -> T {
        let [before, shell, intended, now] = states.map(ObjectState::parse);
        let expected = Expected {
            object: &Object::from_url("/sap/bc/adt/oo/classes/zcl_a").unwrap(),
            before: before.as_ref(),
            shell: shell.as_ref(),
            intended: intended.as_ref(),
            new_includes: &[],
            was_inactive: false,
            has_writes: true,
            activates: true,
            is_activated,
        };
        ask(&expected, now.as_ref().map(|state| Found { state, is_inactive: state.has_draft(), is_own: true }).as_ref())
    }

    #[test]
    fn each_state_is_told_by_its_texts() {
        for (before, shell, intended, now, expected) in [
            ("old", "absent", "new", "new", Active),
            ("old", "absent", "new", "NEW", Active),
            ("old", "absent", "new", "new > theirs", Active),
            ("old", "absent", "new", "old > new", Inactive),
            ("old", "absent", "new", "old", Unchanged),
            ("old", "absent", "new", "old > old", OldTextInactive),
            ("old", "absent", "new", "old > theirs", ChangedByAnother),
            ("old", "absent", "new", "theirs", ChangedByAnother),
            ("old", "absent", "new", "theirs > new", ChangedByAnother),
            ("old", "absent", "new", "absent", ChangedByAnother),
            ("old", "absent", "OLD", "old", Unchanged),
            ("old", "absent", "OLD", "old > OLD", Inactive),
            ("old", "absent", "absent", "absent", Deleted),
            ("old", "absent", "absent", "old", Unchanged),
            ("absent", "absent", "new", "absent", Unchanged),
            ("absent", "absent", "new", "- >", EmptyShell),
            ("absent", "absent", "new", "- > theirs", ChangedByAnother),
            ("absent", "absent", "new", "new", ChangedByAnother),
            ("absent", "- > shell", "new", "- > shell", EmptyShell),
            ("absent", "- > shell", "new", "theirs > shell", ChangedByAnother),
            ("absent", "- > shell", "new", "theirs > new", ChangedByAnother),
            ("absent", "- > shell", "new", "- > new;testclasses: - >", Inactive),
            ("absent", "- > shell", "new", "- > new;testclasses: - > theirs", ChangedByAnother),
        ] {
            let states = [before, shell, intended, now];
            assert_eq!(with(states, false, |expected, found| expected.classify(found)), expected, "{states:?}");
        }
    }

    #[test]
    fn sap_may_take_back_a_change_of_layout_when_it_activates() {
        assert_eq!(with(["old", "absent", "OLD", "old"], true, |expected, found| expected.classify(found)), Active);
    }

    #[test]
    fn a_document_that_someone_added_is_not_claimed() {
        let states = ["absent", "- >", "new", "NEW;macros: ;testclasses: theirs"];
        let own = with(states, true, |expected, found| expected.own_part(found.unwrap()));
        assert_eq!(Some(own), ObjectState::parse("NEW;macros: "));
    }
}
