// On the native clock, each partition's own watermark: a thin staircase, faint while the partition is idle.
page.drawPartitions = (svg, run, step, { first, x, y }, lineX) => {
  const rem = page.rem();
  const stairs = d3.line().curve(d3.curveStepAfter);
  const lines = d3.group(
    run.lines,
    (line) => line.partition,
    (line) => line.step,
  );
  for (const [place, { name, watermarks, idle }] of run.partitions.entries()) {
    const group = svg.append("g").attr("class", "partition").style("color", d3.schemeDark2[place]);
    for (const at of d3.range(first, step + 1).filter((each) => watermarks[each] !== null)) {
      let reached = watermarks[at - 1] ?? null;
      const points = reached === null ? [] : [[x(at), y(reached)]];
      for (const line of lines.get(name)?.get(at) ?? []) {
        if (reached === null || line.time - run.delayMillis > reached) {
          reached = line.time - run.delayMillis;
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
  page.table(panel, [page.say("column.partition"), page.say("column.watermark"), ""], rows).classed("partitions", true);
};
