// A window as it stood at the end of a step, on the side with a given place.
page.windows = {
  isChosen: (item) => page.view.endpoint === null || item.endpoint === page.view.endpoint,

  // A session goes by each span that it has had.
  isPicked: (window) =>
    window.span === page.view.window ||
    window.lives.some(({ stages }) => stages.some(({ start, end }) => `${start}-${end}` === page.view.window)),

  meetsPicked({ start, end }) {
    const [from, to] = page.view.window.split("-").map(Number);
    return start < to && from < end;
  },

  // The window's span at the end of a step. If it was then several sessions, that of the first to pass the test.
  spanAt: (window, step, test) =>
    page.windows.standing(window, page.windows.sideOf(window), step)?.find(test) ?? window,

  // Whether the sides had come apart on it by then. A window that the model cannot follow is known only at the end.
  differs(window, step) {
    if (!window.differs || step === page.run.steps.length - 1) return window.differs;
    const counts = page.run.sides
      .map((_, side) => page.windows.standing(window, side, step))
      .filter(Boolean)
      .map((rows) => rows.map((row) => [row.start, row.end, row.requests, row.errors]).join());
    return new Set(counts).size > 1;
  },

  // The shown side or, for a window that it lacks, the first that has it.
  sideOf: (window) =>
    window.rows[page.run.shown].length
      ? page.run.shown
      : Math.max(
          0,
          window.rows.findIndex((rows) => rows.length),
        ),

  written: (window, side, step) => window.rows[side].findLast((row) => row.step <= step),

  // Infinite for one that is still open.
  closingStep(window, side) {
    const { mode, sides } = page.run;
    if (mode === "append") return window.rows[side][0]?.step ?? Number.POSITIVE_INFINITY;
    const step = mode === "update" ? sides[side].watermarks.findIndex((watermark) => watermark >= window.end) : -1;
    return step < 0 ? Number.POSITIVE_INFINITY : step;
  },

  isAlert: (window, step) => window.rows.some((_, side) => page.windows.written(window, side, step)?.alert),

  // What the side had written or, failing that, held. A session may be several, and what the model cannot tell is null.
  standing(window, side, step) {
    const { mode, sides, steps } = page.run;
    const { start, end } = window;
    const row = page.windows.written(window, side, step);
    if (row) return [{ ...row, start, end, open: page.windows.closingStep(window, side) > step }];
    if (mode !== "append") return [];
    if (step === steps.length - 1)
      return window.rows[side].map((drained) => ({ ...drained, start, end, p95: null, alert: 0, open: true }));
    if (!sides[side].modelled) return null;
    const stages = window.lives[sides[side].timing].stages.filter((stage) => stage.from <= step && step < stage.until);
    return d3.sort(stages, (stage) => stage.start).map((stage) => ({ ...stage, p95: null, alert: 0, open: true }));
  },
};
