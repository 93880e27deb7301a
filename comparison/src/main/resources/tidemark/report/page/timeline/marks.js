// The shapes of the charts, and their legends. Each meaning has its own shape, so none rests on colour alone.
page.marks = {
  shapes: {
    onTime: d3.symbolCircle,
    behind: d3.symbolTriangle,
    dropped: d3.symbolCross,
    disputed: d3.symbolDiamond,
    blamed: d3.symbolStar,
  },
  signs: { onTime: "•", behind: "△", dropped: "✕", disputed: "◆", blamed: "★" },

  path: (kind, size) => d3.symbol(page.marks.shapes[kind], kind === "onTime" ? size / 2 : size)(),

  place: (kind, x, y) => `translate(${x},${y})${kind === "dropped" ? " rotate(45)" : ""}`,

  // An entry is its label, its class, and "line", "box", "bar" or a symbol.
  legend(parent, entries) {
    parent.html("");
    for (const [label, kind, shape] of entries) {
      const entry = parent.append("span");
      const icon = entry.append("svg").attr("viewBox", "-14 -8 28 16");
      const outline =
        { line: "M-14,0H14", box: "M-13,-7H13V7H-13Z", bar: "M-3,-8H3V8H-3Z" }[shape] ??
        d3.symbol(shape, kind === "onTime" ? 30 : 90)();
      icon
        .append("path")
        .attr("class", kind)
        .attr("d", outline)
        .attr("transform", page.marks.place(kind, 0, 0));
      entry.append("span").text(label);
    }
  },
};
