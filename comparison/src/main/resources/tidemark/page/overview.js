// The verdict, the alerts, and where each side's records went. These totals are exact, however little is drawn.
page.sections.push({
  id: "verdict",

  draw(root, run) {
    const wasOpen = root.select("details").node()?.open;
    root.html("");
    for (const line of run.introduction) root.append("p").attr("class", "introduction").text(line);
    const title = root.append("h1");
    title
      .append("span")
      .attr("class", `badge ${run.agrees ? "" : "differ"}`)
      .text(`${run.agrees ? "✓" : "✗"} ${run.word}`);
    title.append("span").text(run.verdict);
    if (run.alerts) root.append("p").attr("class", "lead").text(run.alerts);
    root.append("p").attr("class", "soft").text(run.setting);
    if (run.futureLine) root.append("p").attr("class", "warning").text(run.futureLine);
    if (run.rejected)
      root
        .append("p")
        .attr("class", "warning")
        .text(page.say("page.rejected", page.count(run.rejected, "line")));

    const logs = run.job === "logs";
    const columns = logs ? ["read", "inClosed", "inOpen", "late"] : ["read", "unmatched"];
    const inWindows = (lines, windows) => page.say("accounts.in", lines, windows);
    page.table(
      root,
      ["", ...columns.map((name) => page.say(`column.${name}`))],
      run.sides.map(({ title, version, accounts: each }) => [
        `${title} ${version}`,
        each.read,
        ...(logs
          ? [inWindows(each.inClosedWindows, each.closedWindows), inWindows(each.inOpenWindows, each.openWindows)]
          : []),
        each.lost,
      ]),
    );
    const note = (text) => root.append("p").attr("class", "soft").text(text);
    if (run.windowsPerRecord > 1) note(page.say("page.sliding", run.windowsPerRecord));
    if (run.sparkDroppedRows !== undefined && run.sparkDroppedRows !== run.sides[0].accounts.lost) {
      note(page.say("accounts.metric", run.sparkDroppedRows, run.sides[0].accounts.lost));
    }
    if (run.keptStride > 1 || run.refusedStride > 1)
      note(page.say("page.sampledLines", run.keptStride, run.refusedStride));
    if (logs && run.windows.length < run.windowCount)
      note(page.say("page.sampledWindows", run.windows.length, run.windowCount));
    if (run.differences.length) {
      const details = root.append("details").property("open", wasOpen ?? true);
      details.append("summary").text(page.say("page.differences"));
      details.append("pre").text(run.differences.join("\n"));
    }
  },
});
