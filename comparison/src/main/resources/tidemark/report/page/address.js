// The address holds the viewer's place, so that a link leads to it and Back returns to it. Links to other runs are here too.
page.address = {
  read() {
    const given = new URLSearchParams(location.search);
    for (const name of Object.keys(page.view)) page.view[name] = given.get(name);
    page.view.step = /^\d+$/.test(page.view.step) ? +page.view.step : null;
  },

  // Stepping alone makes no entry in the browser's history. Choosing something does, and so does leaving it.
  write(before) {
    const place = new URLSearchParams(Object.entries(page.view).filter(([, value]) => value !== null));
    const search = `${place}` && `?${place}`;
    const chose = Object.keys(before).some(
      (name) => !["step", "zoom"].includes(name) && before[name] !== page.view[name],
    );
    if (search !== location.search)
      history[chose ? "pushState" : "replaceState"](null, "", location.pathname + search + location.hash);
  },
};

addEventListener("popstate", () => {
  page.address.read();
  if (!page.run.cause) page.change({});
});

page.link = (folders) => {
  for (const [kind, folder] of Object.entries(folders)) {
    const path = folder.split("/").map(encodeURIComponent).join("/");
    d3.select("nav")
      .append("a")
      .attr("class", `elsewhere to-${kind}`)
      .attr("href", `./${path}/${kind === "index" ? "index" : "report"}.html`)
      .text(page.say(`page.link.${kind}`));
  }
};
