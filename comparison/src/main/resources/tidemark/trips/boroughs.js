// The borough table after each batch, with a bar for the revenue so far and for what the batch added.
page.sections.push({
  id: "boroughs",

  build(root) {
    page.addToolbar(root, page.say("page.boroughs", page.run.shownSide));
    root.append("p").attr("class", "soft files");
    root.append("div").attr("class", "rows");
  },

  move(root, run, step) {
    const tableAt = (at) => run.batches[d3.max(run.steps.slice(0, at + 1), (each) => each.batch)]?.rows ?? [];
    const revenues = (rows) => new Map(rows.map(([borough, , revenue]) => [borough, +revenue]));
    const [before, final] = [revenues(tableAt(step - 1)), revenues(tableAt(run.steps.length - 1))];
    const rems = (revenue) => (22 * Math.max(0, revenue)) / d3.max(final.values());
    const { records, files } = run.steps[step] ?? {};
    root.select(".files").text(files ? `${page.count(records, "trip")} · ${files}` : page.say("page.idleMeans"));
    page
      .table(
        root
          .select(".rows")
          .style("min-height", `${2.6 * (final.size + 1)}rem`)
          .html(""),
        [...["borough", "trips", "revenue"].map((name) => page.say(`column.${name}`)), page.say("page.added")],
        d3
          .sort(tableAt(step), ([borough]) => -final.get(borough))
          .map(([borough, trips, revenue]) => {
            const earlier = before.get(borough) ?? 0;
            const bars = (cell) => {
              page.bar(cell, rems(Math.min(earlier, revenue)), "joined");
              page.bar(cell, rems(revenue - earlier), "added");
              cell
                .style("width", "32rem")
                .append("span")
                .text(`${revenue < earlier ? "" : "+"}${page.number(revenue - earlier, 2)}`);
            };
            return [borough, trips, page.number(+revenue, 2), bars];
          }),
      )
      .attr("class", "wide figures");
  },
});
