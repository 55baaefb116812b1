//! Reversing one record: whether what SAP holds is the change's own work, and which writes bring the old state back.
//! No I/O.

use std::collections::{BTreeMap, BTreeSet};

use crate::abap::document::DocumentKey;
use crate::abap::format::Canonical;
use crate::abap::hash::is_same_text;
use crate::abap::includes;
use crate::abap::kind::Create;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::workbench::journal::{Action, Record};
use crate::workbench::state::{DocumentState, ObjectState};

/// The texts of an object that a change has read or written. Any other text is someone else's.
pub(super) struct KnownTexts<'a> {
    pub object: &'a Object,
    pub states: Vec<&'a ObjectState>,
    /// Of a function group: the includes that come or go, whose lines SAP edits by itself.
    pub moved_includes: &'a [String],
    /// What a new object was to be called.
    pub description: &'a str,
}

#[derive(Clone)]
pub(super) struct Reversal {
    pub record: Record,
    /// The change is known to have left exactly the record's `after`, and no undo has begun on it.
    is_complete: bool,
    /// The object's records in undos of this change that were cut short, oldest first.
    unfinished_undos: Vec<Record>,
    /// What later changes first activated. Their undos had to leave it active, below the older text.
    left_active: Vec<ObjectState>,
    moved_includes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Restoration {
    pub writes: Vec<(DocumentKey, Canonical)>,
    pub description: Option<String>,
    pub activates: bool,
    /// To be saved after the activation.
    pub drafts: Vec<(DocumentKey, Canonical)>,
}

/// How an object differs from what its change left.
pub(super) type Drift = String;

impl KnownTexts<'_> {
    pub fn same(&self, key: DocumentKey, known: &str, found: &str) -> bool {
        let [known_comments, comments] = [known, found].map(|text| includes::comments_on(text, self.moved_includes));
        let [known, found] = [known, found].map(|text| includes::without(text, self.moved_includes));
        comments.iter().all(|comment| known_comments.contains(comment))
            && self.object.document(key).format().same(&known, &found)
    }

    pub fn holds(&self, key: DocumentKey, found: &str) -> bool {
        let documents = self.states.iter().filter_map(|state| state.document(key));
        documents.flat_map(DocumentState::texts).any(|known| self.same(key, known, found))
    }

    pub fn is_template(&self, key: DocumentKey, found: &str) -> bool {
        let names: Vec<_> = self.object.group.iter().chain([&self.object.name]).map(|name| name.as_str()).collect();
        // A new object has the description that it was created with.
        let descriptions = self.states.iter().map(|state| state.attributes.description.as_str());
        let is_attributes = self.object.document(key).spec().is_some_and(|spec| spec.is_attributes());
        let names = if is_attributes { descriptions.chain([self.description]).collect() } else { names };
        self.object.document(key).format().is_template(&includes::without(found, self.moved_includes), &names)
    }
}

impl Reversal {
    /// One for each record of a change, in their order. `unfinished_undos` holds the records of all such undos.
    pub fn of_all(records: Vec<Record>, is_complete: bool, unfinished_undos: Vec<Record>) -> Vec<Self> {
        let mut undos: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for record in unfinished_undos {
            undos.entry(record.object.clone()).or_default().push(record);
        }
        let mut moved: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Record { object, .. } in records.iter().filter(|record| record.action() != Action::Update) {
            let group = object.container().filter(|_| object.kind.is_included_by_parent());
            group.into_iter().for_each(|group| moved.entry(group).or_default().push(object.name.to_string()));
        }
        let reversal = |record: Record| {
            let unfinished_undos = undos.remove(&record.object).unwrap_or_default();
            let moved_includes = moved.remove(&record.object).unwrap_or_default();
            let is_complete = is_complete && unfinished_undos.is_empty();
            Self { record, is_complete, unfinished_undos, left_active: Vec::new(), moved_includes }
        };
        records.into_iter().map(reversal).collect()
    }

