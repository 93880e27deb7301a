// Arrival against event time: a column for each step, the lines in it, and the watermarks.
{
  const lineX = (run, x, line) => x(line.step, (line.order + 0.5) / run.steps[line.step].records);

  // The staircases of the batch clock are the watermarks that an engine reported.
  const drawWatermarks = (svg, run, step, { first, x, y }) => {
    const stairs = (kind, points) =>
      svg.append("path").attr("class", kind).attr("d", d3.line().curve(d3.curveStepAfter)(points));
    const reported = run.sides.find((side) => side.timing === 0)?.watermarks ?? [];
    for (const [kind, lag] of run.mode === "complete"
      ? [["closing", 0]]
      : [
          ["closing", 0],
          ["lateness", 1],
        ]) {
      const steps = d3.range(first, step + 1).filter((at) => reported[at - lag]);
      stairs(
        kind,
        steps.flatMap((at) => [0, 1].map((share) => [x(at, share), y(reported[at - lag])])),
      );
    }
    const own = run.sides.find((side) => side.timing === 1);
    if (own && step >= 0) {
      // A line knows the watermark that it met, which is where the line before it left it.
      const byStep = d3.group(run.lines, (line) => line.step);
      const points = d3.range(first, step + 1).flatMap((at) =>
        (byStep.get(at) ?? [null])
          .map((line, place, all) => [
            line ? lineX(run, x, line) : x(at, 1),
            all[place + 1]?.eventWatermark ?? own.watermarks[at],
          ])
          .concat([[x(at, 1), own.watermarks[at]]])
          .filter(([, watermark]) => watermark)
          .map(([left, watermark]) => [Math.round(left), Math.round(y(watermark))]),
      );
      // Among thousands of lines the stairs are smaller than the dots that draw them.
      if (points.length > 300)
        svg
          .append("path")
          .attr("class", "event")
          .attr("d", d3.line()(points.filter((_, at) => at % 25 === 0 || at === points.length - 1)));
      else stairs("event", points);
    }
  };

  const drawLines = (svg, canvas, placed) => {
    const few = placed.length < 200 && page.run.lines.length < 200;
    const size = (few ? 0.7 : page.view.zoom ? 0.26 : 0.17) * page.rem() ** 2;
    const dot = page.rem() / 7;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = getComputedStyle(canvas).color;
    for (const { x, y } of few ? [] : placed.filter((each) => each.kind === "onTime"))
      pen.fillRect(x - dot / 2, y - dot / 2, dot, dot);
    const order = Object.keys(page.marks.shapes);
    svg
      .append("g")
      .selectAll("path")
      .data(
        d3.sort(
          placed.filter((each) => few || each.kind !== "onTime"),
          (each) => order.indexOf(each.kind),
        ),
      )
      .join("path")
      .attr("class", (each) => each.kind)
      .attr("d", (each) => page.marks.path(each.kind, each.kind === "behind" ? 0.6 * size : size))
      .attr("transform", (each) => page.marks.place(each.kind, each.x, each.y));
    const marked = placed.find((each) => each.line.id === page.view.line);
    if (marked)
      svg
        .append("circle")
        .attr("class", "ring")
        .attr("cx", marked.x)
        .attr("cy", marked.y)
        .attr("r", 0.8 * page.rem());
  };

  const labelOffScale = (svg, placed, { y }) => {
    const [from, to] = y.domain();
    for (const [sign, offset, isOff] of [
      ["↑", 1.2, (time) => time > to],
      ["↓", -0.6, (time) => time < from],
    ]) {
      const off = placed.find((each) => isOff(each.line.time));
      if (off)
        svg
          .append("text")
          .attr("class", "flag")
          .attr("x", off.x)
          .attr("y", off.y + offset * page.rem())
          .text(`${sign} ${page.time(off.line.time)}`);
    }
  };

  const choose = ([x, y], placed, all) => {
    const nearest = (items, reach) =>
      d3
        .quadtree(
          items,
          (each) => each.x,
          (each) => each.y,
        )
        .find(x, y, reach);
    const hit =
      nearest(
        placed.filter((each) => each.kind !== "onTime"),
        0.5 * page.rem(),
      ) ?? nearest(placed, (placed.length < 200 ? 0.6 : 0.2) * page.rem());
    const inside = all.filter((band) => x >= band.left && x <= band.right && y >= band.top && y <= band.bottom);
    const band = d3.least(inside, (each) => y - each.top);
    page.change({ line: hit?.line.id ?? null, window: hit ? null : (band?.span ?? null) });
  };

  const legend = (run) => {
    const { shapes } = page.marks;
    const shared = run.clock === "shared";
    const ofSpark = run.sides.some((side) => side.timing === 0 && side.watermarks.some((each) => each !== null));
    return [
      [page.say("page.onTime"), "onTime", shapes.onTime],
      [page.say("page.behind", run.delay), "behind", shapes.behind],
      [page.say(run.clock === "textbook" ? "page.droppedBySpark" : "page.dropped"), "dropped", shapes.dropped],
      run.timings.length > 1 && [page.say("page.disputed"), "disputed", shapes.disputed],
      [shared ? page.say("page.openWindow") : page.say("page.openOn", run.shownSide), "window open", "box"],
      [page.say("page.closedWindow") + (shared ? "" : ` (${run.shownSide})`), "window", "box"],
      run.windows.some((window) => page.windows.sideOf(window) !== run.shown) && [
        page.say("page.foreignWindow", run.shownSide),
        "window foreign",
        "box",
      ],
      run.windows.some((window) => page.windows.isAlert(window, run.steps.length)) && [
        page.say(shared ? "page.alert" : "page.alertOnAny"),
        "window alert",
        "box",
      ],
      run.windows.some((window) => window.differs) && [page.say("page.differs"), "differs", "bar"],
      ofSpark && [
        page.say(run.mode === "complete" ? "page.closingUnused" : shared ? "page.closingShared" : "page.closing"),
        "closing",
        "line",
      ],
      ofSpark && run.mode !== "complete" && [page.say("page.lateness"), "lateness", "line"],
      run.sides.some((side) => side.timing === 1) && [page.say("page.eventWatermark"), "event", "line"],
      run.partitions.length > 0 && [page.say("page.partitionWatermark"), "ofPartition", "line"],
    ].filter(Boolean);
  };

  page.sections.push({
    id: "timeline",
    leads: true,

    build(root) {
      const toolbar = page.addToolbar(root, page.say("page.nav.timeline"));
      page.finder.add(toolbar);
      const zoom = toolbar.append("label");
      zoom
        .append("input")
        .attr("type", "checkbox")
        .property("checked", page.view.zoom !== null)
        .on("change", (event) => page.change({ zoom: event.target.checked ? "on" : null }));
      zoom.append("span").text(` ${page.say("page.zoom")}`);
      root.append("div").attr("class", "legend");
      const stage = root.append("div").attr("class", "stage");
      const plot = stage.append("div").attr("class", "plot");
      plot.append("canvas");
      plot.append("svg").attr("role", "img").attr("aria-label", page.say("page.plot"));
      stage.append("aside").attr("class", "panel").attr("aria-live", "polite");
    },

    draw(root, run) {
      page.marks.legend(root.select(".legend"), legend(run));
      page.finder.fill(run);
    },

    move(root, run, step) {
      page.finder.move();
      page.drawPanel(root.select(".panel"), run, step);
      const { width, height } = root.select(".plot").node().getBoundingClientRect();
      const canvas = root
        .select("canvas")
        .attr("width", width * devicePixelRatio)
        .attr("height", height * devicePixelRatio)
        .node();
      const svg = root.select(".plot svg").html("");
      if (!run.lines.length || step < 0) return;
      const scale = page.scales(run, step, width, height);
      const placed = run.lines
        .filter((line) => line.step >= scale.first && line.step <= step && page.windows.isChosen(line))
        .map((line) => ({ line, kind: page.marks.kindOf(line), x: lineX(run, scale.x, line), y: scale.y(line.time) }));
      const all = page.bands(run, step, scale);
      page.drawAxes(svg, run, step, scale);
      page.drawBands(svg, all);
      drawLines(svg, canvas, placed);
      page.drawPartitions(svg, run, step, scale, (line) => lineX(run, scale.x, line));
      drawWatermarks(svg, run, step, scale);
      labelOffScale(svg, placed, scale);
      svg.on("click", (event) => choose(d3.pointer(event), placed, all));
    },
  });
}
