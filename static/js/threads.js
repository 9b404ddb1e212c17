// A thread's dialog is in no panel, so it asks for itself again whenever the table has news.
document.getElementById("stream").addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
  const opened = document.querySelector("#dialog[open] #opened-thread[data-address]");
  if (opened && !message.event) htmx.ajax("GET", opened.dataset.address, { source: opened, target: opened, swap: "outerMorph" });
});
