// What links to the need on the left; what it links to and cites on the right.
function linkPicture(need, most = 8) {
  const [GAP, ROW, LETTER] = [105, 30, 7.3];
  const neighbour = (option, other) => ({
    option,
    label: other.id,
    note: other.title,
    tone: "info",
    action: { href: addressOf(other), onclick: () => openNeed(other) },
  });
  const showMore = (event) => {
    event.preventDefault();
    event.currentTarget.ownerSVGElement.replaceWith(linkPicture(need, 20 * most));
  };
  const rest = (count) => ({
    option: "",
    label: `${number(count)} more`,
    tone: "quiet",
    action: { href: "#", onclick: showMore },
  });
  const capped = (side) => (side.length > most ? [...side.slice(0, most - 1), rest(side.length - most + 1)] : side);
  const left = capped((need.incoming ?? []).map((link) => neighbour(link.option, link.need)));
  const right = capped([
    ...need.links.map((link) =>
      link.need === null
        ? {
            option: link.option,
            label: link.id,
            tone: link.dead ? "fail" : "quiet",
            note: link.dead ? "no such need" : "not in this report",
          }
        : neighbour(link.option, needs[link.need]),
    ),
    ...need.cites.map((path) => ({ option: "cites", label: path, tone: "quiet" })),
  ]);
  if (!left.length && !right.length) return html("p", { class: "quiet" }, "None.");

  // Beside the evidence there is only half the room.
  const longest = Math.max(need.id.length, ...[...left, ...right].map((node) => node.label.length));
  const letters = Math.min(longest, need.verdicts.length ? 24 : 40);
  const boxWidth = letters * LETTER + 16;
  const height = Math.max(left.length, right.length) * ROW + 12;
  const [centre, middle] = [left.length ? boxWidth + GAP + 1 : 1, height / 2];
  const clip = (text, room) => (text.length > room ? `${text.slice(0, 4)}…${text.slice(5 - room)}` : text);
  const box = (x, y, { label, tone, note, action }) =>
    svg(
      action ? "a" : "g",
      { class: tone, ...action },
      svg("title", {}, [label, note].filter(Boolean).join(": ")),
      svg("rect", { x, y: y - 11, width: boxWidth, height: 22, rx: 5 }),
      svg("text", { x: x + boxWidth / 2, y }, clip(label, letters)),
    );
  const side = (nodes, isLeft) =>
    nodes.flatMap((node, position) => {
      const y = middle + (position - (nodes.length - 1) / 2) * ROW;
      const x = isLeft ? centre - GAP : centre + boxWidth;
      const route = isLeft
        ? `M${x} ${y}H${x + GAP - 30}C${x + GAP - 15} ${y} ${x + GAP - 25} ${middle} ${x + GAP - 8} ${middle}h8`
        : `M${x} ${middle}C${x + 15} ${middle} ${x + 5} ${y} ${x + 25} ${y}H${x + GAP}`;
      return [
        svg("path", { d: `${route}m-6 -3l6 3l-6 3` }),
        svg("text", { class: "relation", x: x + (isLeft ? 40 : 62), y: y - 8 }, clip(node.option, 13)),
        box(isLeft ? 1 : x + GAP, y, node),
      ];
    });
  const width = centre + boxWidth + (right.length ? GAP + boxWidth : 0) + 1;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": `Links of ${need.id}` },
    side(left, true),
    side(right, false),
    box(centre, middle, { label: need.id, tone: "focus" }),
  );
}
