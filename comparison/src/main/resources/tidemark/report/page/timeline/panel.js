// Beside the timeline: what happened in the step or, if one is chosen, to a record.
{
  const MOST_CHOICES = 40;
  const FEW_RECORDS = 200;

  const heading = (panel, text) => {
    panel
      .append("button")
      .attr("class", "back")
      .attr("aria-label", page.say("page.back"))
      .text("✕")
      .on("click", () => page.change(page.timeline.nothingChosen));
    panel.append("h3").text(text);
  };

  // Buttons for the first of some items, each as its class, its text and where it leads.
  const choices = (panel, title, items, describe) => {
    if (title && items.length) panel.append("h4").text(title);
    for (const [kind, text, view] of items.slice(0, MOST_CHOICES).map(describe)) {
      panel
        .append("button")
        .attr("class", `choice ${kind}`)
        .text(text)
        .on("click", () => {
          page.change({ ...page.timeline.nothingChosen, ...view });
          d3.select(".panel .back").node().focus({ preventScroll: true });
        });
    }
    page.note(panel, items.length > MOST_CHOICES && page.say("page.more", items.length - MOST_CHOICES));
  };

  // A row is its title's key, and a function of a side and its place. Sides with the same figures share a column.
  const figures = (panel, run, rows) => {
    const columns = d3.groups(
      run.sides.map((side, place) => ({ title: side.title, cells: rows.map(([, cell]) => cell(side, place)) })),
      (side) => side.cells.join("|"),
    );
    page
      .table(
        panel,
        ["", ...columns.map(([, sides]) => sides.map((side) => side.title).join(", "))],
        rows.map(([key], row) => [page.say(key), ...columns.map(([, [side]]) => side.cells[row])]),
      )
      .classed("ofStep", true);
  };

  // What it shows stays scrolled for as long as it is about the same thing.
  const redraw = (panel, subject, fill) => {
    const scrolled = panel.attr("data-subject") === `${subject}` ? panel.property("scrollTop") : 0;
    fill(panel.attr("data-subject", subject).html(""));
    panel.property("scrollTop", scrolled);
  };

  const time = (watermark) => (watermark ? page.time(watermark) : "–");
  const named = (line) =>
    `${page.marks.signs[line.kind]} ${line.time === null ? "" : page.time(line.time)} ${line.origin}`;

  const showStep = (panel, run, step) => {
    panel.append("h3").text(page.stepTitle(step));
    if (step < 0) return;
    const { batch, records } = run.steps[step];
    page.note(panel, batch === null ? page.say("page.idleMeans") : page.count(records, "record"));
    const lines = run.lines.filter((line) => line.step === step);
    for (const cause of new Set(lines.map((line) => line.cause).filter((each) => each?.side)))
      panel.append("p").attr("class", "reason refused").text(cause.fact);
    const drained = step === run.steps.length - 1 && run.sides.some((side) => side.changes.at(-1).some(Boolean));
    figures(panel, run, [
      ["column.watermark", (side) => time(side.watermarks[step])],
      ["column.rows", (side) => page.countsText(side.changes[step]) || "–"],
      ...(drained ? [["column.inDrain", (side) => page.countsText(side.changes.at(-1)) || "–"]] : []),
    ]);
    page.listPartitions(panel, run, step);
    const listed = lines.filter((line) => run.lines.length < FEW_RECORDS || line.kind !== "onTime");
    choices(panel, page.say("page.records"), listed, (line) => [line.kind, named(line), { line: line.id }]);
    page.note(panel, page.say("page.chooseRecord"));
  };

  const showRecord = (panel, run, line) => {
    heading(panel, named(line));
    panel.append("pre").text(line.text);
    panel.append("p").text(page.say("page.arrivedFrom", line.input, run.steps[line.step].name));
    if (run.sides.some((side) => side.watermarks.some(Boolean)))
      figures(panel, run, [
        ["page.watermarkMet", (_, place) => time(line.met[place])],
        ["page.isBehind", (_, place) => page.say(line.behind[place] ? "page.yes" : "page.no")],
      ]);
    if (line.cause) page.showCause(panel, line.cause);
  };

  const draw = (panel, run, step) => {
    const line = run.lines.find((each) => each.id === page.view.line);
    redraw(panel, line ? `line ${line.id}` : step, () =>
      line ? showRecord(panel, run, line) : showStep(panel, run, step),
    );
  };

  page.panel = { heading, choices, figures, redraw, draw };
}