    /// For a member of a created function group that the record does not know. Only an include can be SAP's own work.
    pub fn of_unrecorded_member(&self, object: Object) -> Self {
        let may_be_saps = !self.is_complete && object.kind.is_included_by_parent();
        let record = Record {
            transport: self.record.transport.clone(),
            is_unconfirmed: true,
            ..Record::new(object, None, None)
        };
        let (unfinished_undos, left_active, moved_includes) = Default::default();
        Self { record, is_complete: !may_be_saps, unfinished_undos, left_active, moved_includes }
    }

    /// Takes into account the records of later changes that have been undone.
    #[must_use]
    pub fn after_undone(mut self, later: &[Record]) -> Self {
        let is_first_activation = |record: &&Record| {
            record.object == self.record.object && record.before.as_ref().is_some_and(ObjectState::was_never_active)
        };
        let states =
            later.iter().filter(is_first_activation).flat_map(|record| record.interim.iter().chain(&record.after));
        self.left_active = states.cloned().collect();
        self
    }

    /// The documents to read.
    pub fn keys(&self) -> BTreeSet<DocumentKey> {
        self.records().flat_map(Record::keys).collect()
    }

    /// What is left to do; `None` when that is nothing.
    pub fn action(&self, exists: bool) -> Result<Option<Action>, Drift> {
        match (self.record.action(), exists) {
            (Action::Create, true) => Ok(Some(Action::Delete)),
            (Action::Create, false) if !self.is_complete || self.record.is_unconfirmed => Ok(None),
            (Action::Create | Action::Update, false) => Err("it has been deleted".into()),
            (Action::Delete, false) => Ok(Some(Action::Create)),
            (Action::Delete, true) if self.is_complete => Err("it has been created meanwhile".into()),
            (Action::Delete | Action::Update, true) => Ok(Some(Action::Update)),
        }
    }

    /// Whether the journal lacks proof that the change created the object. Format 1 kept none of one that was cut short.
    pub fn depends_on_author(&self) -> bool {
        let Record { before, interim, is_unconfirmed, .. } = &self.record;
        *is_unconfirmed
            || (before.is_none() && !self.is_complete && interim.is_empty() && self.unfinished_undos.is_empty())
    }

    /// Fails unless all that undoing would replace is shown to be the change's own work.
    /// `is_own` says that the logon user changed the object last.
    pub fn check(&self, now: &ObjectState, is_own: bool) -> Result<(), Drift> {
        let Record { before, after, .. } = &self.record;
        if self.record.is_move {
            return self.check_package(now.attributes.package.as_ref());
        }
        if before.is_none() && after.is_none() && self.is_complete {
            return Err("it was added since".into());
        }
        if self.depends_on_author() && !is_own {
            return Err("someone else has created it".into());
        }
        let keys = self.record.keys();
        let mut replaced = now.documents.iter().filter(|document| before.is_none() || keys.contains(&document.key));
        match replaced.find(|document| !self.is_own_work(document)).map(|document| document.key) {
            Some(key) => Err(format!("{} has changed since", key.describe())),
            None if self.are_attributes_own(now) => Ok(()),
            None => Err("its description, package or settings have changed since".into()),
        }
    }

    /// A move that was cut short, or whose undo was, may have left the object in either package.
    fn check_package(&self, now: Option<&PackageName>) -> Result<(), Drift> {
        let [old, new] = self.record.packages();
        match now {
            _ if now == new || (now == old && !self.is_complete) => Ok(()),
            Some(package) => Err(format!("it has been moved to package {package} since")),
            None => Err("it has lost its package".into()),
        }
    }

