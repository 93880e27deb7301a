// The rows that each side wrote, changed and took back: their counts in a lane under the plot, and their windows in it.
{
  const SIGNS = ["+", "~", "−"];

  page.countsText = (counts) =>
    counts.flatMap((count, kind) => (count ? SIGNS[kind] + page.number(count) : [])).join(" ");

  // The drain is shown with the last step.
  const isShown = (run, step, at, { first, drains }) =>
    at >= first && (at <= step || (drains && step === run.steps.length - 1));

  page.drawLanes = (svg, run, step, scale) => {
    const { x, lanes, laneY } = scale;
    const rem = page.rem();
    const room = Math.floor(x(scale.first) / (0.5 * rem)) - 1;
    for (const [place, lane] of lanes.entries()) {
      const group = svg
        .append("g")
        .datum(lane)
        .attr("class", "lane")
        .attr("transform", `translate(0,${laneY(place)})`);
      group.append("line").attr("class", "grid").attr("x2", x(run.steps.length, 1)).attr("y1", -rem).attr("y2", -rem);
      group
        .append("text")
        .attr("class", "name")
        .text(lane.title.length > room ? `${lane.title.slice(0, 2)}…${lane.title.slice(3 - room)}` : lane.title);
      const most = d3.max(lane.changes, (counts) => d3.sum(counts));
      for (const [at, counts] of lane.changes.entries()) {
        const text = page.countsText(counts);
        if (!text || !isShown(run, step, at, scale)) continue;
        const cell = group
          .append("g")
          .datum(at)
          .attr("class", at === run.steps.length ? "count drained" : "count");
        const width = x(at, 1) - x(at);
        cell.append("title").text(text);
        if (width > 0.5 * rem * text.length)
          cell.append("text").attr("x", x(at, 0.5)).attr("text-anchor", "middle").text(text);
        else {
          const height = Math.max(2, (0.9 * rem * d3.sum(counts)) / most);
          cell
            .append("rect")
            .attr("x", x(at, 0.15))
            .attr("width", 0.7 * width)
            .attr("y", -height)
            .attr("height", height);
        }
      }
    }
  };

  // Each lane has its own share of a step's column.
  page.drawWritten = (svg, run, step, scale) => {
    const { x, y, lanes } = scale;
    for (const [place, lane] of lanes.entries()) {
      svg
        .append("g")
        .selectAll("rect")
        .data(run.written[lane.place].filter((window) => isShown(run, step, window.step, scale)))
        .join("rect")
        .attr("class", (window) => (window.step === run.steps.length ? "window open" : "window"))
        .attr("x", (window) => x(window.step, (place + 0.1) / lanes.length))
        .attr("width", (window) => (0.8 * (x(window.step, 1) - x(window.step))) / lanes.length)
        .attr("y", (window) => y(window.end) - (window.end === window.start ? 3 : 0))
        .attr("height", (window) => Math.max(3, y(window.start) - y(window.end)));
    }
  };
}
