// The alerts, the windows that are still open, and those on which the sides differ. Each leads to its place in the timeline.
page.sections.push({
  id: "lists",

  draw(root, run) {
    for (const part of [root.html(""), this.link]) part.attr("hidden", run.lists.length ? null : "");
    for (const { id, title, cells, windows, more } of run.lists) {
      const box = root.append("div").attr("class", `list ${id}`);
      box.append("h2").text(title);
      const rows = cells.slice(1).map(([span, ...rest], at) => [
        (cell) =>
          cell
            .append("button")
            .text(span)
            .on("click", () => page.finder.reveal(windows[at])),
        ...rest,
      ]);
      page.table(box, cells[0], rows);
      page.note(box, more);
    }
  },
});
