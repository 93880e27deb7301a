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

  page.showCause = (parent, { fact, place, details, help }) => {
    const box = parent.append("div").attr("class", "cause");
    box.append("p").append("strong").text(page.say("cause.lead", fact));
    say(box, "soft", [place && `→ ${place}`]);
    say(box, "", details);
    say(box, "help", help);
  };

  const causes = (root, run) => {
    for (const cause of run.causes) page.showCause(root, cause);
    if (!run.ruledOut?.length) return;
    const box = root.append("div").attr("class", "cause");
    box
      .append("p")
      .append("strong")
      .text(page.say(run.causes.length ? "ruledOut.titleRest" : "ruledOut.title"));
    say(box, "", run.ruledOut);
  };

  const particulars = (root, run) => {
    causes(root, run);
    say(root, "warning", [...run.warnings, ...run.overview.warnings]);
    say(root, "lead", run.status === "waiting" ? [] : run.overview.lead);
    say(root, "soft", [run.setting, ...run.reading]);
  };

  // A lesson's title is a question, so its answer is folded away.
  const introduce = (root, [question, answer]) => {
    document.title = question;
    say(root.classed("brief", true), "introduction", [question]);
    if (!answer) return;
    const folded = root.append("details").attr("class", "answer");
    folded.append("summary").text(page.say("page.answer"));
    say(folded, "", [answer]);
  };

  page.sections.push({
    id: "verdict",

    draw(root, run) {
      root.html("");
      if (run.cause) {
        headline(root, "unknown", run.word, page.say("page.noVerdict"));
        say(root, "warning", [run.cause]);
        return causes(root, run);
      }
      if (run.introduction.length) introduce(root, run.introduction);
      if (page.stopped) headline(root, "unknown", page.say("page.stopped"), page.say("page.stoppedMeans"));
      else headline(root, run.status, run.word, run.verdict);
      say(root, "soft", [run.expected && page.say("page.expected")]);
      // A lesson's timeline must fit on the screen, so the rest follows it.
      if (!run.introduction.length) particulars(root, run);
    },
  });

  page.sections.push({
    id: "accounts",

    draw(root, run) {
      const wasOpen = root.select("details").node()?.open;
      const { accounts, notes } = run.overview;
      root.html("");
      if (run.introduction.length) particulars(root, run);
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
