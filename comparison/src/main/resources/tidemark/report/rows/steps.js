page.timeline.add();

// Each step's records, and the rows that each side added and removed in it. The drain is shown with the last step.
page.sections.push({
  id: "steps",
  leads: true,

  build(root) {
    page.addToolbar(root, page.say("page.nav.steps"));
    root.append("div").attr("class", "views");
  },

  move(root, run, step) {
    const list = (parent, { title, header, rows, more }) => {
      const box = parent.append("div").attr("class", "listing");
      if (title) box.append("h4").text(title);
      if (rows.length) page.table(box, header, rows);
      else if (title) box.append("p").attr("class", "soft").text(page.say("page.noRow"));
      if (more) box.append("p").attr("class", "soft").text(more);
    };
    const views = root.select(".views").html("");
    for (const view of step < 0 ? [] : run.views.slice(step, step === run.steps.length - 1 ? undefined : step + 1)) {
      views.append("h3").text(view.title);
      const sides = views.append("div").attr("class", "listings");
      for (const side of view.sides) list(sides, side);
      if (view.records.rows.length) list(views, { ...view.records, title: page.say("page.records") });
    }
  },
});
