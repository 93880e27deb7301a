// A search for any endpoint. Once one is chosen it gives the keyboard back, so that the arrows step again.
page.finder = {
  add(toolbar) {
    toolbar
      .append("input")
      .attr("type", "search")
      .attr("list", "endpoints")
      .attr("placeholder", page.say("page.findEndpoint"))
      .attr("aria-label", page.say("page.findEndpoint"))
      .on("focus input", ({ target }) => page.finder.suggest(target.value))
      .on("change search", ({ target }) => {
        const holding = [...page.run.endpoints.keys()].find((name) => name.includes(target.value));
        const endpoint = page.run.endpoints.has(target.value) ? target.value : holding;
        target.setCustomValidity(endpoint ? "" : page.say("page.noEndpoint"));
        if (!endpoint) return target.reportValidity();
        target.blur();
        target.closest("section").focus({ preventScroll: true });
        page.change({ endpoint: target.value ? endpoint : null, line: null });
      });
  },

  // A browser takes seconds over a list of thousands, so it gets the first that match.
  suggest(typed) {
    d3.select("body")
      .selectAll("datalist")
      .data([typed])
      .join("datalist")
      .attr("id", "endpoints")
      .selectAll("option")
      .data([...page.run.endpoints.keys()].filter((name) => name.includes(typed)).slice(0, 50))
      .join("option")
      .attr("value", (name) => name);
  },

  move: () => d3.selectAll("[type=search]:not(:focus)").property("value", page.view.endpoint ?? ""),

  // What to know if the chosen endpoint's windows are a sample.
  note(run) {
    const all = run.endpoints.get(page.view.endpoint) ?? 0;
    const drawn = run.windows.filter(page.windows.isChosen).length;
    return drawn < all ? page.say("page.partlyDrawn", drawn, all) : "";
  },

  reveal(view) {
    const last = page.opening(page.run);
    page.change({ step: last === page.firstShown() ? null : last, line: null, ...view });
    document.getElementById("timeline").scrollIntoView();
    document.getElementById("timeline").focus({ preventScroll: true });
  },
};
