//! Iterated dominance frontiers. Lists of them can be quadratic in size, so they are found by a search over the edges.
//!
//! Blocks are numbered in a depth-first order of the dominator tree. A block is in the frontier of `b` if one of the
//! blocks that `b` dominates branches to it, and its immediate dominator comes before `b`.

use hashbrown::HashSet;

const HIDDEN: usize = usize::MAX;

pub(super) struct Frontiers {
    /// The source and the target of each edge that does not come from the target's immediate dominator, sorted.
    edges: Vec<(usize, usize)>,
    /// A binary tree of minima. An edge's leaf is the source of the previous edge to its target, or else the target's
    /// immediate dominator. So of the edges from a subtree, only the first to each target has a leaf before the subtree.
    least: Vec<usize>,
}

impl Frontiers {
    /// `parents` has the immediate dominator of each block.
    pub fn new(mut edges: Vec<(usize, usize)>, parents: &[usize]) -> Self {
        edges.retain(|&(source, target)| source != parents[target]);
        edges.sort_unstable();
        let count = edges.len();
        let mut previous = parents.to_vec();
        let mut least = vec![HIDDEN; count];
        least.extend(edges.iter().map(|&(source, target)| std::mem::replace(&mut previous[target], source)));
        for node in (1..count).rev() {
            least[node] = least[2 * node].min(least[2 * node + 1]);
        }
        Self { edges, least }
    }

    fn set(&mut self, mut node: usize, value: usize) {
        self.least[node] = value;
        while node > 1 {
            node /= 2;
            self.least[node] = self.least[2 * node].min(self.least[2 * node + 1]);
        }
    }

    /// The iterated frontier of some blocks. `ends` tells where the numbers of those that a block dominates end.
    pub fn iterated(&mut self, mut pending: Vec<usize>, ends: &[usize]) -> Vec<usize> {
        let count = self.edges.len();
        let mut seen = HashSet::new();
        let mut points = Vec::new();
        // Edges that have been found are hidden from the later searches.
        let mut hidden = Vec::new();
        let mut nodes = Vec::new();
        while let Some(block) = pending.pop() {
            let mut low = count + self.edges.partition_point(|edge| edge.0 < block);
            let mut high = count + self.edges.partition_point(|edge| edge.0 < ends[block]);
            while low < high {
                nodes.extend((low % 2 == 1).then_some(low));
                nodes.extend((high % 2 == 1).then_some(high - 1));
                low = low.div_ceil(2);
                high /= 2;
            }
            while let Some(node) = nodes.pop() {
                if self.least[node] >= block {
                    continue;
                }
                if node < count {
                    nodes.extend([2 * node, 2 * node + 1]);
                    continue;
                }
                hidden.push((node, self.least[node]));
                self.set(node, HIDDEN);
                let (_, target) = self.edges[node - count];
                if seen.insert(target) {
                    points.push(target);
                    pending.push(target);
                }
            }
        }
        for (node, value) in hidden {
            self.set(node, value);
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_agrees_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let count = random.usize(2..20);
            let mut parents = vec![0; count];
            let mut path = vec![0];
            for (block, parent) in parents.iter_mut().enumerate().skip(1) {
                path.truncate(random.usize(1..=path.len()));
                *parent = path[path.len() - 1];
                path.push(block);
            }
            let mut ends: Vec<usize> = (1..=count).collect();
            for block in (1..count).rev() {
                ends[parents[block]] = ends[parents[block]].max(ends[block]);
            }
            let mut edges = Vec::new();
            for _ in 0..2 * count {
                let target = random.usize(1..count);
                edges.push((random.usize(parents[target]..ends[parents[target]]), target));
            }
            let mut frontiers = Frontiers::new(edges.clone(), &parents);
            for start in 0..count {
                let mut expected = Vec::new();
                let mut pending = vec![start];
                while let Some(block) = pending.pop() {
                    for &(source, target) in &edges {
                        let leaves =
                            (block..ends[block]).contains(&source) && !(block + 1..ends[block]).contains(&target);
                        if leaves && !expected.contains(&target) {
                            expected.push(target);
                            pending.push(target);
                        }
                    }
                }
                let mut found = frontiers.iterated(vec![start], &ends);
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected);
            }
        }
    }
}
