// Each side's borough table after each batch, with a bar for the revenue so far and for what the batch added.
page.opening = (run) => run.steps.findLastIndex((step) => step.batch !== null);

{
  const byBorough = (rows) => new Map(rows.map(([borough, trips, revenue]) => [borough, { trips, revenue: +revenue }]));

  // A column for each side, in which a cell that is not the first side's stands out.
  const compare = (parent, run, tables, extra) => {
    const boroughs = d3.sort(
      new Set(tables.flatMap((table) => [...table.keys()])),
      (borough) => -(tables[0].get(borough)?.revenue ?? 0),
    );
    const text = (total) => (total ? `${page.number(total.trips ?? 0)} · ${page.number(total.revenue, 2)}` : "–");
    const cells = (borough) => tables.map((table) => text(table.get(borough)));
    const rows = boroughs.map((borough) => [
      borough,
      ...cells(borough).map((own, _, all) => (cell) => cell.classed("odd", own !== all[0]).text(own)),
      ...(extra ? [extra.cell(borough)] : []),
    ]);
    const title = (side) => `${side.title}: ${page.say("column.trips")} · ${page.say("column.revenue")}`;
    page
      .table(parent, [page.say("column.borough"), ...run.sides.map(title), ...(extra ? [extra.title] : [])], rows)
      .attr("class", "wide");
  };

  page.sections.push({
    id: "boroughs",

    build(root) {
      page.addToolbar(root, page.say("page.boroughs"));
      root.append("p").attr("class", "soft files");
      root.append("div").attr("class", "rows");
      root.append("div").attr("class", "batchQuery");
    },

    draw(root, run) {
      const box = root.select(".batchQuery").html("");
      if (run.live) return;
      box.append("h3").text(page.say("page.batchQuery"));
      compare(
        box,
        run,
        run.tables.map((side) => byBorough(side.batchQuery.rows)),
      );
    },

    move(root, run, step) {
      const batchAt = (side, at) =>
        side.batches[d3.max(run.steps.slice(0, at + 1), (each) => each.batch)] ?? { total: 0, rows: [] };
      const shown = run.tables[run.sides.findIndex((side) => side.title === run.shownSide)];
      const [before, now, final] = [step - 1, step, run.steps.length - 1].map((at) =>
        byBorough(batchAt(shown, at).rows),
      );
      const rems = (revenue) => (12 * Math.max(0, revenue)) / d3.max(final.values(), (total) => total.revenue);
      const bars = (borough) => (cell) => {
        const [earlier, revenue] = [before, now].map((table) => table.get(borough)?.revenue ?? 0);
        page.bar(cell, rems(Math.min(earlier, revenue)), "joined");
        page.bar(cell, rems(revenue - earlier), "added");
        cell.append("span").text(`${revenue < earlier ? "" : "+"}${page.number(revenue - earlier, 2)}`);
      };
      const { records, files } = run.steps[step] ?? {};
      root
        .select(".files")
        .text(step < 0 ? "" : files ? `${page.count(records, "trip")} · ${files}` : page.say("page.idleMeans"));
      const box = root
        .select(".rows")
        .style("min-height", `${2.6 * (final.size + 1)}rem`)
        .html("");
      const { total, rows } = batchAt(shown, step);
      const added = rows.length === total && { title: page.say("page.added", run.shownSide), cell: bars };
      compare(
        box,
        run,
        run.tables.map((side) => byBorough(batchAt(side, step).rows)),
        added,
      );
      page.note(box, rows.length < total && page.say("page.someBoroughs", rows.length, total));
    },
  });
}

page.timeline.add();
