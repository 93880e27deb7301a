// What every section shares: the run, the viewer's place in it, and how values are written.
globalThis.page = {
  run: null,
  sections: [],

  // The viewer's place. It outlives the updates of a live run. A step of null follows the last one.
  view: { step: null },

  show(run) {
    const first = page.run === null;
    const signature = `${run.steps.length} ${run.live}`;
    if (signature !== page.signature) {
      page.signature = signature;
      page.run = page.decode({ ...run, ...run.detail });
      if (first) page.build();
      d3.select("nav .live").text(run.live ? `● ${page.say("page.live")}` : "");
      page.draw();
    }
    if (first) page.follow();
  },

  build() {
    page.sections = page.sections.filter((section) => section.applies?.(page.run) ?? true);
    const nav = d3.select("nav");
    nav.append("strong").text("Tidemark");
    for (const section of page.sections) {
      nav
        .append("a")
        .attr("href", `#${section.id}`)
        .text(page.say(`page.nav.${section.id}`));
      section.root = d3.select("main").append("section").attr("id", section.id);
      section.build?.(section.root);
    }
    nav.append("span").attr("class", "live");
    addEventListener("resize", page.draw);
  },

  // Sections change height when they are redrawn. The one that is being read stays where it is.
  draw() {
    const anchor = page.sections
      .map((section) => section.root.node())
      .find((node) => node.getBoundingClientRect().bottom > innerHeight / 4);
    const top = scrollY > 0 ? anchor?.getBoundingClientRect().top : undefined;
    for (const section of page.sections) section.draw?.(section.root, page.run);
    page.change({});
    if (top !== undefined) scrollBy(0, anchor.getBoundingClientRect().top - top);
  },

  change(view) {
    Object.assign(page.view, view);
    for (const section of page.sections) section.move?.(section.root, page.run, page.step());
    page.moveSteppers();
  },

  step: () => page.view.step ?? page.run.steps.length - 1,

  follow() {
    if (!page.run.live) return;
    const script = document.createElement("script");
    script.src = `report-live.js?${Date.now()}`;
    script.onload = script.onerror = () => {
      script.remove();
      setTimeout(page.follow, 1000);
    };
    document.head.append(script);
  },

  // A job's own scripts may replace this.
  decode: (run) => run,

  say(key, ...values) {
    let next = 0;
    return page.run.messages[key].replace(/%(?:(\d)\$)?s|%%/g, (slot, place) => {
      if (slot === "%%") return "%";
      const value = values[place ? place - 1 : next++];
      return typeof value === "number" ? page.number(value) : value;
    });
  },

  number: (value, decimals = 0) =>
    value.toLocaleString(document.documentElement.lang, {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    }),

  count: (count, noun) =>
    page.say(
      `count.${noun}.${new Intl.PluralRules(document.documentElement.lang).select(count) === "one" ? "one" : "other"}`,
      count,
    ),

  percent: (fraction, decimals = 1) => page.say("unit.percent", page.number(100 * fraction, decimals)),

  millis: (millis) => (millis === null ? "–" : page.say("unit.millis", millis)),

  time(time) {
    const [day, clock] = new Date(time).toISOString().split("T");
    return (day === page.run.day ? "" : `${day} `) + clock.replace(/(\.000)?Z$/, "");
  },

  span({ start, end }) {
    const short = (text) => (start % 60000 === 0 && end % 60000 === 0 ? text.slice(0, -3) : text);
    const [from, to] = [start, end].map((time) =>
      new Date(time)
        .toISOString()
        .replace(/(\.000)?Z$/, "")
        .split("T"),
    );
    const oneDay = from[0] === to[0];
    return `${short(oneDay ? page.time(start) : from.join(" "))}–${short(oneDay ? to[1] : to.join(" "))}`;
  },

  tick(time, spread) {
    const text = page.time(+time);
    if (spread > 86400000) return new Date(+time).toISOString().slice(5, 16).replace("T", " ");
    return text.replace(/^.* /, "").replace(spread > 900000 ? /:00$/ : /$^/, "");
  },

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

  // A cell is text, a number, or a function that fills it.
  table(parent, header, rows) {
    const table = parent.append("table");
    const head = table.append("thead").append("tr");
    for (const title of header) head.append("th").text(title);
    const body = table.append("tbody");
    for (const row of rows) {
      const line = body.append("tr");
      for (const value of row) {
        const cell = line.append("td");
        if (typeof value === "function") value(cell);
        else cell.text(typeof value === "number" ? page.number(value) : value);
      }
    }
    return table;
  },

  bar: (cell, rems, kind) =>
    cell
      .append("span")
      .attr("class", `bar ${kind}`)
      .style("width", `${rems || 0}rem`),
};
