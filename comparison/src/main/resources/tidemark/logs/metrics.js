// Error rate and p95 over time: a row of two small charts for each endpoint, all on the same scales.
{
  const MEASURES = [
    {
      key: "column.errorRate",
      of: (row) => row.errors / row.requests,
      format: (value) => page.percent(value, 0),
      least: () => 1.5 * page.run.threshold,
    },
    { key: "page.p95", of: (row) => row.p95, format: page.millis, least: () => 1 },
  ];

  // A line joins two windows only if none could lie between them.
  const follows = (window, before) => before && window.start - before.start === page.run.slide;

  const chart = (parent, windows, measure, { from, to, top, last, rows }) => {
    const rem = page.rem();
    const height = Math.min(11 * rem, Math.max(4.2 * rem, (innerHeight - 10.5 * rem) / rows));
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
      .attr(
        "d",
        d3.line().defined(Boolean)(
          points.flatMap((window, place) => [...(follows(window, points[place - 1]) ? [] : [null]), at(window)]),
        ),
      );
    svg
      .selectAll(".point")
      .data(points)
      .join("path")
      .attr("class", (window) => `point ${window.row.alert ? "alert" : window.row.open ? "open" : ""}`)
      .attr("transform", (window) => `translate(${at(window)})`)
      .attr("d", (window) =>
        (window.row.alert
          ? d3.symbol(d3.symbolTriangle, 0.33 * rem ** 2)
          : d3.symbol(d3.symbolCircle, (window.row.open ? 0.2 : 0.07) * rem ** 2))(),
      )
      .on("click", (_, window) => page.finder.reveal({ endpoint: window.endpoint, window: window.span }))
      .append("title")
      .text(
        (window) =>
          `${page.span(window)}: ${page.percent(MEASURES[0].of(window.row))}, ${page.count(window.row.requests, "request")}, p95 ${page.millis(window.row.p95)}`,
      );
  };

  const drawCharts = (root, run) => {
    const names = [...new Set([page.view.endpoint, ...run.charted].filter((name) => run.endpoints.has(name)))];
    const windows = run.windows
      .filter((window) => names.includes(window.endpoint) && window.rows[run.shown].length)
      .map((window) => ({ ...window, row: page.windows.standing(window, run.shown, run.steps.length - 1)[0] }));
    const [from, to] = page.extent(windows.map((window) => window.start));
    const measures = MEASURES.filter((measure) => windows.some((window) => measure.of(window.row) !== null));
    const nameWidth = Math.min(20, 1 + 0.7 * (d3.max(names, (name) => name.length) ?? 0));
    const grid = root
      .html("")
      .append("div")
      .attr("class", "charts")
      .style("--name", `${nameWidth}rem`)
      .style("--measures", measures.length);
    const narrow = matchMedia("(max-width: 800px)").matches;
    for (const title of narrow ? [] : ["", ...measures.map((measure) => page.say(measure.key))])
      grid.append("strong").text(title);
    for (const endpoint of names) {
      grid.append("span").attr("class", "name").text(page.clip(endpoint));
      for (const measure of measures) {
        const top = Math.max(measure.least(), d3.max(windows, (window) => measure.of(window.row)) ?? 0) || 1;
        const own = windows.filter((window) => window.endpoint === endpoint);
        chart(grid, own, measure, { from, to, top, last: narrow || endpoint === names.at(-1), rows: names.length });
      }
    }
    page.note(root, measures.length === 1 && page.say("page.noLatency"));
    page.note(
      root,
      names.length < run.endpointCount && page.say("page.otherEndpoints", names.length, run.endpointCount),
    );
    page.note(root, page.finder.note(run));
  };

  let chartedFor;

  page.sections.push({
    id: "metrics",

    build(root) {
      const toolbar = root.append("div").attr("class", "toolbar");
      toolbar.append("h2");
      page.finder.add(toolbar);
      page.marks.legend(root.append("div").attr("class", "legend"), [
        [page.say("page.closedWindow"), "point", d3.symbolCircle],
        [page.say("page.alert"), "point alert", d3.symbolTriangle],
        [page.say(page.run.mode === "append" ? "page.openNoP95" : "page.openWindow"), "point open", d3.symbolCircle],
        [page.say("page.threshold", page.run.thresholdText), "threshold", "line"],
      ]);
      root.append("div").attr("class", "drawn");
    },

    draw(root, run) {
      root.select("h2").text(page.say("page.metrics", run.shownSide));
      chartedFor = undefined;
    },

    move(root, run) {
      if (chartedFor !== page.view.endpoint) drawCharts(root.select(".drawn"), run);
      chartedFor = page.view.endpoint;
    },
  });
}
