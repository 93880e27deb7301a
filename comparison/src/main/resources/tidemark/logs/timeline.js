// Arrival against event time: a column for each step, the lines in it, the watermarks, and the windows' lives.
{
  const chosen = (item) => page.view.endpoint === null || item.endpoint === page.view.endpoint;

  const lineX = (run, x, line) => x(line.step, (line.order + 0.5) / run.steps[line.step].records);

  // The endpoints' windows of one span make one band, from the step that opened it to the one that closed it.
  const bands = (run, step, { first, x, y }) => {
    const lived = run.windows.filter((window) => chosen(window) && window.lives[0]?.opened <= step);
    return d3
      .groups(lived, (window) => window.span)
      .map(([span, windows]) => {
        const { closed } = windows[0].lives[0];
        const open = closed < 0 || closed > step;
        const end = open ? step : d3.max(windows, (window) => window.lives[0].closed);
        const alert = (!open || step === run.steps.length - 1) && windows.some((window) => window.alert);
        const left = x(d3.min(windows, (window) => window.lives[0].opened));
        return {
          span,
          open,
          alert,
          end,
          left,
          right: x(Math.min(step, end), 1),
          top: y(windows[0].end),
          bottom: y(windows[0].start),
        };
      })
      .filter((band) => band.end >= first && band.bottom > band.top);
  };

  const drawBands = (svg, all) => {
    svg
      .selectAll(".window")
      .data(
        d3.sort(
          all,
          (band) => band.span === page.view.window,
          (band) => band.alert,
        ),
      )
      .join("rect")
      .attr(
        "class",
        (band) =>
          `window ${band.alert ? "alert" : band.open ? "open" : ""} ${band.span === page.view.window ? "chosen" : ""}`,
      )
      .attr("x", (band) => band.left)
      .attr("width", (band) => band.right - band.left)
      .attr("y", (band) => band.top)
      .attr("height", (band) => band.bottom - band.top);
    const highest = d3.least(
      all.filter((band) => band.alert),
      (band) => band.top,
    );
    if (highest) {
      const room = highest.left > 11 * page.rem();
      svg
        .append("text")
        .attr("class", "flag")
        .attr("x", highest.left + (room ? -6 : 6))
        .attr("y", highest.top + 0.8 * page.rem())
        .attr("text-anchor", room ? "end" : "start")
        .text(`▲ ${page.say("page.alert")}`);
    }
  };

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
      const points = run.lines
        .filter((line) => line.step >= first && line.step <= step && line.eventWatermark)
        .map((line) => [Math.round(lineX(run, x, line)), Math.round(y(line.eventWatermark))]);
      if (own.watermarks[step]) points.push([x(step, 1), y(own.watermarks[step])]);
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
    pen.fillStyle = "#3d4a57";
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
    return [
      [page.say("page.onTime"), "onTime", shapes.onTime],
      [page.say("page.behind", run.delay), "behind", shapes.behind],
      [page.say(run.clock === "textbook" ? "page.droppedBySpark" : "page.dropped"), "dropped", shapes.dropped],
      run.clock === "native" && [page.say("page.disputed"), "disputed", shapes.disputed],
      [page.say(shared ? "page.openWindow" : "page.openOnSpark"), "window open", "box"],
      [page.say("page.closedWindow"), "window", "box"],
      [page.say(run.mode === "complete" ? "page.closingUnused" : "page.closing"), "closing", "line"],
      run.mode !== "complete" && [page.say(shared ? "page.latenessShared" : "page.lateness"), "lateness", "line"],
      run.clock === "native" && [page.say("page.eventWatermark"), "event", "line"],
      run.partitions.length > 0 && [page.say("page.partitionWatermark"), "ofPartition", "line"],
    ].filter(Boolean);
  };

  page.sections.push({
    id: "timeline",

    build(root) {
      const toolbar = page.addToolbar(root, page.say("page.nav.timeline"));
      toolbar
        .append("select")
        .attr("aria-label", page.say("column.endpoint"))
        .on("change", (event) => page.change({ endpoint: event.target.value || null, line: null, window: null }));
      const zoom = toolbar.append("label");
      zoom
        .append("input")
        .attr("type", "checkbox")
        .on("change", (event) => page.change({ zoom: event.target.checked }));
      zoom.append("span").text(` ${page.say("page.zoom")}`);
      page.marks.legend(root.append("div").attr("class", "legend"), legend(page.run));
      const stage = root.append("div").attr("class", "stage");
      const plot = stage.append("div").attr("class", "plot");
      plot.append("canvas");
      plot.append("svg").attr("role", "img").attr("aria-label", page.say("page.plot"));
      stage.append("aside").attr("class", "panel").attr("aria-live", "polite");
    },

    draw(root, run) {
      const endpoints = [...new Set([...run.charted, ...d3.sort(run.windows.map((window) => window.endpoint))])];
      root
        .select("select")
        .selectAll("option")
        .data(["", ...endpoints], (name) => name)
        .join("option")
        .attr("value", (name) => name)
        .text((name) => name || page.say("page.allEndpoints"));
    },

    move(root, run, step) {
      root.select("select").property("value", page.view.endpoint ?? "");
      page.drawPanel(root.select(".panel"), run, step, chosen);
      const { width, height } = root.select(".plot").node().getBoundingClientRect();
      const canvas = root
        .select("canvas")
        .attr("width", width * devicePixelRatio)
        .attr("height", height * devicePixelRatio)
        .node();
      const svg = root.select(".plot svg").html("");
      if (!run.lines.length) return;
      const scale = page.scales(run, step, width, height);
      const placed = run.lines
        .filter((line) => line.step >= scale.first && line.step <= step && chosen(line))
        .map((line) => ({ line, kind: page.marks.kindOf(line), x: lineX(run, scale.x, line), y: scale.y(line.time) }));
      const all = bands(run, step, scale);
      page.drawAxes(svg, run, step, scale);
      drawBands(svg, all);
      drawLines(svg, canvas, placed);
      page.drawPartitions(svg, run, step, scale, (line) => lineX(run, scale.x, line));
      drawWatermarks(svg, run, step, scale);
      labelOffScale(svg, placed, scale);
      svg.on("click", (event) => choose(d3.pointer(event), placed, all));
    },
  });
}
