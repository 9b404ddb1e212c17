// A picture that is pasted, dropped or chosen is sent at once, and its name goes into the text or the page's own box.
import { boxOf, eachEditor, post, say } from "./asking.js";

// A file that is dropped just beside an editor must not take the browser away from it.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    const isOpen = document.querySelector("[data-page-editor]:not(dialog:not([open]) *)");
    if (isOpen && event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

eachEditor((root) => {
  const [text, own] = [boxOf(root), boxOf(root, "picture")];
  const chooser = root.querySelector("[type=file]");
  const form = root.closest("form");
  const thumbnail = Object.assign(document.createElement("img"), { alt: "The page's picture" });
  own.after(thumbnail);
  let choosingFor;
  let sending = 0;

  async function add(files, beside) {
    const faults = [];
    let before = text.value.slice(0, text.selectionEnd);
    sending++;
    for (const file of beside === "text" ? files : files.slice(0, 1)) {
      say(root, `Adding ${file.name}…`, { beside });
      const body = new FormData();
      body.set("picture", file);
      try {
        const { embed } = await (await post(root, root.dataset.uploads, body)).json();
        if (beside === "text") before = insert(embed, before);
        else choose(embed);
      } catch (error) {
        faults.push(`${file.name} was not added. ${error.message}`);
      }
    }
    sending--;
    say(root, faults.join("\n"), { beside, failed: true });
  }

  // Where it was asked for, unless what stood `before` that place has changed. Gives what now does.
  function insert(embed, before) {
    const at = text.value.startsWith(before) ? before.length : text.selectionEnd;
    const gap = (letter) => (letter && letter !== "\n" ? "\n" : "");
    const words = gap(text.value[at - 1]) + embed + gap(text.value[at]);
    if (text.selectionStart === at && [text, root.querySelector("[data-adds=text]")].includes(document.activeElement)) {
      editor.type(text, words);
    } else {
      text.setRangeText(words, at, at, "preserve");
      text.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return text.value.slice(0, at + words.length);
  }

  function choose(embed) {
    own.value = embed;
    for (const type of ["input", "change"]) own.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function showOwn() {
    const name = own.value.match(/\[\[([^\]|]+)/)?.[1];
    thumbnail.hidden = root.querySelector("[data-removes]").hidden = !name;
    if (name) thumbnail.src = `${root.dataset.pictures}?${new URLSearchParams({ name, w: 96 })}`;
  }

  function take(event, { files }) {
    if (!files.length) return;
    event.preventDefault();
    add([...files], event.target.closest("[data-own-picture]") ? "picture" : "text");
  }

  // A word processor offers a picture of its text as well as the text.
  root.addEventListener("paste", (event) => event.clipboardData.types.includes("text/plain") || take(event, event.clipboardData));
  root.addEventListener("drop", (event) => take(event, event.dataTransfer));
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(type, ({ dataTransfer }) => root.classList.toggle("dropping", type === "dragover" && dataTransfer.types.includes("Files")));
  }
  root.addEventListener("click", ({ target }) => {
    if (target.closest("[data-removes]")) {
      choose("");
      root.querySelector("[data-adds=picture]").focus();
    }
    if (!target.closest("[data-adds]")) return;
    choosingFor = target.closest("[data-adds]").dataset.adds;
    chooser.multiple = choosingFor === "text";
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    add([...chooser.files], choosingFor ?? "text");
    chooser.value = "";
  });
  own.addEventListener("input", showOwn);
  showOwn();

  // Captured, so that neither htmx nor the draft takes it for sent.
  form.addEventListener("submit", (event) => {
    if (!sending) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    say(root, "A picture is still on its way. Save when it has arrived.", { failed: true });
  }, true);
});
