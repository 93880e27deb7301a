Object.assign(page.view, { endpoint: null, zoom: false, line: null, window: null });

// Lines and windows come as arrays, with their texts as places in one list.
page.decode = (run) => {
  const text = (place) => run.texts[place];
  const shown = run.sides.findIndex((side) => side.title === run.shownSide);
  const lines = run.lines.map(
    ([step, order, time, file, number, endpoint, status, partition, behind, eventWatermark, ...fates]) => ({
      id: `${step}/${order}`,
      step,
      order,
      time,
      status,
      behind,
      eventWatermark,
      origin: `${text(file)}:${number}`,
      endpoint: text(endpoint),
      partition: text(partition),
      fates: fates.map(([refused, ...sentences]) => ({ refused, sentences: sentences.map(text) })),
    }),
  );
  const windows = run.windows.map((window) => ({
    ...window,
    endpoint: text(window.endpoint),
    span: `${window.start}/${window.end}`,
    row: window.rows[shown],
    lives: window.lives.map((life) => life && { opened: life[0], closed: life[1], sentences: life.slice(2).map(text) }),
  }));
  const notes = [
    (run.keptStride > 1 || run.refusedStride > 1) && ["page.sampledLines", run.keptStride, run.refusedStride],
    windows.length < run.windowCount && ["page.sampledWindows", windows.length, run.windowCount],
    run.partitions.length > 0 &&
      run.partitions.length < run.partitionCount && ["page.somePartitions", run.partitions.length, run.partitionCount],
  ].filter(Boolean);
  return { ...run, lines, windows, notes, charted: run.charted.map(text) };
};
