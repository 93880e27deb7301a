// What each batch emitted, in update and complete modes, and the trade-off between watermark delays.
page.sections.push({
  id: "emitted",
  applies: (run) => run.mode !== "append",

  build(root) {
    page.addToolbar(root, page.say("page.emitted", page.run.mode, page.run.shownSide));
    root.append("div").attr("class", "rows").style("max-height", "70vh").style("overflow-y", "auto");
  },

  move(root, run, step) {
    const box = root.select(".rows").html("");
    const batch = run.steps[step]?.batch ?? null;
    const { total, rows } = run.batches[batch] ?? { total: 0, rows: [] };
    box
      .append("p")
      .text(
        page.say(rows.length < total ? "page.emittedSome" : "page.emittedAll", page.count(total, "row"), rows.length),
      );
    const change = ([, , , requests, , , earlier]) => {
      if (earlier === null) return page.say("page.new");
      return earlier === requests ? page.say("page.unchanged") : `+${page.number(requests - earlier)}`;
    };
    page.table(
      box,
      [
        ...["window", "endpoint", "requests", "errors", "errorRate", "p95"].map((name) => page.say(`column.${name}`)),
        page.say("page.change"),
      ],
      rows.map((row) => {
        const [start, end, endpoint, requests, errors, p95] = row;
        return [
          page.span({ start, end }),
          endpoint,
          requests,
          errors,
          page.percent(errors / requests),
          page.millis(p95),
          change(row),
        ];
      }),
    );
  },
});

page.sections.push({
  id: "tradeOff",

  draw(root, run) {
    root.html("");
    root.append("h2").text(page.say("page.tradeOff"));
    root.append("p").attr("class", "soft").text(page.say("page.prediction"));
    const measure = (row, field, kind, text) => (cell) => {
      page.bar(cell, (7 * row[field]) / d3.max(run.tradeOff, (each) => each[field]), kind);
      cell.append("span").text(text ?? page.number(row[field]));
    };
    const sliding = run.windowsPerRecord > 1;
    const never = page.say(run.tradeOff.some((row) => row.alerts) ? "page.never" : "page.noAlert");
    page
      .table(
        root,
        [
          "page.delay",
          "page.lost",
          ...(sliding ? ["page.partlyLost"] : []),
          "page.held",
          "page.wait",
          "page.firstAlert",
        ].map((key) => page.say(key)),
        run.tradeOff.map((row) => [
          row.delay === run.delay ? `${row.delay} ← ${page.say("page.thisRun")}` : row.delay,
          measure(row, "lost", "lost"),
          ...(sliding ? [measure(row, "partlyLost", "lost")] : []),
          measure(row, "held", "held"),
          row.window ? measure(row, "seconds", "", row.waitText) : never,
          row.window ?? "–",
        ]),
      )
      .attr("class", "wide")
      .selectAll("tbody tr")
      .data(run.tradeOff)
      .classed("chosen", (row) => row.delay === run.delay);
  },
});
