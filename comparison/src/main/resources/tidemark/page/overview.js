// The verdict, and where each side's records went. These totals are exact, however little is drawn.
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
    const say = (kind, lines) => {
      for (const line of lines.filter(Boolean)) root.append("p").attr("class", kind).text(line);
    };
    const { lead, warnings, accounts, notes } = run.overview;
    say("warning", [...run.warnings, ...warnings]);
    say("lead", [lead]);
    say("soft", [run.setting, ...run.reading]);
    page.table(root, accounts[0], accounts.slice(1));
    say("soft", [...notes, ...(run.notes ?? []).map((note) => page.say(...note))]);
    if (run.differences.length) {
      const details = root.append("details").property("open", wasOpen ?? true);
      details.append("summary").text(page.say("page.differences"));
      details.append("pre").text(run.differences.join("\n"));
    }
  },
});
