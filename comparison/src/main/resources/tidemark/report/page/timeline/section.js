// One timeline for every job: records by arrival and event time, the watermarks, and the rows that each side wrote.
// A job's script adds it to the page. One that has a model replaces some of these functions first.
page.timeline = {
  nothingChosen: { line: null },
  windows: (run) => run.written.flat(),
  shows: () => true,
  addTools() {},
  drawPanel: page.panel.draw,

  // It may give a function that tells what a click on some point chooses.
  drawWindows: page.drawWritten,

  // Sides that wrote as much at each step share a lane.
  lanes: (run) =>
    d3
      .groups(run.sides, (side) => JSON.stringify(side.changes))
      .map(([, sides], _, all) => ({
        title:
          all.length === 1
            ? page.say("column.rows")
            : sides
                .map((side) => side.title)
                .join(", ")
                .replaceAll(", Flink", ","),
        titles: sides.map((side) => side.title),
        place: run.sides.indexOf(sides[0]),
        changes: sides[0].changes,
      })),

  legend(run) {
    const kinds = new Set(run.lines.map((line) => line.kind));
    const watermarks = page.watermarks(run);
    const windows = page.timeline.windows(run);
    return [
      ...Object.entries(page.marks.shapes)
        .filter(([kind]) => kinds.has(kind))
        .map(([kind, shape]) => [page.say(`page.record.${kind}`), kind, shape]),
      ...watermarks.map(({ titles, kind, other }) => [
        watermarks.length === 1 ? page.say("column.watermark") : page.say("page.watermarkOf", titles.join(", ")),
        `${kind} ${other}`,
        "line",
      ]),
      run.mode !== "complete" &&
        watermarks.some(({ kind }) => kind === "closing") && [page.say("page.forLateRecords"), "lateness", "line"],
      run.partitions.length > 0 && [page.say("page.ownWatermark"), "ofPartition", "line"],
      windows.some((window) => window.step < run.steps.length) && [page.say("page.windowWritten"), "window", "box"],
      windows.some((window) => window.step === run.steps.length) && [
        page.say("page.windowDrained"),
        "window open",
        "box",
      ],
    ].filter(Boolean);
  },

  add: () =>
    page.sections.push({
      id: "timeline",
      leads: true,

      build(root) {
        const toolbar = page.addToolbar(root, page.say("page.nav.timeline"));
        page.timeline.addTools(toolbar);
        const zoom = toolbar.append("label");
        zoom
          .append("input")
          .attr("type", "checkbox")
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
        page.marks.legend(root.select(".legend"), page.timeline.legend(run));
        root.select(".legend").append("span").text(page.say("page.laneSigns"));
      },

      move(root, run, step) {
        root.select("[type=checkbox]").property("checked", page.view.zoom !== null);
        page.timeline.drawPanel(root.select(".panel"), run, step);
        const { width, height } = root.select(".plot").node().getBoundingClientRect();
        const canvas = root
          .select("canvas")
          .attr("width", width * devicePixelRatio)
          .attr("height", height * devicePixelRatio)
          .node();
        const svg = root.select(".plot svg").html("");
        if (!run.lines.length || step < 0) return;

        const scale = page.scales(run, step, width, height);
        const lineX = (line) => scale.x(line.step, (line.order + 0.5) / run.steps[line.step].records);
        const placed = run.lines
          .filter((line) => line.step >= scale.first && line.step <= step && page.timeline.shows(line))
          .map((line) => ({
            line,
            kind: line.kind,
            x: lineX(line),
            y: line.time === null ? d3.mean(scale.y.range()) : scale.y(line.time),
          }));
        page.drawAxes(svg.datum(scale), run, step, scale);
        const windowAt = page.timeline.drawWindows(svg, run, step, scale);
        page.drawLanes(svg, run, step, scale);
        page.drawRecords(svg, canvas, placed);
        page.drawPartitions(svg, run, step, scale, lineX);
        page.drawWatermarks(svg, run, step, scale, lineX);
        page.labelOffScale(svg, placed, scale);
        svg.on("click", (event) => {
          const line = page.recordAt(d3.pointer(event), placed);
          page.change({
            ...page.timeline.nothingChosen,
            ...(line ? { line: line.id } : windowAt?.(d3.pointer(event))),
          });
        });
      },
    }),
};
