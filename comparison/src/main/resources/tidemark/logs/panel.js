// Beside the timeline: what happened in the step, unless a line or a window is chosen.
{
  const FEW_LINES = 200;

  // Both watermarks, as in the terminal: on the batch clock, late rows are tested against that of the step before.
  const figures = (panel, run, step) => {
    const time = (watermark) => (watermark ? page.time(watermark) : "–");
    const lateIf = ({ watermarks, timing }) =>
      [...new Set([watermarks[step - 1], watermarks[step - 1 + timing]].map(time))].join(" → ");
    const rows = [
      ["column.lateIf", (side) => (run.mode === "complete" ? "–" : lateIf(side))],
      ["column.closesIf", (side) => (run.mode === "complete" ? "–" : time(side.watermarks[step]))],
      ["page.droppedNow", (side) => (side.modelled ? run.refusedInStep[step][side.timing] : "?")],
      ["page.closedNow", (_, place) => run.figures[place].closed[step]],
      ["page.raisedNow", (_, place) => run.figures[place].raised[step]],
    ];
    page.panel.figures(panel, run, rows);
    page.note(panel, run.windowsPerRecord > 1 && page.say("page.sliding", run.windowsPerRecord));
    page.note(panel, page.view.endpoint !== null && `${page.say("page.ofAll")} ${page.finder.note(run)}`);
  };

  const showStep = (panel, run, step) => {
    const { choices } = page.panel;
    const { ofLine, ofSpan } = page.details;
    panel.append("h3").text(page.stepTitle(step));
    if (step < 0) return;
    const { batch, records, files } = run.steps[step];
    page.note(panel, batch === null ? page.say("page.idleMeans") : `${page.count(records, "line")} · ${files}`);
    figures(panel, run, step);
    page.listPartitions(panel, run, step);

    const windows = run.windows.filter(page.windows.isChosen);
    const raisers = (window) =>
      run.sides.filter((_, side) =>
        window.rows[side].some((row, at, rows) => row.step === step && row.alert && !rows[at - 1]?.alert),
      );
    const raised = windows.filter((window) => raisers(window).length);
    choices(panel, "", raised, (window) => {
      const titles = raisers(window).map((side) => side.title);
      const whose = titles.length < run.sides.length ? ` (${titles.join(", ")})` : "";
      return [
        "alert",
        `▲ ${page.say("page.alert")} ${page.clip(window.endpoint)} ${page.span(window)}${whose}`,
        { window: window.span, endpoint: window.endpoint },
      ];
    });
    page.note(
      panel,
      page.view.endpoint === null && raised.length < run.figures[run.shown].raised[step] && page.say("page.onlyDrawn"),
    );
    const closed = run.figures[run.shown].closed[step];
    const closing = windows.filter(
      (window) => window.rows[run.shown].length && page.windows.closingStep(window, run.shown) === step,
    );
    if (closed) panel.append("h4").text(page.say("page.closesNow", page.count(closed, "window"), run.shownSide));
    choices(
      panel,
      "",
      [
        ...d3
          .rollup(
            closing,
            (same) => same[0],
            (window) => window.span,
          )
          .values(),
      ],
      ofSpan,
    );
    page.note(panel, page.view.endpoint === null && closing.length < closed && page.say("page.onlyDrawn"));

    const few = run.lines.length < FEW_LINES;
    const lines = run.lines.filter(
      (line) => line.step === step && page.windows.isChosen(line) && (few || line.kind !== "onTime"),
    );
    choices(panel, page.say(few ? "page.linesNow" : "page.lateLinesNow"), lines, ofLine);
    page.note(panel, lines.length > 0 && run.keptStride + run.refusedStride > 2 && page.say("page.onlyDrawn"));
    page.note(panel, page.say("page.choose"));
  };

  page.timeline.drawPanel = (panel, run, step) => {
    page.finder.move();
    const line = run.lines.find((each) => each.id === page.view.line);
    const windows = run.windows.filter(
      (window) => page.view.window && page.windows.isChosen(window) && page.windows.isPicked(window),
    );
    page.panel.redraw(panel, page.view.line ?? page.view.window ?? step, () => {
      if (line) page.details.showLine(panel, run, line, step);
      else if (windows.length) page.details.showWindows(panel, run, windows, step);
      else showStep(panel, run, step);
    });
  };
}
