Object.assign(page.view, { endpoint: null, window: null });

// Outside append mode a pause emits nothing, so the page opens on the last batch.
page.opening = (run) => run.steps.findLastIndex((step) => run.mode === "append" || step.batch !== null);

// Lines, windows and endpoints come as arrays, with their texts as places in one list.
page.decode = (run) => {
  const text = (place) => run.texts[place];
  const withRepeats = (items, decode) => {
    let last;
    return items.map((item) => {
      last = item === 0 ? last : decode(item);
      return last;
    });
  };
  const firstOfStep = [0, ...d3.cumsum(run.steps, (step) => step.records)];
  // The model keeps both clocks in a run on the native one, even if only one engine ran.
  const timings = d3
    .range(run.engines.length)
    .filter((timing) => run.engines.length === 1 || run.sides.some((side) => side.timing === timing));
  const lines = run.lines.map(
    ([position, step, time, file, number, endpoint, status, partition, behind, eventWatermark, ...fates]) => ({
      id: `${position}`,
      step,
      order: position - firstOfStep[step],
      time,
      status,
      behind,
      met: run.sides.map(() => eventWatermark),
      track: text(partition),
      origin: `${text(file)}:${number}`,
      endpoint: text(endpoint),
      partition: text(partition),
      fates: d3.permute(fates, timings).map(([refused, ...sentences]) => ({ refused, sentences: sentences.map(text) })),
    }),
  );
  const kindOf = ({ fates, behind }) => {
    if (fates.length > 1 && fates[0].refused !== fates[1].refused) return "disputed";
    if (fates[0].refused === run.settings.windowsPerRecord) return "dropped";
    return behind || fates[0].refused ? "behind" : "onTime";
  };
  for (const line of lines) line.kind = kindOf(line);

  // The drain, and a stage that never ends, have the step -1.
  const ever = (step) => (step < 0 ? Number.POSITIVE_INFINITY : step);
  const windows = run.windows.map(([start, length, endpoint, differs, sides, lives, causes]) => ({
    start,
    end: start + length,
    span: `${start}-${start + length}`,
    endpoint: text(endpoint),
    differs,
    causes: causes.map(String),
    rows: withRepeats(sides, (rows) =>
      rows.map(([step, requests, errors, p95, alert]) => ({ step: ever(step), requests, errors, p95, alert })),
    ),
    lives: withRepeats(lives, ([stages = [], sentences = []]) => ({
      sentences: sentences.map(text),
      stages: stages.map(([from, until, requests, errors, itsStart = start, end = start + length]) => ({
        from,
        until: ever(until),
        requests,
        errors,
        start: itsStart,
        end,
      })),
    })),
  }));
  const notes = [
    (run.keptStride > 1 || run.refusedStride > 1) && ["page.sampledLines", run.keptStride, run.refusedStride],
    windows.length < run.windowCount && ["page.sampledWindows", windows.length, run.windowCount],
    run.endpoints.length < run.endpointCount && ["page.someEndpoints", run.endpoints.length],
    run.partitions.length > 0 &&
      run.partitions.length < run.partitionCount && ["page.somePartitions", run.partitions.length, run.partitionCount],
  ].filter(Boolean);
  return {
    ...run,
    ...run.settings,
    shown: run.sides.findIndex((side) => side.title === run.shownSide),
    timings,
    lines,
    windows,
    notes,
    partitions: run.partitions.map((each) => ({ ...each, delay: run.settings.delayMillis })),
    endpoints: new Map(run.endpoints.map(([name, count]) => [text(name), count])),
    charted: run.charted.map(text),
    lists: run.lists.map((list) => ({
      ...list,
      windows: list.windows.map(([start, end, endpoint]) => ({ window: `${start}-${end}`, endpoint: text(endpoint) })),
    })),
  };
};
