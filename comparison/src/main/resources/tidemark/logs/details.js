// The explanation of the line or the window that was chosen, as things stood at the step.
{
  const { heading, choices } = page.panel;
  const MOST_ENDPOINTS = 12;

  const ofLine = (line) => {
    const kind = line.kind;
    const error = line.status >= 500 ? ` ${line.status}` : "";
    return [
      kind,
      `${page.marks.signs[kind]} ${page.time(line.time)} ${page.clip(line.endpoint)}${error}`,
      { line: line.id },
    ];
  };

  const ofSpan = ({ start, end }) => ["span", `▭ ${page.span({ start, end })}`, { window: `${start}-${end}` }];

  const showLine = (panel, run, line, step) => {
    const kind = line.kind;
    heading(panel, `${page.marks.signs[kind]} ${page.say(`page.${kind}`, run.delay)}`);
    panel.append("p").text(page.say("why.arrived", line.origin, page.time(line.time), run.steps[line.step].name));
    const facts = [
      line.endpoint,
      page.say("page.status", `${line.status}`),
      line.partition && page.say("page.partition", line.partition),
    ];
    page.note(panel, facts.filter(Boolean).join(" · "));
    for (const fate of line.fates) {
      for (const [at, sentence] of fate.sentences.entries()) {
        panel
          .append("p")
          .attr("class", `reason ${fate.refused && at === 0 ? "refused" : ""}`)
          .text(sentence);
      }
    }
    choices(
      panel,
      "",
      run.windows
        .filter((window) => holds(window, line))
        .map((window) => page.windows.spanAt(window, step, (span) => holds({ ...window, ...span }, line))),
      ofSpan,
    );
  };

  const holds = (window, line) =>
    window.endpoint === line.endpoint && window.start <= line.time && line.time < window.end;

  // A line is late for the earliest of its windows first.
  const wasRefusedFor = (window, line, { slide }) =>
    holds(window, line) &&
    line.fates.some((fate) => fate.refused > (slide ? Math.floor((window.end - line.time - 1) / slide) : 0));

  const counts = (panel, run, window, step) => {
    const rows = run.sides.flatMap((side, place) => {
      const title = side.title.replace("Flink ", "");
      const standing = page.windows.standing(window, place, step)?.filter(page.windows.meetsPicked);
      if (!standing?.length) return [[title, ...Array(3).fill(standing ? "–" : "?"), ""]];
      return standing.map((row) => [
        run.slide ? title : `${title} ${page.span(row)}`,
        row.requests ?? "–",
        row.errors ?? "–",
        row.p95 ?? "–",
        `${page.say(row.open ? "page.isOpen" : "page.isClosed")}${row.alert ? " ▲" : ""}`,
      ]);
    });
    page.table(panel, ["", page.say("column.requests"), page.say("column.errors"), "p95", ""], rows);
  };

  // The model's account is of the whole run, so until the window closes only its start is told.
  const story = (run, window, timing, step) => {
    const { sentences } = window.lives[timing];
    const stages = window.lives[timing].stages.filter(page.windows.meetsPicked);
    const side = run.sides.findIndex((each) => each.timing === timing && each.modelled);
    if (!stages.length) return page.say("page.noSuchWindow");
    if (stages.every((stage) => stage.from > step)) return page.say("page.notYet");
    if (step === run.steps.length - 1 || run.mode === "complete") return sentences.join(" ");
    if (side < 0) return sentences[0];
    if (page.windows.closingStep(window, side) <= step) return sentences.join(" ");
    const end = d3.max(
      stages.filter((stage) => stage.from <= step),
      (stage) => stage.end,
    );
    const watermark = run.sides[side].watermarks[step];
    const next = run.sides[side].watermarks[step + 1] ?? run.nextWatermark;
    if (timing === 0 && next >= end) return `${sentences[0]} ${page.say("why.closesNext", page.time(next))}`;
    const key = run.mode === "append" ? "why.notWritten" : "why.stillOpen";
    return `${sentences[0]} ${page.say(key, watermark ? page.time(watermark) : "–", page.time(end), page.time(end + run.delayMillis), timing && run.partitionCount > 1 ? page.say("page.ofEachPartition") : "")}`;
  };

  // A line's fate is the model's, and so is true only of the sides that equal it.
  const whose = ({ sides, engines }) => {
    const titles = sides.filter((side) => side.modelled).map((side) => side.title);
    return titles.length < sides.length ? ` (${titles.join(", ") || engines[0]})` : "";
  };

  const showWindow = (panel, run, window, step) => {
    const flags = [
      page.windows.isAlert(window, step) && `▲ ${page.say("page.alert")}`,
      page.windows.differs(window, step) && `◆ ${page.say("page.differs")}`,
    ];
    panel.append("h4").text([page.clip(window.endpoint), ...flags.filter(Boolean)].join("  "));
    counts(panel, run, window, step);
    for (const timing of run.timings) {
      const reason = panel.append("p").attr("class", "reason");
      if (window.lives.length > 1 || run.status === "differ") reason.append("strong").text(`${run.engines[timing]} · `);
      reason.append("span").text(story(run, window, timing, step));
    }
    const arrived = run.lines.filter((line) => line.step <= step);
    if (window.causes.length && page.windows.differs(window, step)) {
      const causes = run.lines.filter((line) => window.causes.includes(line.id));
      const soFar = causes.filter((line) => line.step <= step);
      choices(panel, page.say("page.causes", window.causes.length - causes.length + soFar.length), soFar, ofLine);
      page.note(panel, causes.length < window.causes.length && page.say("page.onlyDrawn"));
    } else {
      choices(
        panel,
        page.say("page.droppedFrom") + whose(run),
        arrived.filter((line) => wasRefusedFor(window, line, run)),
        ofLine,
      );
      page.note(panel, run.refusedStride > 1 && page.say("page.onlyDrawn"));
    }
  };

  const showWindows = (panel, run, windows, step) => {
    heading(panel, `▭ ${page.span(page.windows.spanAt(windows[0], step, page.windows.meetsPicked))}`);
    const worstFirst = d3.sort(
      windows,
      (each) => !page.windows.isAlert(each, step),
      (each) => !each.differs,
    );
    for (const window of worstFirst.slice(0, MOST_ENDPOINTS))
      showWindow(panel.append("div").attr("class", "about"), run, window, step);
    page.note(
      panel,
      windows.length > MOST_ENDPOINTS &&
        `${page.say("page.more", windows.length - MOST_ENDPOINTS)} ${page.say("page.findEndpoint")}.`,
    );
    page.note(panel, page.view.endpoint === null && run.windows.length < run.windowCount && page.say("page.onlyDrawn"));
  };

  page.details = { ofLine, ofSpan, showLine, showWindows };
}
