// The sides' watermarks, as each reported them. Sides that have the same share a staircase.
page.watermarks = (run) =>
  d3
    .groups(
      run.sides.filter((side) => side.watermarks.some(Boolean)),
      // Flink SQL's own is 1 ms after DataStream's.
      (side) => `${side.timing} ${side.watermarks.map((watermark) => Math.round(watermark / 10))}`,
    )
    .map(([, sides], place, all) => ({
      ...sides[0],
      place: run.sides.indexOf(sides[0]),
      titles: sides.map((side) => side.title),
      kind: sides[0].timing ? "event" : "closing",
      other: all.slice(0, place).some(([, earlier]) => earlier[0].timing === sides[0].timing) ? "other" : "",
    }));

page.drawWatermarks = (svg, run, step, { first, x, y }, lineX) => {
  const stairs = d3.line().curve(d3.curveStepAfter);
  const byStep = d3.group(run.lines, (line) => line.step);
  const steps = d3.range(first, step + 1);
  for (const side of page.watermarks(run)) {
    const path = (kind, outline) =>
      svg.append("path").datum(side).attr("class", `${kind} ${side.other}`).attr("d", outline);
    const level = (lag) =>
      stairs(
        steps
          .filter((at) => side.watermarks[at - lag])
          .flatMap((at) => [0, 1].map((share) => [x(at, share), y(side.watermarks[at - lag])])),
      );
    if (side.kind === "closing") {
      path("closing", level(0));
      if (run.mode !== "complete") path("lateness", level(1));
      continue;
    }
    // A record knows the watermark that it met, which is where the record before it left it.
    const points = steps.flatMap((at) =>
      (byStep.get(at) ?? [])
        .map((line, place, all) => [lineX(line), all[place + 1]?.met[side.place] ?? side.watermarks[at]])
        .concat([[x(at, 1), side.watermarks[at]]])
        .filter(([, watermark]) => watermark)
        .map(([left, watermark]) => [left, y(watermark)]),
    );
    // Among thousands of records the stairs are smaller than the dots that draw them.
    path(
      "event",
      points.length > 300
        ? d3.line()(points.filter((_, at) => at % 25 === 0 || at === points.length - 1))
        : stairs(points),
    );
  }
};

// The watermark that each input or partition would have by itself: a thin staircase, faint while it is idle.
page.drawPartitions = (svg, run, step, { first, x, y }, lineX) => {
  const rem = page.rem();
  const stairs = d3.line().curve(d3.curveStepAfter);
  const lines = d3.group(
    run.lines,
    (line) => line.track,
    (line) => line.step,
  );
  for (const [place, { name, delay, watermarks, idle }] of run.partitions.entries()) {
    const group = svg.append("g").attr("class", "partition").style("color", d3.schemeDark2[place]);
    for (const at of d3.range(first, step + 1).filter((each) => watermarks[each] !== null)) {
      let reached = watermarks[at - 1] ?? null;
      const points = reached === null ? [] : [[x(at), y(reached)]];
      for (const line of lines.get(name)?.get(at) ?? []) {
        if (line.time !== null && (reached === null || line.time - delay > reached)) {
          reached = line.time - delay;
          points.push([lineX(line), y(reached)]);
        }
      }
      group
        .append("path")
        .classed("quiet", idle[at - 1] && idle[at])
        .attr("d", stairs([...points, [x(at, 1), y(watermarks[at])]]));
    }
  }

  // Names that would lie on each other are stacked.
  let floor = y.range()[0] + rem;
  const named = run.partitions.map((each, place) => ({ ...each, place, level: each.watermarks[step] }));
  for (const { name, place, level } of d3.sort(named, (each) => each.level ?? Number.NEGATIVE_INFINITY)) {
    floor = Math.min(floor - rem, (level === null ? y.range()[0] : y(level)) - 0.3 * rem);
    svg
      .append("text")
      .attr("class", "partition")
      .style("color", d3.schemeDark2[place])
      .attr("x", x(step, 1) - 0.2 * rem)
      .attr("y", floor)
      .text(level === null ? `${name} · ${page.say("page.noRecord")}` : name);
  }
};

page.listPartitions = (panel, run, step) => {
  if (!run.partitions.length) return;
  const rows = run.partitions.map(({ name, watermarks, idle }) => [
    name,
    watermarks[step] === null ? page.say("page.noRecord") : page.time(watermarks[step]),
    idle[step] ? page.say("page.partitionIdle") : "",
  ]);
  page
    .table(
      panel,
      [page.say(run.inputs > 1 ? "column.input" : "column.partition"), page.say("column.watermark"), ""],
      rows,
    )
    .classed("partitions", true);
};
