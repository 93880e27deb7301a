// What the model adds to the timeline: each window from its first line to its closing, and a search for an endpoint.
{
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

  Object.assign(page.timeline, {
    legend,
    nothingChosen: { line: null, window: null },
    windows: (run) => run.windows,
    shows: page.windows.isChosen,
    addTools: page.finder.add,

    drawWindows(svg, run, step, scale) {
      const all = page.bands(run, step, scale);
      page.drawBands(svg, all);
      return ([x, y]) => {
        const inside = all.filter((band) => x >= band.left && x <= band.right && y >= band.top && y <= band.bottom);
        return { window: d3.least(inside, (each) => y - each.top)?.span ?? null };
      };
    },
  });
  page.timeline.add();
}
