//! The operations of the matrix, and what each does when nothing goes wrong.

use std::sync::OnceLock;

use crate::change::oracle::*;
use crate::change::proxy::Place;
use crate::change::*;

pub const OURS: &str = "\" ours";
/// The user has saved it before the set, so that undo has a draft to bring back.
pub const EARLIER_DRAFT: &str = "\" an earlier draft";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Edit,
    Create,
    Set,
    Rename,
    Delete,
    Push,
    UndoOfSet,
    UndoOfDelete,
}

pub const OPERATIONS: [Operation; 8] = {
    use Operation::*;
    [Edit, Create, Set, Rename, Delete, Push, UndoOfSet, UndoOfDelete]
};

/// A run without a fault.
pub struct Reference {
    /// Sorted, so that their order is the same in every run.
    pub requests: Vec<Place>,
    pub start: Contents,
    pub target: Contents,
}

impl Operation {
    /// A rival goes for the last that is free.
    pub fn objects(self) -> &'static [&'static str] {
        match self {
            Self::Edit | Self::Delete | Self::UndoOfDelete => &[CLASS],
            Self::Create => &[NEW_CLASS],
            Self::Set | Self::UndoOfSet => &[MODULE, CLASS, NEW_PROGRAM],
            Self::Rename => &[CLASS, NEW_CLASS],
            Self::Push => &[CLASS, MODULE],
        }
    }

    pub fn undoes(self) -> Option<Self> {
        match self {
            Self::UndoOfSet => Some(Self::Set),
            Self::UndoOfDelete => Some(Self::Delete),
            _ => None,
        }
    }

    pub fn call(self) -> (&'static str, Value) {
        let edit = |url| editing(url, "\" slot", OURS);
        match self {
            Self::Edit => ("EditSource", edit(CLASS)),
            Self::Create => {
                let source = format!("{}\n{OURS}", class_source("zcl_new"));
                ("WriteSource", with(writing("CLAS", "ZCL_NEW", &source), "mode", "create"))
            }
            Self::Set => {
                let program = writing("PROG", "ZNEW", &format!("REPORT znew.\n{OURS}"));
                ("ApplyChanges", json!({"changes": [program, edit(CLASS), edit(MODULE)]}))
            }
            Self::Rename => ("RenameObject", json!({"objType": "CLAS", "oldName": "ZCL_OLD", "newName": "ZCL_NEW"})),
            Self::Delete => ("DeleteObject", json!({"object_url": CLASS})),
            Self::Push => ("PushFolder", json!({"folder": "d"})),
            Self::UndoOfSet | Self::UndoOfDelete => ("UndoChange", json!({})),
        }
    }

    /// A new system that is ready for the operation.
    pub fn prepare(self) -> SmallSystem {
        let system = self.undoes().map_or_else(SmallSystem::start, Self::prepare);
        let SmallSystem { sap, vsp, .. } = &system;
        if let Some((tool, input)) = self.undoes().map(Self::call) {
            vsp.call(tool, input).ok();
        } else if self == Self::Set {
            assert!(Colleague::logged_on_as(sap, &sap.user).save(CLASS, EARLIER_DRAFT));
        } else if self == Self::Push {
            vsp.run(&["pull", PACKAGE, "d"]).ok();
            vsp.write("d/zgroup.fugr.z_module.abap", module_source("SECOND", OURS));
            vsp.write("d/zcl_old.clas.testclasses.abap", format!("\" base of the tests\n{OURS}\n"));
        }
        system
    }

    pub fn reference(self) -> &'static Reference {
        static REFERENCES: [OnceLock<Reference>; OPERATIONS.len()] = [const { OnceLock::new() }; OPERATIONS.len()];
        REFERENCES[self as usize].get_or_init(|| {
            let (system, (tool, input)) = (self.prepare(), self.call());
            let start = system.read(self.objects());
            system.proxy.take_seen();
            let mut mcp = system.vsp.mcp();
            mcp.call(tool, input).ok();
            mcp.finish().ok();
            let mut requests = system.proxy.take_seen();
            requests.sort();
            let reference = Reference { requests, start, target: system.read(self.objects()) };
            self.assert_intended(&reference);
            reference
        })
    }

    /// The cells compare with what vsp did here, so that must be right.
    fn assert_intended(self, Reference { start, target, .. }: &Reference) {
        match (self, self.undoes()) {
            (_, Some(undone)) => assert_eq!(*target, undone.reference().start),
            (Self::Delete, _) => assert!(target.is_empty() && start[CLASS].documents.contains_key(TESTS)),
            (Self::Rename, _) => {
                let renamed = format!("{:?}", start[CLASS]).replace("zcl_old", "zcl_new");
                assert_eq!((format!("{:?}", target[NEW_CLASS]), target.len()), (renamed, 1));
            }
            _ => {
                let has_landed = |url: &&str| target[url].active_marks().contains(OURS) && !target[url].has_draft();
                assert!(self.objects().iter().all(has_landed), "{target:#?}");
            }
        }
        if self == Self::Push {
            assert!(target[MODULE].document(MAIN).active.contains("VALUE(second)"), "SAP kept the layout: {target:#?}");
        }
    }
}
