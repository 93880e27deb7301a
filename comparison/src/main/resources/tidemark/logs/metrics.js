// Error rate and p95 over time: a row of two small charts for each endpoint, all on the same scales.
{
  const MEASURES = [
    {
      key: "column.errorRate",
      of: (row) => row[1] / row[0],
      format: (value) => page.percent(value, 0),
      least: () => 1.5 * page.run.threshold,
    },
    { key: "page.p95", of: (row) => row[2], format: page.millis, least: () => 1 },
  ];

  const chart = (parent, windows, measure, { from, to, top, last }) => {
    const rem = page.rem();
    const height = Math.min(11 * rem, Math.max(4.2 * rem, (innerHeight - 10.5 * rem) / page.run.charted.length));
    const svg = parent.append("svg").attr("height", height + (last ? 1.3 * rem : 0));
    const width = svg.node().getBoundingClientRect().width;
    const x = d3.scaleUtc([from, to], [4.6 * rem, width - rem]).clamp(true);
    const y = d3.scaleLinear([0, top], [height - 0.7 * rem, 0.7 * rem]).nice(4);
    const across = (value, kind) =>
      svg
        .append("line")
        .attr("class", kind)
        .attr("x1", x.range()[0])
        .attr("x2", x.range()[1])
        .attr("y1", y(value))
        .attr("y2", y(value));
    for (const value of y.domain()) {
      across(value, "grid");
      svg
        .append("text")
        .attr("x", 4.1 * rem)
        .attr("y", y(value))
        .attr("dy", "0.35em")
        .attr("text-anchor", "end")
        .text(measure.format(value));
    }
    for (const tick of x.ticks(Math.max(2, width / ((to - from > 86400000 ? 11 : 7) * rem)))) {
      svg
        .append("line")
        .attr("class", "grid")
        .attr("x1", x(tick))
        .attr("x2", x(tick))
        .attr("y1", y.range()[0])
        .attr("y2", y.range()[1]);
      if (last)
        svg
          .append("text")
          .attr("x", x(tick))
          .attr("y", height + 0.8 * rem)
          .attr("text-anchor", "middle")
          .text(page.tick(tick, to - from));
    }
    if (measure === MEASURES[0]) across(page.run.threshold, "threshold");

    const points = windows.filter((window) => measure.of(window.row) !== null);
    const at = (window) => [x(window.start), y(measure.of(window.row))];
    svg
      .append("path")
      .attr("class", "series")
      .attr("d", d3.line()(points.map(at)));
    svg
      .selectAll(".point")
      .data(points)
      .join("path")
      .attr("class", (window) => `point ${window.alert ? "alert" : window.open ? "open" : ""}`)
      .attr("transform", (window) => `translate(${at(window)})`)
      .attr("d", (window) =>
        (window.alert
          ? d3.symbol(d3.symbolTriangle, 0.33 * rem ** 2)
          : d3.symbol(d3.symbolCircle, (window.open ? 0.2 : 0.07) * rem ** 2))(),
      )
      .on("click", (_, window) => {
        page.change({ step: null, endpoint: window.endpoint, window: window.span, line: null });
        document.getElementById("timeline").scrollIntoView();
      })
      .append("title")
      .text(
        (window) =>
          `${page.span(window)}: ${page.percent(MEASURES[0].of(window.row))}, ${page.count(window.row[0], "request")}, p95 ${page.millis(window.row[2])}`,
      );
  };

  page.sections.push({
    id: "metrics",

    draw(root, run) {
      root.html("");
      root.append("h2").text(page.say("page.metrics", run.shownSide));
      page.marks.legend(root.append("div").attr("class", "legend"), [
        [page.say("page.closedWindow"), "point", d3.symbolCircle],
        [page.say("page.alert"), "point alert", d3.symbolTriangle],
        [page.say(run.mode === "append" ? "page.openNoP95" : "page.openWindow"), "point open", d3.symbolCircle],
        [page.say("page.threshold", run.thresholdText), "threshold", "line"],
      ]);
      const windows = run.windows.filter((window) => window.row && run.charted.includes(window.endpoint));
      const [from, to] = page.extent(windows.map((window) => window.start));
      const grid = root.append("div").attr("class", "charts");
      const measures = MEASURES.filter((measure) => windows.some((window) => measure.of(window.row) !== null));
      const nameWidth = Math.min(20, 1 + 0.7 * (d3.max(run.charted, (name) => name.length) ?? 0));
      grid
        .style("grid-template-columns", `${nameWidth}rem ${"minmax(0, 1fr) ".repeat(measures.length)}`)
        .append("span");
      for (const measure of measures) grid.append("strong").text(page.say(measure.key));
      for (const endpoint of run.charted) {
        grid.append("span").attr("class", "name").text(endpoint);
        for (const measure of measures) {
          const top = Math.max(measure.least(), d3.max(windows, (window) => measure.of(window.row)) ?? 0) || 1;
          const own = windows.filter((window) => window.endpoint === endpoint);
          chart(grid, own, measure, { from, to, top, last: endpoint === run.charted.at(-1) });
        }
      }
      if (measures.length === 1) root.append("p").attr("class", "soft").text(page.say("page.noLatency"));
      if (run.windows.some((window) => !run.charted.includes(window.endpoint))) {
        root.append("p").attr("class", "soft").text(page.say("page.otherEndpoints"));
      }
    },
  });
}