    /// A draft that the record does not know stays a draft, so undoing publishes nothing.
    pub fn restoration(&self, now: &ObjectState) -> Restoration {
        let mut wanted = now.clone();
        for document in self.displaced_by_undos(now).chain(self.record.before.iter().flat_map(|state| &state.documents))
        {
            wanted.set(document.clone());
        }
        let old_description = self.record.before.as_ref().map(|before| before.attributes.description.clone());
        let description =
            old_description.filter(|old| self.record.sets_description && *old != now.attributes.description);
        let was_active = wanted.active(DocumentKey::Main).is_some();
        let is_active = now.document(DocumentKey::Main).is_some_and(|main| main.active.is_some());
        for old in wanted.documents.iter_mut().filter(|old| !was_active && old.active.is_none()) {
            // SAP cannot take back a first activation.
            old.active = now.active(old.key).cloned();
        }
        let wanted = wanted.documents.iter();
        let drafts: Vec<_> =
            wanted.clone().filter_map(|document| Some((document.key, document.draft.clone()?))).collect();
        let needs_activation = |old: &DocumentState| {
            let [old_active, active] = [old.active.as_ref(), now.active(old.key)].map(|text| text.map_or("", |it| it));
            // Writing the active text over a draft leaves a draft.
            let has_surplus_draft = old.draft.is_none() && now.document(old.key).is_some_and(|it| it.draft.is_some());
            has_surplus_draft || !is_same_text(old_active, active)
        };
        if !(was_active || is_active) || !(drafts.is_empty() || wanted.clone().any(needs_activation)) {
            let writes = wanted.map(|document| (document.key, document.latest().clone())).collect();
            return Restoration { writes, description, activates: false, drafts: Vec::new() };
        }
        let writes = wanted.map(|document| (document.key, document.active.clone().unwrap_or_default())).collect();
        Restoration { writes, description, activates: true, drafts }
    }

    /// Whether the object had never been active, which no request makes it again once it has been.
    pub fn cannot_deactivate(&self, now: &ObjectState) -> bool {
        self.record.before.as_ref().is_some_and(ObjectState::was_never_active) && !now.was_never_active()
    }

    /// Whether an undo that was cut short found a draft which is gone, and which another's text keeps from coming back.
    pub fn has_lost_draft(&self, now: &ObjectState) -> bool {
        let (known, restored) = (self.known(), self.displaced_by_undos(now).map(|old| old.key).collect::<Vec<_>>());
        let found_by_undos = self.unfinished_undos.iter().flat_map(|undo| &undo.before);
        found_by_undos.flat_map(|state| &state.documents).filter(|old| !restored.contains(&old.key)).any(|old| {
            let mut texts = now.document(old.key).into_iter().flat_map(DocumentState::texts);
            old.draft.as_deref().is_some_and(|draft| !texts.any(|text| known.same(old.key, draft, text)))
        })
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        std::iter::once(&self.record).chain(&self.unfinished_undos)
    }

