// A link to an entry opens its card.
function openLinkedEntry() {
  const entry = document.querySelector("details:target");
  if (entry) entry.open = true;
}

addEventListener("hashchange", openLinkedEntry);
addEventListener("load", openLinkedEntry);
