// Beside the timeline: what happened in the step, or the explanation of the line or window that was chosen.
{
  const MOST_CHOICES = 60;
  const MOST_ENDPOINTS = 12;

  const choice = (panel, kind, text, view) =>
    panel
      .append("button")
      .attr("class", `choice ${kind}`)
      .text(text)
      .on("click", () => {
        page.change({ line: null, window: null, ...view });
        panel.select(".back").node().focus({ preventScroll: true });
      });

  const heading = (panel, text) => {
    panel
      .append("button")
      .attr("class", "back")
      .attr("aria-label", page.say("page.back"))
      .text("✕")
      .on("click", () => page.change({ line: null, window: null }));
    panel.append("h3").text(text);
  };

  const lineChoices = (panel, lines) => {
    const order = ["disputed", "dropped", "behind", "onTime"];
    for (const line of d3.sort(lines, (each) => order.indexOf(page.marks.kindOf(each))).slice(0, MOST_CHOICES)) {
      const kind = page.marks.kindOf(line);
      choice(panel, kind, `${page.marks.signs[kind]} ${page.time(line.time)} ${line.endpoint}`, { line: line.id });
    }
  };

  const showStep = (panel, run, step, chosen) => {
    panel.append("h3").text(page.stepTitle(step));
    if (step < 0) return;
    const { batch, records, files } = run.steps[step];
    panel
      .append("p")
      .attr("class", "soft")
      .text(batch === null ? page.say("page.idleMeans") : `${page.count(records, "line")} · ${files}`);
    const known = (side) => side.equalsModel && (run.clock !== "textbook" || side.title === "Spark");
    page.table(
      panel,
      ["", page.say("column.watermark"), page.say("page.droppedNow")],
      run.sides.map((side) => [
        side.title,
        side.watermarks[step] ? page.time(side.watermarks[step]) : "–",
        known(side) ? run.refusedInStep[step][side.timing] : "?",
      ]),
    );
    page.listPartitions(panel, run, step);
    const closing = run.windows.filter((window) => chosen(window) && window.lives[0]?.closed === step);
    if (closing.length)
      panel
        .append("p")
        .append("strong")
        .text(page.say("page.closesNow", page.count(closing.length, "window")));
    for (const window of closing.filter((each) => each.alert).slice(0, MOST_CHOICES)) {
      choice(panel, "alert", `▲ ${page.say("page.alert")} ${window.endpoint} ${page.span(window)}`, {
        window: window.span,
      });
    }
    const lines = run.lines.filter(
      (line) => line.step === step && chosen(line) && (run.lines.length < 200 || page.marks.kindOf(line) !== "onTime"),
    );
    panel.append("p").attr("class", "soft").text(page.say("page.choose"));
    lineChoices(panel, lines);
    for (const [span, [window]] of d3
      .groups(
        closing.filter((each) => !each.alert),
        (each) => each.span,
      )
      .slice(0, MOST_CHOICES)) {
      choice(panel, "span", `▭ ${page.span(window)}`, { window: span });
    }
  };

  const showLine = (panel, run, line) => {
    const kind = page.marks.kindOf(line);
    heading(panel, `${page.marks.signs[kind]} ${page.say(`page.${kind}`, run.delay)}`);
    panel.append("p").text(page.say("why.arrived", line.origin, page.time(line.time), run.steps[line.step].name));
    const facts = [line.endpoint, `status ${line.status}`, line.partition && `partition ${line.partition}`];
    panel.append("p").attr("class", "soft").text(facts.filter(Boolean).join(" · "));
    for (const fate of line.fates) {
      for (const [at, sentence] of fate.sentences.entries()) {
        panel
          .append("p")
          .attr("class", `reason ${fate.refused && at === 0 ? "refused" : ""}`)
          .text(sentence);
      }
    }
    const around = run.windows.filter(
      (window) => window.endpoint === line.endpoint && window.start <= line.time && line.time < window.end,
    );
    for (const window of around.slice(0, MOST_CHOICES))
      choice(panel, "span", `▭ ${page.span(window)}`, { window: window.span });
  };

  const showWindows = (panel, run, windows) => {
    heading(panel, `▭ ${page.span(windows[0])}`);
    for (const window of d3
      .sort(
        windows,
        (each) => !each.alert,
        (each) => !each.differs,
      )
      .slice(0, MOST_ENDPOINTS)) {
      const flags = [window.alert && `▲ ${page.say("page.alert")}`, window.differs && `◆ ${page.say("page.differs")}`];
      panel
        .append("p")
        .append("strong")
        .text([window.endpoint, ...flags.filter(Boolean)].join("  "));
      page.table(
        panel,
        ["", page.say("column.requests"), page.say("column.errors"), "p95"],
        window.rows.map((row, side) => [
          run.sides[side].title.replace("Flink ", ""),
          row?.[0] ?? "–",
          row?.[1] ?? "–",
          row?.[2] ?? "–",
        ]),
      );
      for (const [timing, life] of window.lives.entries()) {
        const reason = panel.append("p").attr("class", `reason ${life ? "" : "refused"}`);
        if (window.lives.length > 1 || !run.agrees) reason.append("strong").text(`${run.engines[timing]} · `);
        reason.append("span").text(life ? life.sentences.join(" ") : page.say("page.noSuchWindow"));
      }
      const lost = (line) =>
        line.endpoint === window.endpoint &&
        line.time >= window.start &&
        line.time < window.end &&
        line.fates.some((fate) => fate.refused);
      lineChoices(panel, run.lines.filter(lost));
    }
  };

  page.drawPanel = (panel, run, step, chosen) => {
    const line = run.lines.find((each) => each.id === page.view.line);
    const windows = run.windows.filter((window) => window.span === page.view.window && chosen(window));
    const subject = `${page.view.line ?? page.view.window ?? step}`;
    const scrolled = panel.attr("data-subject") === subject ? panel.property("scrollTop") : 0;
    panel.attr("data-subject", subject).html("");
    if (line) showLine(panel, run, line);
    else if (windows.length) showWindows(panel, run, windows);
    else showStep(panel, run, step, chosen);
    panel.property("scrollTop", scrolled);
  };
}
