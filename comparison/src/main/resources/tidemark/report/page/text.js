// How sentences, numbers and times are written.
Object.assign(page, {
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

  clip: (name) =>
    [...name].length > 60 ? `${[...name].slice(0, 30).join("")}…${[...name].slice(-29).join("")}` : name,
});
