// The frame of the timeline: where a step and an event time fall, and the axes that say so.
{
  const ZOOMED_STEPS = 3;
  const IDLE_WIDTH = 0.5;

  page.scales = (run, step, width, height) => {
    const rem = page.rem();
    const first = page.view.zoom ? Math.max(0, step - ZOOMED_STEPS + 1) : 0;
    const last = page.view.zoom ? step : run.steps.length - 1;
    const edges = [0, ...d3.cumsum(run.steps, (each) => (each.batch === null ? IDLE_WIDTH : 1))];
    const lines = run.lines.filter((line) => line.step >= first && line.step <= last);
    let [from, to] = page.extent((lines.length ? lines : run.lines).map((line) => line.time));
    const longest = d3.max(run.windows, (window) => window.end - window.start) ?? 0;
    const near = (time) => time > from - longest - (to - from) && time < to + longest;
    const bounds =
      lines.length < 100 && !page.view.zoom
        ? [...run.windows.flatMap((window) => [window.start, window.end]), ...run.sides[0].watermarks]
        : [];
    [from, to] = d3.extent([from, to, ...bounds.filter(near)]);
    const margin = Math.max(1000, (to - from) / 25);
    const left = (to - from > 86400000 ? 7.6 : to - from > 900000 ? 4.6 : 6) * rem;
    const along = d3
      .scaleLinear([edges[first], edges[last + 1]], [left, Math.max(left + rem, width - 0.5 * rem)])
      .clamp(true);
    return {
      first,
      last,
      x: (at, share = 0) => along(edges[at] + share * (edges[at + 1] - edges[at])),
      y: d3.scaleUtc([from - margin, to + margin], [height - 2.7 * rem, 0.5 * rem]).clamp(true),
    };
  };

  page.drawAxes = (svg, run, step, { first, last, x, y }) => {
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
          .attr("height", bottom - top);
      }
      if (every === 1)
        svg.append("line").attr("class", "grid").attr("x1", x(at)).attr("x2", x(at)).attr("y1", top).attr("y2", bottom);
      if (every === 1 || (batch !== null && batch % every === 0))
        text(batch ?? "‖", x(at, 0.5), bottom + 1.1 * rem).classed("current", at === step);
    }
    const spread = y.domain()[1] - y.domain()[0];
    for (const tick of y.ticks((bottom - top) / (2.8 * rem))) {
      svg
        .append("line")
        .attr("class", "grid")
        .attr("x1", left)
        .attr("x2", right)
        .attr("y1", y(tick))
        .attr("y2", y(tick));
      text(page.tick(tick, spread), left - 0.4 * rem, y(tick) + 0.3 * rem, "end");
    }
    text(page.say("page.arrivalAxis"), (left + right) / 2, bottom + 2.4 * rem);
    text(page.say("page.timeAxis"), -(top + bottom) / 2, 0.9 * rem).attr("transform", "rotate(-90)");
  };
}
