// The timeline's windows. Those of one span make one band, from the step that opened it to the one that closed it.
{
  const MOST_BANDS = 1500;

  // A session that has grown or merged leaves a band for each span that it had.
  const stretches = (window, step) => {
    const side = page.windows.sideOf(window);
    const closing = page.windows.closingStep(window, side);
    const { stages } = window.lives[page.run.sides[side].timing];
    const known = stages.length
      ? stages
      : [
          {
            ...window,
            from: Math.min(window.rows[side][0]?.step ?? 0, page.run.steps.length - 1),
            until: Number.POSITIVE_INFINITY,
          },
        ];
    const alert = page.windows.isAlert(window, step);
    return known
      .filter((stage) => stage.from <= step)
      .map(({ start, end, from, until }) => ({
        window,
        start,
        end,
        from,
        alert,
        last: Math.min(step, until - 1, closing),
        open: step < closing,
      }));
  };

  page.bands = (run, step, { first, x, y }) =>
    d3
      .flatGroup(
        run.windows.filter(page.windows.isChosen).flatMap((window) => stretches(window, step)),
        (each) => `${each.start}-${each.end}`,
      )
      .map(([span, all]) => ({
        span,
        chosen: all.some(
          (each) => page.view.window && page.windows.isPicked(each.window) && page.windows.meetsPicked(each),
        ),
        open: all.some((each) => each.open),
        foreign: all.every((each) => page.windows.sideOf(each.window) !== run.shown),
        alert: all.some((each) => each.alert),
        differs: all.some((each) => page.windows.differs(each.window, step)),
        last: d3.max(all, (each) => each.last),
        left: x(d3.min(all, (each) => each.from)),
        right: x(
          d3.max(all, (each) => each.last),
          1,
        ),
        top: y(all[0].end),
        bottom: y(all[0].start),
      }))
      .filter((band) => band.last >= first && band.bottom > band.top);

  page.drawBands = (svg, all) => {
    const isChosen = (band) => band.chosen;
    const every = Math.ceil(all.length / MOST_BANDS);
    const drawn = all.filter((band, at) => at % every === 0 || band.alert || isChosen(band));
    svg
      .selectAll(".window")
      .data(d3.sort(drawn, isChosen, (band) => band.alert))
      .join("rect")
      .attr("class", (band) => `window ${band.alert ? "alert" : band.foreign ? "foreign" : band.open ? "open" : ""}`)
      .classed("chosen", isChosen)
      .attr("x", (band) => band.left)
      .attr("width", (band) => band.right - band.left)
      .attr("y", (band) => band.top)
      .attr("height", (band) => band.bottom - band.top);
    svg
      .selectAll(".differs")
      .data(drawn.filter((band) => band.differs))
      .join("rect")
      .attr("class", "differs")
      .attr("x", (band) => band.right - 0.3 * page.rem())
      .attr("width", 0.3 * page.rem())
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
}
