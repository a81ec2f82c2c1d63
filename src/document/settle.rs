//! Ends the parser's doubt about unknown directives, once all of a project's documents have been seen.

use super::known::is_known_directive;
use super::{NodeId, NodeKind, Tree};

impl Tree {
    /// Makes needs of the directives that `is_need` picks. Their bodies are then certainly markup. A fault in any
    /// other tentative text is dropped, since that text may not be markup at all.
    pub fn settle(&mut self, is_need: impl Fn(&Self, NodeId) -> bool) {
        let needs = Vec::from_iter(self.of_kind(NodeKind::Directive).filter(|&directive| is_need(self, directive)));
        for &need in &needs {
            self.nodes[need as usize].kind = NodeKind::Need;
            if !self.node(need).is_custom {
                self.confirm_inside(need);
            }
        }
        let has_doubtful_faults = self.of_kind(NodeKind::Problem).any(|fault| self.node(fault).tentative);
        if has_doubtful_faults {
            self.drop_tentative_faults();
        }
        if has_doubtful_faults || !needs.is_empty() {
            self.index();
        }
        self.is_settled = true;
    }

    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Whether its needs are just the directives that `is_need` picks.
    pub fn has_as_needs(&self, is_need: impl Fn(&Self, NodeId) -> bool) -> bool {
        self.of_kind(NodeKind::Need).all(|need| is_need(self, need))
            && !self.of_kind(NodeKind::Directive).any(|directive| is_need(self, directive))
    }

    /// The body of an unknown directive further in stays tentative.
    fn confirm_inside(&mut self, directive: NodeId) {
        for id in directive + 1..self.node(directive).end {
            let (node, parent) = (self.node(id), self.node(self.node(id).parent));
            let is_in_body = !matches!(node.kind, NodeKind::Argument | NodeKind::Option);
            let is_in_unknown = parent.kind == NodeKind::Directive && !is_known_directive(self.name(node.parent));
            let stays = node.parent != directive && (parent.tentative || is_in_body && is_in_unknown);
            self.nodes[id as usize].tentative &= stays;
        }
    }

    fn drop_tentative_faults(&mut self) {
        let dropped = Vec::from_iter(self.of_kind(NodeKind::Problem).filter(|&fault| self.node(fault).tentative));
        let renumber = |id: &mut NodeId| *id -= dropped.partition_point(|fault| fault < id) as NodeId;
        self.nodes.retain(|node| node.kind != NodeKind::Problem || !node.tentative);
        for node in &mut self.nodes {
            renumber(&mut node.parent);
            renumber(&mut node.end);
        }
        self.file_runs.iter_mut().for_each(|(first, _)| renumber(first));
        self.include_faults.iter_mut().for_each(|(directive, _)| renumber(directive));
    }
}