    /// A change that has not seen its new object has written nothing, so the texts that it planned prove nothing,
    /// unless they went with the creation.
    fn known(&self) -> KnownTexts<'_> {
        let is_created_whole = self.record.object.main().format().is_created_whole();
        let written = self.records().flat_map(|record| {
            let after = record.after.iter().filter(|_| !record.is_unconfirmed || is_created_whole);
            record.before.iter().chain(&record.interim).chain(after)
        });
        let description = self.record.after.as_ref().map_or("", |after| &after.attributes.description);
        let (object, moved_includes) = (&self.record.object, &self.moved_includes);
        KnownTexts { object, states: written.collect(), moved_includes, description }
    }

    fn is_own_work(&self, found: &DocumentState) -> bool {
        let (known, key) = (self.known(), found.key);
        let Record { before, after, .. } = &self.record;
        let left = after.as_ref().and_then(|after| after.document(key));
        let had_text = after.is_some() && before.as_ref().is_some_and(|before| !before.latest(key).trim().is_empty());
        let is_new_and_empty = |text: &str| !had_text && known.is_template(key, text);
        let is_latest_own = match left.filter(|_| self.is_complete && !self.record.is_unconfirmed) {
            Some(left) => known.same(key, left.latest(), found.latest()),
            None => known.holds(key, found.latest()) || is_new_and_empty(found.latest()),
        };
        // A draft can hide an active text that came later, and that undoing would replace.
        let left_active = KnownTexts { states: self.left_active.iter().collect(), ..self.known() };
        let is_active_own = |active: &str| {
            active.is_empty() || known.holds(key, active) || left_active.holds(key, active) || is_new_and_empty(active)
        };
        is_latest_own && found.active.as_deref().is_none_or(is_active_own) && !self.is_activated_by_another(found)
    }

    /// The draft that the change was to replace is active, although the change never made it so.
    fn is_activated_by_another(&self, found: &DocumentState) -> bool {
        let old_draft = self.record.before.as_ref().and_then(|before| before.document(found.key)?.draft.as_deref());
        let Some((old_draft, active)) = old_draft.zip(found.active.as_deref()) else { return false };
        let known = self.known();
        let actives = known.states.iter().filter_map(|state| state.document(found.key)?.active.as_deref());
        let mut own = actives.chain(self.record.after.iter().map(|after| &**after.latest(found.key)));
        known.same(found.key, old_draft, active) && !own.any(|text| known.same(found.key, text, active))
    }

    fn are_attributes_own(&self, now: &ObjectState) -> bool {
        let Record { before, after, sets_description, is_unconfirmed, .. } = &self.record;
        // SAP gives such an object its owner's description.
        if self.record.object.kind.spec().create == Create::WithOwner {
            return true;
        }
        let is_kept = before.is_some() && after.is_some();
        let holds_old_texts =
            |old: &ObjectState| old.keys().all(|key| self.known().same(key, old.latest(key), now.latest(key)));
        // A delete that never happened leaves nothing to write.
        if after.is_none() && before.as_ref().is_some_and(holds_old_texts) {
            return true;
        }
        let Some(recorded) = after.as_ref().or(before.as_ref()).filter(|_| !is_kept || *sets_description) else {
            return true;
        };
        if before.is_none() && self.is_complete && !is_unconfirmed {
            return recorded.attributes == now.attributes;
        }
        let found = &now.attributes.description;
        // SAP may cut the description of a new object, or take it from the source.
        let describes = |state: &ObjectState| {
            let (format, text) = (self.record.object.main().format(), state.latest(DocumentKey::Main));
            state.attributes.description == *found
                || (self.depends_on_author() && state.attributes.description.starts_with(found))
                || (!is_kept && text.contains(&format!("'{found}'")))
                || format.with_description(text, found).is_some_and(|described| format.same(text, &described))
        };
        let is_described = describes(recorded) || self.known().states.into_iter().any(describes);
        is_described && (is_kept || recorded.attributes.package == now.attributes.package)
    }

    /// An undo sets other documents' drafts aside while it activates. If it was cut short, they are owed back.
    fn displaced_by_undos<'a>(&'a self, now: &'a ObjectState) -> impl Iterator<Item = &'a DocumentState> {
        let known = self.known();
        let found_by_undos = self.unfinished_undos.iter().rev().flat_map(|undo| &undo.before);
        found_by_undos.flat_map(|state| &state.documents).filter(move |old| {
            now.document(old.key).is_some_and(|found| found.texts().all(|text| known.holds(old.key, text)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(before: &str, after: &str) -> Record {
        let class = Object::from_url("/sap/bc/adt/oo/classes/zcl_a").unwrap();
        Record::new(class, ObjectState::parse(before), ObjectState::parse(after))
    }

    fn reversal(record: Record, is_complete: bool, unfinished_undos: &[Record]) -> Reversal {
        Reversal::of_all(vec![record], is_complete, unfinished_undos.to_vec()).remove(0)
    }

    fn accepts(reversal: &Reversal, now: &str) -> bool {
        let now = ObjectState::parse(now);
        reversal.action(now.is_some()).is_ok() && now.is_none_or(|now| reversal.check(&now, true).is_ok())
    }

    /// The state that the restoration leaves.
    fn restored(reversal: &Reversal, now: &str) -> Option<ObjectState> {
        let mut state = ObjectState::parse(now)?;
        let Restoration { writes, activates, drafts, .. } = reversal.restoration(&state);
        for (key, text) in writes {
            if *state.latest(key) != text {
                state.save_draft(key, text);
            }
        }
        if activates {
            state.activate();
        }
        drafts.into_iter().for_each(|(key, text)| state.save_draft(key, text));
        Some(state)
    }

    #[test]
    fn only_the_changes_own_work_may_be_replaced() {
        // Whether it is accepted of a complete change, and of one that was cut short.
        for (before, after, now, expected) in [
            ("old", "new", "new", [true, true]),
            ("old", "new", "NEW", [true, true]),
            ("old", "new", "old > new", [true, true]),
            ("old", "new", "old", [false, true]),
            ("old", "new", "new > theirs", [false, false]),
            ("old", "new", "theirs > new", [false, false]),
            ("old", "new", "", [false, false]),
            ("old", "new", "absent", [false, false]),
            ("old", "new", "new;testclasses: theirs", [true, true]),
            ("old > draft", "new", "draft", [false, false]),
            ("old > draft", "draft", "draft", [true, true]),
            ("absent", "new", "new;testclasses: ", [true, true]),
            ("absent", "new", "new;testclasses: theirs", [false, false]),
            ("absent", "new", "theirs > new", [false, false]),
            ("absent", "new", "- > theirs", [false, false]),
            ("absent", "new;testclasses: tests", "- >;testclasses: ", [false, true]),
            ("absent", "new", "absent", [false, true]),
            ("old", "absent", "absent", [true, true]),
            ("old", "absent", "old", [false, true]),
            ("old", "absent", "- >", [false, true]),
            ("old", "absent", "theirs", [false, false]),
        ] {
            let verdicts =
                [true, false].map(|is_complete| accepts(&reversal(record(before, after), is_complete, &[]), now));
            assert_eq!(verdicts, expected, "{before} to {after}, now {now}");
        }
    }

    #[test]
    fn an_object_that_the_change_never_saw_is_its_own_only_while_empty_and_as_described() {
        let unseen = reversal(Record { is_unconfirmed: true, ..record("absent", "new") }, false, &[]);
        assert!(accepts(&unseen, "- >") && !accepts(&unseen, "new"));
        let mut shell = ObjectState::parse("- >").unwrap();
        assert!(unseen.check(&shell, false).is_err());
        shell.attributes.description = "Theirs".into();
        assert!(unseen.check(&shell, true).is_err());
    }

    #[test]
    fn a_creation_of_format_1_that_was_cut_short_needs_the_same_author() {
        let (old, shell) = (reversal(record("absent", "new"), false, &[]), ObjectState::parse("").unwrap());
        assert!(old.check(&shell, true).is_ok() && old.check(&shell, false).is_err());
    }

    #[test]
    fn a_description_that_was_shortened_since_is_not_the_changes() {
        let described = |text: &str| {
            let mut state = ObjectState::parse("same").unwrap();
            state.attributes.description = text.into();
            state
        };
        let (before, after) = (Some(described("Old")), Some(described("Orders (obsolete)")));
        let changed = reversal(Record { before, after, sets_description: true, ..record("", "") }, true, &[]);
        assert_eq!(
            ["Orders (obsolete)", "Orders"].map(|now| changed.check(&described(now), true).is_ok()),
            [true, false]
        );
    }

    #[test]
    fn a_move_is_taken_back_only_from_where_it_may_have_left_the_object() {
        let within = |package: &str| {
            let mut state = ObjectState::default();
            state.attributes.package = PackageName::new(package).ok();
            state
        };
        let moved =
            Record { before: Some(within("$OLD")), after: Some(within("$NEW")), is_move: true, ..record("", "") };
        let verdicts = |is_complete| {
            let reversal = reversal(moved.clone(), is_complete, &[]);
            ["$NEW", "$OLD", "$THEIRS"].map(|now| reversal.check(&within(now), false).is_ok())
        };
        assert_eq!([verdicts(true), verdicts(false)], [[true, false, false], [true, true, false]]);
    }

    #[test]
    fn a_shell_that_is_no_known_template_counts_once_it_is_journalled() {
        let mut created = record("absent", "new");
        assert!(!accepts(&reversal(created.clone(), false, &[]), "- > unusual"));
        created.interim.extend(ObjectState::parse("- > unusual"));
        assert!(accepts(&reversal(created, false, &[]), "- > unusual"));
    }

    #[test]
    fn the_old_state_comes_back_and_other_drafts_stay_drafts() {
        for (before, now, expected) in [
            ("old", "new", "old"),
            ("old", "old > new", "old"),
            ("old > draft", "new", "old > draft"),
            ("old > draft", "old > new", "old > draft"),
            ("old", "new;testclasses: tests > mine", "old;testclasses: tests > mine"),
            ("old", "old > new;testclasses: tests > mine", "old;testclasses: tests > mine"),
            ("old;testclasses: - > mine", "old;testclasses: mine", "old;testclasses: > mine"),
            ("- > old;testclasses: ", "- > old;testclasses: - > new", "- > old;testclasses: - >"),
            ("- > old;testclasses: ", "new;testclasses: tests", "new > old;testclasses: "),
            ("- > old;testclasses: - > mine", "- > new;testclasses: - > mine", "- > old;testclasses: - > mine"),
        ] {
            let reversal = reversal(record(before, "new"), true, &[]);
            assert_eq!(restored(&reversal, now), ObjectState::parse(expected), "{before}, now {now}");
        }
    }

    #[test]
    fn an_undo_that_was_cut_short_is_finished_with_the_drafts_that_it_set_aside() {
        let undo = record("new;testclasses: tests > mine", "old;testclasses: tests > mine");
        let reversal = reversal(record("old", "new"), true, &[undo]);
        for (now, tests) in [
            ("new > old;testclasses: tests > tests", "tests > mine"),
            ("old;testclasses: tests", "tests > mine"),
            ("old;testclasses: tests > later", "tests > later"),
            ("old;testclasses: theirs", "theirs"),
        ] {
            assert!(accepts(&reversal, now), "{now}");
            assert_eq!(reversal.has_lost_draft(&ObjectState::parse(now).unwrap()), !tests.ends_with("mine"), "{now}");
            assert_eq!(restored(&reversal, now), ObjectState::parse(&format!("old;testclasses: {tests}")), "{now}");
        }
    }

    #[test]
    fn what_an_undone_change_had_to_leave_active_is_no_drift() {
        let created = || reversal(record("absent", "- > faulty"), true, &[]);
        let corrected = created().after_undone(&[record("- > faulty", "right")]);
        assert!(accepts(&corrected, "right > faulty") && !accepts(&created(), "right > faulty"));
        assert!(!accepts(&corrected, "right") && !accepts(&corrected, "theirs > faulty"));
        assert!(!accepts(&created().after_undone(&[record("theirs", "right")]), "right > faulty"));
    }

    #[test]
    fn the_line_that_sap_adds_for_a_new_include_is_the_changes_own() {
        let [group, include] = ["", "/includes/lzfgf01"]
            .map(|path| Object::from_url(&format!("/sap/bc/adt/functions/groups/zfg{path}")).unwrap());
        let records = vec![
            Record { object: group, ..record("old.", "new.") },
            Record { object: include, ..record("absent", "") },
        ];
        let reversal = Reversal::of_all(records, false, Vec::new()).remove(0);
        assert!(
            accepts(&reversal, "old. > old.\nINCLUDE LZFGF01.") && !accepts(&reversal, "old. > old.\nINCLUDE LZFGF02.")
        );
        assert!(!accepts(&reversal, "old. > old.\nINCLUDE LZFGF01. \" theirs"));
    }
}
