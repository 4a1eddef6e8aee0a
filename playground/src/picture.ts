// A graph that has been laid out, as SVG.

import { svg } from "./dom.ts";
import type { Picture, Point } from "./protocol.ts";

/** A path from the first point to the last that bends smoothly at the others. */
function curve(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    if (!next) return `L${x},${y}`;
    const end = index === points.length - 2 ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x},${y} ${end.x},${end.y}`;
  });
  // An empty last segment would have no direction for its arrowhead.
  return parts.slice(0, points.length > 2 ? -1 : undefined).join("");
}

export function draw(picture: Picture): Element {
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  const groups = picture.groups.map((box) => svg("rect", { class: "group", rx: 10, ...box }));
  const edges = picture.edges.map(({ points, control }) =>
    svg("path", { class: control ? "edge control" : "edge", d: curve(points), "marker-end": "url(#arrow)" }),
  );
  const nodes = picture.nodes.map(({ kind, title, detail, x, y, width, height }) =>
    svg(
      "g",
      { class: `node ${kind}`, transform: `translate(${x} ${y})` },
      svg("rect", { width, height, rx: kind === "value" ? 14 : 6 }),
      svg("text", { x: width / 2, y: 18 }, title),
      svg("text", { x: width / 2, y: 33, class: "detail" }, detail),
    ),
  );
  const { width, height } = picture;
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svg("marker", arrow, svg("path", { d: "M0,0L8,4L0,8z" })),
    ...groups,
    ...edges,
    ...nodes,
  );
}
