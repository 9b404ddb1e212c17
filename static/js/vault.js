// Sends a vault in parts. A chosen folder is zipped here first, without packing.
const PART_BYTES = 8_000_000;
const TRIES = 5;
const CUT_OFF = "The site stopped answering, and nothing was imported. Try again.";
const byId = (name) => document.getElementById(`vault-${name}`);

class Refused extends Error {}

function show(doing, percent) {
  const label = byId("sending").querySelector("label");
  if (label.textContent !== `${doing}…`) label.textContent = `${doing}…`;
  byId("bar").value = percent;
}

function setBusy(form, busy, reason = "") {
  const button = form.querySelector("button");
  button.ariaDisabled = busy;
  button.classList.toggle("disabled", busy);
  byId("sending").hidden = !busy;
  byId("refusal").hidden = !reason;
  byId("refusal").textContent = reason;
}

// Hidden folders stay at home. So do a film's or a PDF's bytes, since only its name is listed.
function* wanted(files) {
  for (const [done, file] of files.entries()) {
    show("Gathering the files", (100 * done) / files.length);
    const [, ...parts] = file.webkitRelativePath.split("/");
    const name = ["vault", ...parts].join("/");
    if (!parts.some((part) => part.startsWith("."))) {
      const isRead = /\.(md|markdown|canvas|png|jpe?g|jfif|webp|avif|gif)$/i.test(name);
      yield { name, input: isRead ? file : "" };
    } else if (parts.includes(".obsidian") && parts.at(-1) === "app.json") {
      yield { name, input: "" }; // It marks the vault's root.
    }
  }
}

async function chosen(form) {
  const files = [...byId("folder").files];
  if (!files.length) return byId("zip").files[0];
  const { downloadZip } = await import(form.dataset.zipper);
  const zip = await downloadZip(wanted(files)).blob().catch(() => null);
  if (!zip) throw new Refused("The browser could not read all of that folder. Choose it again, or send a zip.");
  return zip;
}

async function sendPart(form, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  const headers = { Accept: "text/plain", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  for (let tried = 1; tried <= TRIES; tried++) {
    const answer = await fetch(form.action, { method: "POST", headers, body }).catch(() => null);
    if (answer?.ok) return;
    if (answer?.status === 507) throw new Refused("The server's disk is full, so nothing was imported.");
    if (answer && answer.status < 500 && ![408, 429].includes(answer.status)) throw new Refused(await reasonIn(answer));
    await new Promise((resolve) => setTimeout(resolve, 1000 * tried));
  }
  throw new Refused(CUT_OFF);
}

function reasonIn(answer) {
  if (answer.headers.get("Content-Type")?.startsWith("text/plain")) return answer.text();
  if (answer.status === 413) return "This site's server takes no upload as large as 8 MB. Ask whoever runs it.";
  return "You can no longer import here. Reload this page.";
}

async function send(form) {
  const zip = await chosen(form);
  if (!zip) throw new Refused("Choose a zip or a folder.");
  if (!zip.size) throw new Refused("That file is empty.");
  if (zip.size > form.dataset.most) throw new Refused(form.dataset.tooLarge);
  const upload = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
  for (let offset = 0; offset < zip.size; offset += PART_BYTES) {
    show("Sending the vault", (100 * offset) / zip.size);
    const end = offset + PART_BYTES;
    await sendPart(form, { upload, offset, more: end < zip.size, file: zip.slice(offset, end) });
  }
}

// On the document, because the page swaps its middle as a task goes on.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== byId("upload")) return;
  event.preventDefault();
  if (!byId("sending").hidden) return;
  setBusy(form, true);
  send(form).then(
    () => location.replace(location.pathname),
    (error) => setBusy(form, false, error instanceof Refused ? error.message : CUT_OFF),
  );
});

document.addEventListener("change", ({ target }) => {
  if (target === byId("zip")) byId("folder").value = "";
  if (target === byId("folder")) byId("zip").value = "";
});

document.addEventListener("click", ({ target }) => {
  if (target !== byId("tick")) return;
  for (const box of target.form.querySelectorAll("[data-unshared]")) box.checked = true;
});
