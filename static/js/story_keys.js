// Tab would stop at every tool of every line in the story. It stops only at those of the newest line
// and of the line that has the focus, and the arrows go from line to line.
document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key !== "Tab" && !(step && event.target.matches("#story :is(.event, .tools *)"))) return;
  const lines = [...document.querySelectorAll("#story .event")].filter((each) => each.offsetHeight);
  const current = event.target.closest(".event");
  if (step) {
    event.preventDefault();
    return lines[lines.indexOf(current) + step]?.focus();
  }
  for (const line of lines) {
    const stops = line === current || line === lines.at(-1);
    for (const tool of line.querySelectorAll(".tools :is(button, a)")) tool.tabIndex = stops ? 0 : -1;
  }
});
