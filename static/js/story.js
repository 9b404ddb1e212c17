// The story's column: in order, with a speaker's lines grouped and chores folded, and following its end.
// Every seat gets the same HTML for an Event, so whatever depends on its neighbours is done here.
(() => {
  const story = document.getElementById("story");
  if (!story) return;
  const newLines = document.getElementById("new-lines");
  const GROUP_MS = 10 * 60 * 1000;
  const NEAR_END_PX = 24;
  // Beyond this many Events the oldest are dropped, and Earlier brings them back.
  const MOST_EVENTS = 250;

  const numberOf = (event) => Number(event.id.replace("event-", ""));
  const isChore = (each) => each?.classList.contains("chore");
  const events = () => [...story.querySelectorAll(".event")];
  const unfolded = new WeakSet();
  let following = true;
  let newest = 0;
  // While not following: the Events in view, each with its distance from the top.
  let place = [];
  let lastTop = 0;

  // A line that Redo brings back arrives at the end, and may be on the page or belong to Earlier.
  function sort() {
    const earlier = story.querySelector(".earlier:not([hidden])");
    const first = earlier ? Number(earlier.dataset.before) : 0;
    const kept = [];
    for (const event of events()) {
      const at = kept.findLastIndex((each) => numberOf(each) <= numberOf(event));
      if (numberOf(event) < first) event.remove();
      else if (kept[at]?.id === event.id) kept.splice(at, 1, event)[0].remove();
      else kept.splice(at + 1, 0, event);
    }
    for (let at = kept.length - 1; at > 0; at--) {
      if (kept[at].compareDocumentPosition(kept[at - 1]) & Node.DOCUMENT_POSITION_FOLLOWING) kept[at].before(kept[at - 1]);
    }
    return kept;
  }

  function trim(all) {
    const earlier = story.querySelector(".earlier");
    if (!earlier || !following || all.length <= MOST_EVENTS) return;
    for (const event of all.splice(0, all.length - MOST_EVENTS)) event.remove();
    earlier.dataset.before = numberOf(all[0]);
    earlier.setAttribute("hx-get", earlier.getAttribute("hx-get").replace(/\d+$/, numberOf(all[0])));
    earlier.hidden = false;
  }

  function group(all) {
    const speaker = (event) => event?.dataset.group && event.dataset.group + event.querySelector(".told").textContent;
    const when = (event) => Date.parse(event.querySelector("time").dateTime);
    all.forEach((event, at) => {
      const same = speaker(event) && speaker(event) === speaker(all[at - 1]);
      event.classList.toggle("follows", Boolean(same) && when(event) - when(all[at - 1]) < GROUP_MS);
    });
  }

  function runFrom(event) {
    const run = [];
    for (; isChore(event); event = event.nextElementSibling) run.push(event);
    return run;
  }

  function fold(all) {
    const starts = new Set(all.filter((event, at) => isChore(event) && !isChore(all[at - 1])));
    for (const button of story.querySelectorAll(".chores")) {
      if (!starts.has(button.nextElementSibling)) button.remove();
    }
    for (const start of starts) {
      if (!start.previousElementSibling?.matches(".chores")) {
        start.before(Object.assign(document.createElement("button"), { type: "button", className: "chores" }));
      }
      const [button, run] = [start.previousElementSibling, runFrom(start)];
      const open = run.some((event) => unfolded.has(event));
      button.textContent = `Bookkeeping · ${run.length}`;
      button.setAttribute("aria-expanded", open);
      for (const event of run) event.classList.toggle("unfolded", open);
    }
  }

  function notePlace() {
    const top = (lastTop = story.scrollTop);
    const inView = following ? [] : events().filter((each) => each.offsetHeight && each.offsetTop + each.offsetHeight > top);
    // The first may change out of sight, or lose its name to a line from Earlier, so it comes last.
    place = [...inView.slice(1), ...inView.slice(0, 1)].map((event) => [event, event.offsetTop - top]);
    if (following && newLines) newLines.hidden = true;
  }

  function keepPlace() {
    if (!story.clientHeight) return;
    const [event, distance] = place.find(([each]) => each.offsetHeight) ?? [];
    if (following) story.scrollTop = story.scrollHeight;
    else if (event) story.scrollTop = event.offsetTop - distance;
    scrolled();
  }

  // Only a move upwards stops the following. The end also recedes when a line or a picture arrives.
  function scrolled() {
    if (!story.clientHeight) return;
    if (story.scrollHeight - story.clientHeight - story.scrollTop < NEAR_END_PX) following = true;
    else if (story.scrollTop < lastTop) following = false;
    notePlace();
  }

  function follow() {
    following = true;
    keepPlace();
  }

  // What has just been opened is read from its top, so that must not be scrolled out of view.
  function keepInView(opened) {
    keepPlace();
    if (following && opened.offsetTop < story.scrollTop) {
      story.scrollTop = opened.offsetTop;
      scrolled();
    }
  }

  const sizes = new ResizeObserver(keepPlace);
  const changes = new MutationObserver(tidy);

  function tidy() {
    const all = sort();
    trim(all);
    group(all);
    fold(all);
    changes.takeRecords();
    if (!following && all.some((event) => numberOf(event) > newest && !isChore(event)) && newLines) newLines.hidden = false;
    newest = Math.max(newest, ...all.map(numberOf));
    sizes.disconnect();
    for (const each of [story, ...all]) sizes.observe(each);
    keepPlace();
  }

  // A morph takes the classes that were added here off an Event, so those are watched too.
  changes.observe(story, { childList: true, subtree: true, attributeFilter: ["class"] });
  story.addEventListener("scroll", () => story.scrollTop !== lastTop && scrolled(), { passive: true });
  story.addEventListener("click", (click) => {
    const opener = click.target.closest(".chores, summary");
    if (!opener) return;
    const opened = opener.closest(".event") ?? opener;
    place = [[opened, opened.offsetTop - story.scrollTop]];
    if (opener.matches(".chores")) {
      const change = opener.getAttribute("aria-expanded") === "true" ? "delete" : "add";
      for (const event of runFrom(opener.nextElementSibling)) unfolded[change](event);
      tidy();
    }
    requestAnimationFrame(() => keepInView(opened));
  });
  newLines?.addEventListener("click", () => {
    follow();
    story.focus({ preventScroll: true });
  });
  document.getElementById("talk")?.addEventListener("submit", follow);
  tidy();
})();
