//! Finds cycles in linear time and without recursion.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::{Edge, Graph};
use crate::needs::Needs;

/// A longer path is shown with a gap in its middle.
const MAX_SHOWN_STEPS: usize = 24;

/// A closed path of links whose types are declared acyclic.
#[derive(Debug)]
pub struct Cycle {
    /// From the link that is written first.
    pub edges: Vec<Edge>,
    /// How many more needs lie on cycles that cross this one.
    pub entangled: usize,
    /// It takes several link types to close it.
    pub is_mixed: bool,
    /// Every link that lies on a cycle which touches this one. Of several that touch, only the first has them.
    tangle: Vec<Edge>,
}

impl Cycle {
    /// Its links and those of the cycles that it stands for.
    pub fn tangled_links(&self, needs: &Needs) -> impl Iterator<Item = String> {
        let id = move |need| &needs.get(need).id;
        let link = move |edge: &Edge| format!("{} -{}-> {}", id(edge.from), edge.relation(needs), id(edge.to));
        self.edges.iter().chain(&self.tangle).map(link)
    }

    pub fn path(&self, needs: &Needs) -> String {
        let step = |edge: &Edge| match self.is_mixed {
            true => format!("{} -{}->", needs.get(edge.from).id, edge.relation(needs)),
            false => format!("{} ->", needs.get(edge.from).id),
        };
        show_path(&self.edges, step, &needs.get(self.edges[0].from).id)
    }
}

impl<'a> Graph<'a> {
    /// One cycle for each group of needs that all reach each other.
    pub fn cycles(self) -> &'a [Cycle] {
        self.cache.cycles.get_or_init(|| self.find_cycles())
    }

    fn find_cycles(self) -> Vec<Cycle> {
        let needs = self.needs;
        let names_own_part =
            |edge: &Edge| edge.from == edge.to && edge.reference(needs).is_some_and(|it| it.part().is_some());
        let counts = |edge: &Edge| self.settings.is_acyclic(edge.relation(needs)) && !names_own_part(edge);
        let mut edges: Vec<Edge> = needs.all().flat_map(Edge::leaving).filter(counts).collect();
        // A cycle starts at its first edge, and a link is a better place to show than nesting.
        edges.sort_by_key(|edge| edge.link.is_none());

        let node_count = needs.all().count();
        let search = |edges: &[Edge]| rings(node_count, edges, |edge| (edge.from, edge.to));
        let tangles = search(&edges);
        if tangles.is_empty() {
            return Vec::new();
        }
        let mut relations: Vec<&str> = self.settings.acyclic.iter().map(String::as_str).collect();
        relations.sort_unstable();
        relations.dedup();
        let of_relation = |name| edges.iter().copied().filter(|edge| edge.relation(needs) == name).collect::<Vec<_>>();
        let pure: Vec<Ring<Edge>> = relations.into_iter().flat_map(|name| search(&of_relation(name))).collect();
        let mut on_pure = vec![false; node_count];
        pure.iter().flat_map(|ring| &ring.members).for_each(|&need| on_pure[need as usize] = true);
        let (mut tangle_of, mut links) = (vec![None; node_count], vec![Vec::new(); tangles.len()]);
        for (position, tangle) in tangles.iter().enumerate() {
            tangle.members.iter().for_each(|&need| tangle_of[need as usize] = Some(position));
        }
        let around = |edge: &Edge| tangle_of[edge.from as usize].filter(|&it| tangle_of[edge.to as usize] == Some(it));
        edges.iter().filter_map(|edge| Some((around(edge)?, *edge))).for_each(|(at, edge)| links[at].push(edge));
        let mixed = tangles.into_iter().filter(|ring| !ring.members.iter().any(|&need| on_pure[need as usize]));

        let all = pure.into_iter().map(|ring| (ring, false)).chain(mixed.map(|ring| (ring, true)));
        all.filter(|(ring, _)| !needs.get(ring.edges[0].from).is_external())
            .map(|(Ring { edges, members }, is_mixed)| Cycle {
                entangled: members.len() - edges.len(),
                tangle: around(&edges[0]).map(|at| std::mem::take(&mut links[at])).unwrap_or_default(),
                edges,
                is_mixed,
            })
            .collect()
    }
}

/// Nodes that all reach each other, and the shortest cycle through the first edge between them.
pub struct Ring<E> {
    pub edges: Vec<E>,
    pub members: Vec<u32>,
}

