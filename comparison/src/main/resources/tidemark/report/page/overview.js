// The verdict, and where each side's records went. These totals are exact, however little is drawn.
{
  const SIGNS = { agree: "✓", differ: "✗", waiting: "…", unknown: "!" };

  const say = (root, kind, lines) => {
    for (const line of lines.filter(Boolean)) root.append("p").attr("class", kind).text(line);
  };

  const headline = (root, status, word, sentence) => {
    const title = root.append("h1");
    title.append("span").attr("class", `badge ${status}`).text(`${SIGNS[status]} ${word}`);
    title.append("span").text(sentence);
  };

  page.sections.push({
    id: "verdict",

    draw(root, run) {
      root.html("");
      if (run.cause) {
        headline(root, "unknown", run.word, page.say("page.noVerdict"));
        return say(root, "warning", [run.cause]);
      }
      if (run.introduction.length) document.title = run.introduction[0];
      say(root.classed("brief", run.introduction.length > 0), "introduction", run.introduction);
      if (page.stopped) headline(root, "unknown", page.say("page.stopped"), page.say("page.stoppedMeans"));
      else headline(root, run.status, run.word, run.verdict);
      say(root, "soft", [run.expected && page.say("page.expected")]);
      say(root, "warning", [...run.warnings, ...run.overview.warnings]);
      say(root, "lead", run.status === "waiting" || run.introduction.length ? [] : run.overview.lead);
      say(root, "soft", [run.setting, ...run.reading]);
    },
  });

  page.sections.push({
    id: "accounts",

    draw(root, run) {
      const wasOpen = root.select("details").node()?.open;
      const { lead, accounts, notes } = run.overview;
      say(root.html(""), "lead", run.introduction.length ? lead : []);
      page.table(root, accounts[0], accounts.slice(1));
      say(root, "soft", [...notes, ...(run.notes ?? []).map((note) => page.say(...note))]);
      if (run.differences.length) {
        const details = root.append("details").property("open", wasOpen ?? true);
        details.append("summary").text(page.say("page.differences"));
        details.append("pre").text(run.differences.join("\n"));
      }
    },
  });
}
