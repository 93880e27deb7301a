// The records of the timeline: how they come in the page's data, and how they are drawn and chosen.
page.decode = (run) => {
  const { day, records, partitions, windows, sampled } = run.timeline;
  const firstOfStep = [0, ...d3.cumsum(run.steps, (step) => step.records)];
  const inputs = new Set(partitions.map((each) => each.input)).size;
  const track = (input, partition) => [inputs > 1 && input, partition].filter(Boolean).join("@");
  const split = partitions.some((each) => each.partition);
  const lines = records.map(([position, step, time, origin, input, partition, text, met, behind, place]) => {
    const cause = run.causes[place];
    const blamed = cause?.side && (cause.kind === "late" ? "disputed" : "blamed");
    return {
      id: `${position}`,
      step,
      time,
      origin,
      input,
      text,
      met,
      behind,
      cause,
      order: position - firstOfStep[step],
      track: track(input, split && partition),
      kind: blamed || (behind.some(Boolean) ? "behind" : "onTime"),
    };
  });
  return {
    ...run,
    day,
    lines,
    inputs,
    partitions: partitions.map((each) => ({ ...each, name: page.clip(track(each.input, each.partition)) })),
    written: windows.map((side) =>
      side.map(([step, start, end]) => ({ step: step < 0 ? run.steps.length : step, start, end })),
    ),
    notes: sampled ? [["page.sampledRecords", lines.length]] : [],
  };
};

page.drawRecords = (svg, canvas, placed) => {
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
    .attr("class", (each) => `record ${each.kind}`)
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

page.labelOffScale = (svg, placed, { y }) => {
  const [from, to] = y.domain();
  for (const [sign, offset, isOff] of [
    ["↑", 1.2, (time) => time > to],
    ["↓", -0.6, (time) => time < from],
  ]) {
    const off = placed.find((each) => each.line.time !== null && isOff(each.line.time));
    if (off)
      svg
        .append("text")
        .attr("class", "flag")
        .attr("x", off.x)
        .attr("y", off.y + offset * page.rem())
        .text(`${sign} ${page.time(off.line.time)}`);
  }
};

page.recordAt = ([x, y], placed) => {
  const nearest = (items, reach) =>
    d3
      .quadtree(
        items,
        (each) => each.x,
        (each) => each.y,
      )
      .find(x, y, reach);
  const marked = placed.filter((each) => each.kind !== "onTime");
  return (nearest(marked, 0.5 * page.rem()) ?? nearest(placed, (placed.length < 200 ? 0.6 : 0.2) * page.rem()))?.line;
};