/// In the order of their first edges.
pub fn rings<E: Copy>(node_count: usize, edges: &[E], ends: impl Fn(E) -> (u32, u32)) -> Vec<Ring<E>> {
    if edges.is_empty() {
        return Vec::new();
    }
    let mut graph = DiGraph::<(), ()>::with_capacity(node_count, edges.len());
    (0..node_count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.iter().map(|&edge| ends(edge)));
    // Unlike petgraph's Tarjan, this one keeps its stack on the heap.
    let mut groups = kosaraju_scc(&graph);
    let mut group_of = vec![0; node_count];
    for (group, members) in groups.iter().enumerate() {
        members.iter().for_each(|member| group_of[member.index()] = group);
    }

    // Groups share no node, so their searches can share one table.
    let mut reached_by: Vec<Option<usize>> = vec![None; node_count];
    let mut found = Vec::new();
    for (first, &edge) in edges.iter().enumerate() {
        let (start, next) = ends(edge);
        let group = group_of[start as usize];
        if group != group_of[next as usize] || groups[group].is_empty() {
            continue;
        }
        reached_by[next as usize] = Some(first);
        let mut queue = VecDeque::from([NodeIndex::new(next as usize)]);
        while let Some(node) = queue.pop_front() {
            for step in graph.edges(node).filter(|step| group_of[step.target().index()] == group) {
                if let slot @ None = &mut reached_by[step.target().index()] {
                    *slot = Some(step.id().index());
                    queue.push_back(step.target());
                }
            }
        }
        let earlier = |&at: &usize| reached_by[ends(edges[at]).0 as usize].filter(|_| at != first);
        let mut path: Vec<E> = std::iter::successors(reached_by[start as usize], earlier).map(|at| edges[at]).collect();
        path.reverse();
        let members = std::mem::take(&mut groups[group]).into_iter().map(|node| node.index() as u32).collect();
        found.push(Ring { edges: path, members });
    }
    found
}

/// Each step as `show` words it, then `end`.
pub fn show_path<E>(steps: &[E], show: impl Fn(&E) -> String, end: &str) -> String {
    let (head, tail) = steps.split_at(steps.len().min(MAX_SHOWN_STEPS / 2));
    let (gap, tail) = tail.split_at(tail.len().saturating_sub(MAX_SHOWN_STEPS / 2));
    let gap = (!gap.is_empty()).then(|| format!("({} more) ->", gap.len()));
    let words = head.iter().map(&show).chain(gap).chain(tail.iter().map(&show)).chain([end.to_owned()]);
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn paths(node_count: usize, edges: &[(u32, u32)]) -> Vec<Vec<(u32, u32)>> {
        rings(node_count, edges, |edge| edge).into_iter().map(|ring| ring.edges).collect()
    }

    #[test]
    fn a_diamond_is_no_cycle_and_a_link_to_itself_is_one() {
        assert!(paths(4, &[(0, 1), (0, 2), (1, 3), (2, 3)]).is_empty());
        assert_eq!(paths(2, &[(0, 1), (1, 1)]), [[(1, 1)]]);
    }

    #[test]
    fn the_shortest_way_back_is_shown() {
        assert_eq!(paths(4, &[(0, 1), (1, 2), (2, 3), (3, 0), (1, 0)]), [[(0, 1), (1, 0)]]);
    }

    #[test]
    fn a_ring_of_a_hundred_thousand_fits_a_test_thread_s_stack() {
        let mut edges: Vec<(u32, u32)> = (1..100_000).map(|to| (to - 1, to)).collect();
        assert!(paths(100_000, &edges).is_empty());
        edges.push((99_999, 0));
        assert_eq!(paths(100_000, &edges), [edges.clone()]);
        let shown = show_path(&edges, |(from, _)| format!("{from} ->"), "0");
        assert!(shown.contains("11 -> (99976 more) -> 99988") && shown.ends_with("99999 -> 0"), "{shown}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn rings_are_closed_and_hold_exactly_the_nodes_that_reach_themselves(
            edges in prop::collection::vec((0..8u32, 0..8u32), 0..14),
        ) {
            let mut reaches = [[false; 8]; 8];
            edges.iter().for_each(|&(from, to)| reaches[from as usize][to as usize] = true);
            for (via, from, to) in (0..512).map(|n| (n / 64, n / 8 % 8, n % 8)) {
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
            }
            let found = rings(8, &edges, |edge| edge);
            for ring in &found {
                let next = ring.edges.iter().cycle().skip(1);
                prop_assert!(ring.edges.iter().zip(next).all(|(edge, next)| edge.1 == next.0));
            }
            let mut members: Vec<u32> = found.into_iter().flat_map(|ring| ring.members).collect();
            members.sort_unstable();
            prop_assert_eq!(members, (0..8).filter(|&it| reaches[it as usize][it as usize]).collect::<Vec<u32>>());
        }
    }
}
