// The frame of the timeline: where a step and an event time fall, and the axes that say so.
{
  const ZOOMED_STEPS = 3;
  const IDLE_WIDTH = 0.5;
  const LANE = 1.25;

  page.scales = (run, step, width, height) => {
    const rem = page.rem();
    const first = page.view.zoom ? Math.max(0, step - ZOOMED_STEPS + 1) : 0;
    const last = page.view.zoom ? step : run.steps.length - 1;
    const hasDrain = run.sides.some((side) => side.changes.at(-1).some(Boolean));
    const drains = hasDrain && last === run.steps.length - 1;
    const edges = [0, ...d3.cumsum([...run.steps, { batch: null }], (each) => (each.batch === null ? IDLE_WIDTH : 1))];
    const timed = run.lines.filter((line) => line.time !== null);
    const lines = timed.filter((line) => line.step >= first && line.step <= last);
    let [from, to] = page.extent((lines.length ? lines : timed).map((line) => line.time));
    const windows = page.timeline.windows(run);
    const longest = d3.max(windows, (window) => window.end - window.start) ?? 0;
    const near = (time) => time > from - Math.max(longest, 600000) - (to - from) && time < to + longest + 1;
    const bounds =
      lines.length < 100 && !page.view.zoom
        ? [...windows.flatMap((window) => [window.start, window.end]), ...run.sides.flatMap((side) => side.watermarks)]
        : [];
    [from, to] = d3.extent([from, to, ...bounds.filter(near)]);
    const margin = Math.max(1000, (to - from) / 25);
    const lanes = page.timeline.lanes(run);
    const ticks = to - from > 86400000 ? 7.6 : to - from > 900000 ? 4.6 : 6;
    const left = Math.max(ticks * rem, Math.min(width / 4, 0.5 * rem * d3.max(lanes, (lane) => lane.title.length + 1)));
    const along = d3
      .scaleLinear([edges[first], edges[last + (drains ? 2 : 1)]], [left, Math.max(left + rem, width - 0.5 * rem)])
      .clamp(true);
    return {
      first,
      last,
      drains,
      lanes,
      timed: timed.length > 0,
      x: (at, share = 0) => along(edges[at] + share * (edges[at + 1] - edges[at])),
      y: d3.scaleUtc([from - margin, to + margin], [height - (2.7 + LANE * lanes.length) * rem, 0.5 * rem]).clamp(true),
      laneY: (place) => height - (2.7 + LANE * (lanes.length - place - 1) + 0.25) * rem,
      floor: height - 2.7 * rem,
    };
  };

  page.drawAxes = (svg, run, step, { first, last, drains, timed, floor, x, y }) => {
    const rem = page.rem();
    const [bottom, top] = y.range();
    const [left, right] = [x(first), x(last, 1)];
    const text = (words, at, level, anchor = "middle") =>
      svg.append("text").attr("x", at).attr("y", level).attr("text-anchor", anchor).text(words);
    const every = Math.ceil(((last - first + 1) * 2.2 * rem) / (right - left));
    for (const at of d3.range(first, last + 1)) {
      const { batch } = run.steps[at];
      if (at === step || batch === null) {
        svg
          .append("rect")
          .attr("class", at === step ? "now" : "idle")
          .attr("x", x(at))
          .attr("width", x(at, 1) - x(at))
          .attr("y", top)
          .attr("height", floor - top);
      }
      if (every === 1)
        svg.append("line").attr("class", "grid").attr("x1", x(at)).attr("x2", x(at)).attr("y1", top).attr("y2", floor);
      if (every === 1 || (batch !== null && batch % every === 0))
        text(batch ?? "‖", x(at, 0.5), floor + 1.1 * rem).classed("current", at === step);
    }
    if (drains) text("∞", x(last + 1, 0.5), floor + 1.1 * rem);
    const spread = y.domain()[1] - y.domain()[0];
    for (const tick of timed ? y.ticks((bottom - top) / (2.8 * rem)) : []) {
      svg
        .append("line")
        .attr("class", "grid")
        .attr("x1", left)
        .attr("x2", right)
        .attr("y1", y(tick))
        .attr("y2", y(tick));
      text(page.tick(tick, spread), left - 0.4 * rem, y(tick) + 0.3 * rem, "end");
    }
    text(page.say(drains ? "page.arrivalAxisDrain" : "page.arrivalAxis"), (left + right) / 2, floor + 2.4 * rem);
    text(page.say(timed ? "page.timeAxis" : "page.noTimeAxis"), -(top + bottom) / 2, 0.9 * rem).attr(
      "transform",
      "rotate(-90)",
    );
  };
}
