// What every section shares: the run, and the viewer's place in it.
globalThis.page = {
  run: null,
  sections: [],

  // The viewer's place. It outlives the updates of a live run, and the address keeps it. A step of null follows the run.
  view: { step: null, line: null, zoom: null },

  show(run) {
    const first = page.run === null;
    page.run = run.cause ? run : page.decode({ ...run, ...run.detail });
    if (first) page.build();
    page.draw();
    if (first) page.follow();
  },

  build() {
    page.address.read();
    const shown = page.sections.filter((section) =>
      page.run.cause ? section.id === "verdict" : (section.applies?.(page.run) ?? true),
    );
    // A scenario is about its steps, so they come straight after its verdict.
    page.sections = d3.sort(
      shown,
      (section) => section.id !== "verdict" && !(section.leads && page.run.introduction.length),
    );
    const nav = d3.select("nav");
    nav.append("strong").text("Tidemark");
    for (const section of page.sections) {
      section.link = nav
        .append("a")
        .attr("href", `#${section.id}`)
        .text(page.say(`page.nav.${section.id}`));
      section.root = d3.select("main").append("section").attr("id", section.id);
      section.build?.(section.root);
    }
    nav.append("span").attr("class", "live");
    addEventListener("resize", page.draw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", page.draw);
  },

  // Sections change height when they are redrawn. The one that is being read stays where it is.
  draw() {
    const anchor = page.sections
      .map((section) => section.root.node())
      .find((node) => node.getBoundingClientRect().bottom > innerHeight / 4);
    const top = scrollY > 0 ? anchor?.getBoundingClientRect().top : undefined;
    d3.select("nav .live").text(page.run.live && !page.stopped ? `● ${page.say("page.live")}` : "");
    for (const section of page.sections) section.draw?.(section.root, page.run);
    if (!page.run.cause) page.change({});
    page.fitTables();
    if (top !== undefined) scrollBy(0, anchor.getBoundingClientRect().top - top);
  },

  change(view) {
    const focused = document.activeElement.closest("section");
    const before = { ...page.view };
    Object.assign(page.view, view);
    for (const section of page.sections) section.move?.(section.root, page.run, page.step());
    page.moveSteppers();
    page.fitTables();
    // What had the focus may have been redrawn, and the keys must go on working.
    if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
    page.address.write(before);
  },

  step: () => Math.min(page.view.step ?? page.firstShown(), page.run.steps.length - 1),

  firstShown: () => page.run.decidingStep ?? page.opening(page.run),

  // A job's own scripts may replace this, and page.decode.
  opening: (run) => run.steps.length - 1,

  rem: () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize),

  // One wrong date must not flatten all the other times. It is drawn at the edge instead.
  extent(times) {
    let sorted = d3.sort(times);
    while (sorted.length > 2) {
      const gaps = d3.pairs(sorted, (one, next) => next - one);
      const widest = d3.maxIndex(gaps);
      const rest = sorted.at(-1) - sorted[0] - gaps[widest];
      const larger = widest + 1 >= sorted.length / 2 ? sorted.slice(0, widest + 1) : sorted.slice(widest + 1);
      if (gaps[widest] < 10 * rest + 3600000 || larger.length < 0.7 * times.length) break;
      sorted = larger;
    }
    return [sorted[0] ?? 0, sorted.at(-1) ?? 0];
  },

  // A cell is text, a number, or a function that fills it. A table that is too wide scrolls by itself.
  table(parent, header, rows) {
    const table = parent.append("div").attr("class", "scrolls").append("table");
    const head = table.append("thead").append("tr");
    for (const title of header) head.append("th").text(title);
    const body = table.append("tbody");
    for (const row of rows) {
      const line = body.append("tr");
      for (const [column, value] of row.entries()) {
        const cell = line.append("td").attr("data-label", header[column] ?? "");
        if (typeof value === "function") value(cell);
        else cell.text(typeof value === "number" ? page.number(value) : value);
      }
    }
    return table;
  },

  // On a phone, a table that would have to scroll sideways has each row's cells under each other.
  fitTables() {
    const boxes = [...document.querySelectorAll(".scrolls")];
    for (const box of boxes) box.classList.remove("stacked");
    const tooWide = innerWidth > 800 ? [] : boxes.filter((box) => box.scrollWidth > box.clientWidth);
    for (const box of tooWide) box.classList.add("stacked");
  },

  bar: (cell, rems, kind) =>
    cell
      .append("span")
      .attr("class", `bar ${kind}`)
      .style("width", `${rems || 0}rem`),

  note: (parent, text) => text && parent.append("p").attr("class", "soft").text(text),
};
