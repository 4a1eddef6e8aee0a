// Gives each part of a graph its place.

import dagre from "@dagrejs/dagre";
import type { Box, Graph, Picture, Point } from "./protocol.ts";

/** Of the 12-pixel monospace font that the nodes use. */
const CHARACTER_WIDTH = 7.3;

export function layOut(graph: Graph): Picture {
  const layout = new dagre.graphlib.Graph({ compound: true, multigraph: true });
  layout.setGraph({ nodesep: 18, edgesep: 10, ranksep: 22, marginx: 12, marginy: 12 });
  const nodeId = (index: number): string => `node${index}`;
  const groupId = (index: number): string => `group${index}`;

  graph.groups.forEach(({ parent }, index) => {
    layout.setNode(groupId(index), {});
    if (parent !== null) layout.setParent(groupId(index), groupId(parent));
  });
  graph.nodes.forEach(({ title, detail, group }, index) => {
    const width = Math.max(title.length, detail.length) * CHARACTER_WIDTH + 20;
    layout.setNode(nodeId(index), { width, height: detail ? 42 : 28 });
    if (group !== null) layout.setParent(nodeId(index), groupId(group));
  });
  // Nodes are in the order of the text. Each edge is laid out in that direction, so that only a loop's points up.
  const edges = graph.edges.map(({ from, to, control }, index) => {
    const id = { v: nodeId(Math.min(from, to)), w: nodeId(Math.max(from, to)), name: String(index) };
    layout.setEdge(id, { weight: 4 });
    return { id, control, isBack: from > to };
  });
  // An unseen edge keeps each node below the first of its group, which is its title. A weight that is not a whole
  // number can keep dagre from ending.
  graph.nodes.forEach(({ group }, index) => {
    const title = graph.nodes.findIndex((node) => node.group === group);
    const isHeld = graph.edges.some(({ from, to }) => to === index && from >= title && from < to);
    if (title !== index && !isHeld) layout.setEdge(nodeId(title), nodeId(index), { weight: 1 });
  });
  if (graph.nodes.length > 0) dagre.layout(layout);

  const box = (id: string): Box => {
    const { x, y, width, height } = layout.node(id) as Box;
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const { width = 0, height = 0 } = layout.graph() as Partial<Box>;
  return {
    ...graph,
    width,
    height,
    nodes: graph.nodes.map((node, index) => ({ ...node, ...box(nodeId(index)) })),
    groups: graph.groups.map((_, index) => box(groupId(index))),
    edges: edges.map(({ id, control, isBack }) => {
      const { points } = layout.edge(id) as { points: Point[] };
      return { points: isBack ? points.toReversed() : points, control };
    }),
  };
}
