// A page that has seen a live run goes on listening to its folder: for each step, for its end, and for the next run.
{
  const SILENCE_MILLIS = 10000;
  const key = `follows ${location.pathname}`;
  let beat = null;
  let heardAt = Date.now();

  const load = (file) =>
    new Promise((done) => {
      const script = document.createElement("script");
      script.src = `${file}?${Date.now()}`;
      script.onload = script.onerror = () => done(script.remove());
      document.head.append(script);
    });

  page.hear = (beacon) => {
    if (beacon.run !== page.run.run) {
      history.replaceState(null, "", location.pathname);
      location.reload();
    } else if (beacon.version > page.run.version) load("report-update.js");
    if (beacon.beat !== beat) heardAt = Date.now();
    beat = beacon.beat;
  };

  // The window's name outlives a reload, and needs no storage, which a browser may deny to a file.
  page.follow = async () => {
    if (page.run.live) window.name = key;
    if (window.name !== key) return;
    await load("report-live.js");
    const stopped = page.run.live === true && Date.now() - heardAt > SILENCE_MILLIS;
    if (stopped !== (page.stopped ?? false)) {
      page.stopped = stopped;
      page.draw();
    }
    setTimeout(page.follow, 1000);
  };
}
