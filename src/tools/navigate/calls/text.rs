//! A call tree in words.

use crate::workbench::calls::{Cut, Direction, Node, Relation};

pub fn noun(direction: Direction) -> &'static str {
    match direction {
        Direction::Callers => "callers",
        Direction::Callees => "callees",
    }
}

/// What ties a node to its parent, where that is no plain call.
pub fn link_marks(node: &Node) -> Vec<String> {
    let relation = node.relation.and_then(|relation| match relation {
        Relation::Implements => Some("implements"),
        Relation::Inherits => Some("inherits"),
        Relation::Includes => Some("includes"),
        Relation::Handler => Some("event handler"),
        Relation::Dynamic => Some("dynamic"),
        Relation::Member => None,
    });
    let through = node.through.as_ref().map(|method| format!("through {method}"));
    [relation.map(Into::into), through, node.is_cycle.then(|| "cycle".into())].into_iter().flatten().collect()
}

/// What is true of its procedure.
pub fn own_marks(node: &Node) -> Vec<String> {
    let cut = node.cut.map(|cut| match cut {
        Cut::Depth => "not followed: depth".into(),
        Cut::Nodes => "cut: too many nodes".into(),
    });
    let gap = node.gap.as_ref().map(|gap| format!("gap: {}", gap.replace(['\r', '\n'], " ")));
    [node.is_test.then(|| "test".into()), cut, gap].into_iter().flatten().collect()
}

/// In brackets, after a blank. Empty for a plain call.
pub fn marks(node: &Node) -> String {
    let repeated = (node.is_repeated && !node.is_cycle).then(|| "shown elsewhere".to_owned());
    let all: Vec<_> = link_marks(node).into_iter().chain(repeated).chain(own_marks(node)).collect();
    if all.is_empty() { String::new() } else { format!(" [{}]", all.join(", ")) }
}

/// `file:3,17`, after a blank.
pub fn place(node: &Node, file: Option<&str>) -> String {
    let lines: Vec<_> = node.lines.iter().map(usize::to_string).collect();
    file.map(|file| format!(" {file}:{}", lines.join(","))).unwrap_or_default()
}

/// One blank for each level.
pub fn indented(root: &Node) -> String {
    let (mut lines, mut waiting) = (Vec::new(), vec![(0, root)]);
    while let Some((level, node)) = waiting.pop() {
        lines.push(format!("{:level$}{}{}{}", "", node.name, place(node, node.file.as_deref()), marks(node)));
        waiting.extend(node.children.iter().rev().map(|child| (level + 1, child)));
    }
    lines.join("\n")
}
