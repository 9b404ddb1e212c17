// Behaviour that every page shares.

// A menu closes on Escape, on a choice, on a tap anywhere else, and when Tab leaves it.
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
    menu.open = false;
  }
}
document.addEventListener("click", (event) => {
  closeMenus(event.target.closest("summary")?.parentElement);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
});
document.addEventListener("keyup", (event) => {
  if (event.key === "Tab") closeMenus(event.target.closest("details.menu"));
});

// A page whose form was sent is out of date, and the server would take its next one for a repeat.
// So when Back brings it out of the browser's memory, it is fetched again.
let wasSent = false;
addEventListener("submit", ({ target }) => (wasSent ||= target.matches("[method=post]:not([hx-post])")));
addEventListener("pageshow", ({ persisted }) => persisted && wasSent && location.replace(location.pathname + location.search));

// The server writes times in UTC; each reader sees their own zone, and forms say which that is.
const TIME_STYLES = {
  time: { timeStyle: "short" },
  day: { dateStyle: "long" },
  appointment: { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};

function localise(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    const style = TIME_STYLES[time.dataset.shows] ?? (today ? TIME_STYLES.time : { dateStyle: "medium" });
    time.textContent = when.toLocaleString([], style);
    time.title = when.toLocaleString();
  }
  for (const input of root.querySelectorAll("input[data-zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  }
  for (const input of root.querySelectorAll("input[data-instant]")) {
    const when = new Date(input.dataset.instant);
    input.value ||= new Date(when - when.getTimezoneOffset() * 60000).toISOString().slice(0, input.type === "date" ? 10 : 16);
  }
}
htmx.onLoad(localise);
