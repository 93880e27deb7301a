// The job's versions, with the same stage on the same row.
page.sections.push({
  id: "code",

  build(root) {
    const listing = (parent, source) =>
      parent
        .append("pre")
        .selectAll("span")
        .data(source.split("\n"))
        .join("span")
        .classed("comment", (line) => /^\s*(\/\/|--|\/?\*)/.test(line))
        .each(function (line) {
          // A long chain of calls may break before a dot or after a bracket.
          const pieces = (line.replace(/^ +/, (indent) => " ".repeat(Math.ceil(indent.length / 4))) || " ").split(
            /(?<=[)\w])(?=\.[a-zA-Z])|(?<=\w[(<])(?=[\w"$])/,
          );
          for (const piece of pieces) this.append(piece, document.createElement("wbr"));
        });
    const versions = page.run.source;
    root.append("h2").text(page.say("page.code"));
    const grid = root.append("div").attr("class", "code").style("--sides", versions.length);
    for (const version of versions) grid.append("h3").text(version.side);
    for (const stage of d3.range(d3.max(versions, (version) => version.stages.length))) {
      for (const version of versions) listing(grid, version.stages[stage] ?? "");
    }
    for (const version of versions.filter((each) => each.whole)) {
      const whole = grid.append("details");
      whole.append("summary").text(version.file);
      listing(whole, version.whole);
    }
  },
});
