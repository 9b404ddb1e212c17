// Copying links, and sending the plain forms that change seats and campaigns.

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API needs HTTPS, which a table on the home network does not have.
    const box = Object.assign(document.createElement("textarea"), {
      value: text, readOnly: true, className: "position-fixed top-0 opacity-0",
    });
    document.body.append(box);
    box.select();
    box.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

async function copyFrom(button) {
  button.dataset.label ??= button.textContent;
  const copied = await copy(button.dataset.copy);
  button.focus();
  button.textContent = copied ? "Copied" : "Could not copy";
  setTimeout(() => { button.textContent = button.dataset.label; }, 2500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copyFrom(target);
  if (target.matches(".share input")) target.select();
  if (target.matches("[data-hide-link]:not([hx-post])")) target.closest(".fresh-link").remove();
});

// True from sending a form until its answer replaces the page, or seems lost.
let leaving = false;
addEventListener("pageshow", () => { leaving = false; });

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const question = event.submitter?.dataset.confirm;
  if (leaving || (question && !confirm(question))) return event.preventDefault();
  leaving = true;
  setTimeout(() => { leaving = false; }, 10000);
});

// A change to one's own seat makes the stream reload the page, which would cancel the form's answer.
addEventListener("reload", (event) => leaving && event.stopPropagation(), true);
