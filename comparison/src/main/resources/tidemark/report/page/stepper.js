// Step, play and scrub. Every stepper on the page shows the same step. The keys step only in a section that has one.
{
  const STEP_MILLIS = 1400;
  let timer = null;

  const last = () => page.run.steps.length - 1;

  // A window stays chosen from step to step, and a line belongs to one.
  const go = (wanted) => {
    const step = Math.max(0, Math.min(wanted, last()));
    page.change({ step: step === page.firstShown() ? null : step, line: null });
  };

  const pause = () => {
    clearInterval(timer);
    timer = null;
    page.moveSteppers();
  };

  const toggle = () => {
    if (timer !== null) return pause();
    timer = setInterval(() => {
      go(page.step() + 1);
      if (page.step() === last()) pause();
    }, STEP_MILLIS);
    go(page.step() >= page.opening(page.run) ? 0 : page.step());
  };

  const jump = (step) => {
    pause();
    go(step);
  };

  page.addToolbar = (parent, title) => {
    const toolbar = parent.attr("tabindex", 0).on("keydown", press).append("div").attr("class", "toolbar");
    toolbar.append("h2").text(title);
    const stepper = toolbar.append("div").attr("class", "stepper");
    const button = (kind, sign, key, action) =>
      stepper
        .append("button")
        .attr("class", kind)
        .attr("title", page.say(key))
        .attr("aria-label", page.say(key))
        .text(sign)
        .on("click", action);
    button("previous", "←", "page.previous", () => jump(page.step() - 1));
    button("play", "", "page.playHint", toggle);
    button("next", "→", "page.next", () => jump(page.step() + 1));
    stepper
      .append("input")
      .attr("type", "range")
      .attr("min", 0)
      .attr("aria-label", page.say("column.batch"))
      .on("input", (event) => jump(+event.target.value));
    stepper.append("output");
    return toolbar;
  };

  page.stepTitle = (step) => {
    return step < 0 ? page.say("page.waiting") : page.run.steps[step].title;
  };

  page.moveSteppers = () => {
    d3.selectAll(".stepper input").attr("max", Math.max(0, last())).property("value", page.step());
    d3.selectAll(".stepper output").text(page.stepTitle(page.step()));
    d3.selectAll(".stepper .play").text(page.say(timer === null ? "page.play" : "page.pause"));
  };

  const press = (event) => {
    const ownsKey =
      event.target.matches("[type=search]") ||
      (event.key === " " && event.target.matches("button, summary, [type=checkbox]"));
    const action = {
      ArrowLeft: () => jump(page.step() - 1),
      ArrowRight: () => jump(page.step() + 1),
      Home: () => jump(0),
      End: () => jump(last()),
      " ": toggle,
      Escape: () => page.change(page.timeline.nothingChosen),
    }[event.key];
    const { top, bottom } = event.currentTarget.getBoundingClientRect();
    const inSight = top < innerHeight && bottom > 3 * page.rem();
    if (action && inSight && !ownsKey && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  };
}
