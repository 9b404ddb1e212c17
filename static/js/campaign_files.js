// Exports or imports a campaign file, and shows how far it has got.
const form = document.querySelector("#export, #import");
const refusal = document.getElementById("file-refusal");
const progress = document.getElementById("file-progress");
const button = form.querySelector("button");
// The answer is a line of JSON for each step.
const LINES = "application/x-ndjson";
const SIGNED_OUT = "You are no longer signed in as a Director. Reload this page.";

function show(doing, percent) {
  const label = progress.querySelector("label");
  if (label.textContent !== `${doing}…`) label.textContent = `${doing}…`;
  progress.querySelector("progress").value = percent;
}

function setBusy(busy, reason = "") {
  progress.hidden = !busy;
  button.ariaDisabled = busy;
  button.classList.toggle("disabled", busy);
  form.querySelector("a")?.toggleAttribute("hidden", busy); // Leaving would not stop an import.
  refusal.hidden = !reason;
  refusal.textContent = reason;
}

// The last line may not have come whole yet.
function latest(request) {
  if (request.getResponseHeader("Content-Type") !== LINES) return {};
  return JSON.parse(request.responseText.split("\n").at(-2) ?? "{}");
}

function importFault({ status }) {
  if (status === 413) return "That file is larger than this site's server will take.";
  if (status === 403) return SIGNED_OUT;
  return "The site stopped answering. Look under My campaigns to see whether it arrived before you try again.";
}

// XMLHttpRequest, because fetch cannot report an upload's progress.
function importCampaign() {
  if (form.elements.file.files[0].size > form.dataset.most) {
    return setBusy(false, form.dataset.tooLarge);
  }
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => show("Sending the file", (100 * loaded) / total);
  request.onprogress = () => {
    const { doing, percent } = latest(request);
    if (doing) show(doing, percent);
  };
  request.onloadend = () => {
    const last = latest(request);
    if (last.url) location.assign(last.url);
    else setBusy(false, last.refusal ?? importFault(request));
  };
  request.open("POST", form.action);
  request.setRequestHeader("Accept", LINES);
  request.send(new FormData(form));
  setBusy(true);
  show("Sending the file", 0);
}

// Gives the last line, and the bytes that came after it.
async function followSteps(reader) {
  let bytes = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    bytes = bytes.concat(Array.from(read.value));
    for (let end; (end = bytes.indexOf(10)) >= 0; ) {
      const step = JSON.parse(String.fromCharCode(...bytes.splice(0, end + 1)));
      if (!step.doing) return [step, Uint8Array.from(bytes)];
      show(step.doing, step.percent);
    }
  }
  throw new Error("The answer was cut short.");
}

async function receiveFile(reader, start, size) {
  const chunks = [start];
  for (let received = start.length; received < size; received += chunks.at(-1).length) {
    show("Downloading", (100 * received) / size);
    const { done, value } = await reader.read();
    if (done) throw new Error("The file was cut short.");
    chunks.push(value);
  }
  return new Blob(chunks, { type: "application/zip" });
}

// Gives the reason, if there is no file.
async function download() {
  const response = await fetch(form.action, { method: "POST", headers: { Accept: LINES }, body: new FormData(form) });
  if ([403, 404].includes(response.status)) return SIGNED_OUT;
  const reader = response.body.getReader();
  const [last, start] = await followSteps(reader);
  if (last.refusal) return last.refusal;
  const href = URL.createObjectURL(await receiveFile(reader, start, last.size));
  Object.assign(document.createElement("a"), { href, download: last.name }).click();
}

async function exportCampaign() {
  setBusy(true);
  show("Packing the story", 0);
  setBusy(false, await download().catch(() => "The site stopped answering, and no file was saved. Try again."));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (progress.hidden) (form.id === "export" ? exportCampaign : importCampaign)();
});
