// <effect-editor>: rows of dropdowns over one hidden input. What fits, and what a row says, both
// come from the server. Its `holder`, `references` and `aim` attributes may change at any time.
// `aim` is the target of the Skill, item or Tactic, which a new row's "To" follows.

const OBVIOUS_TRIGGERS = ["always", "wielded", "on_use"];
const vocabularies = new Map();
let lastId = 0;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function ask(url, query) {
  const response = await fetch(`${url}?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

const isCondition = (field) => field.name.startsWith("if_");
const isReference = (field) => field.kind === "skill" || field.kind === "condition";
const isBlank = (value) => value === undefined || value === null || value === "" || value === false;

class EffectEditor extends HTMLElement {
  static observedAttributes = ["holder", "references", "aim"];

  connectedCallback() {
    if (!document.getElementById("effect-editor-styles")) {
      document.head.append(make("link", { id: "effect-editor-styles", rel: "stylesheet", href: this.dataset.styles }));
    }
    this.load();
  }

  attributeChangedCallback(name, before, after) {
    if (!this.isConnected || before === null || before === after) return;
    if (name === "aim") this.followAim();
    else this.load({ refit: true });
  }

  followAim() {
    if (!this.list) return;
    for (const { row } of this.list.children) row.followUsualTarget();
    this.store();
  }

  // Only a `refit` rewrites the input, so that opening a page is not taken for an edit.
  async load({ refit = false } = {}) {
    const holder = this.getAttribute("holder");
    if (!vocabularies.has(holder)) vocabularies.set(holder, ask(this.dataset.vocabulary, { holder }));
    const vocabulary = await vocabularies.get(holder).catch(() => null);
    if (holder !== this.getAttribute("holder")) return;
    this.input = this.querySelector("input[type=hidden]");
    this.input.onchange = () => this.load(); // A draft has been put back.
    if (!vocabulary) {
      vocabularies.delete(holder);
      this.replaceChildren(this.input, this.button("The effects did not load. Try again", () => this.load()));
      return;
    }
    this.vocabulary = vocabulary;
    this.references = JSON.parse(this.getAttribute("references")).map(([kind, uuid, name, retired]) => ({ kind, uuid, name, retired }));
    this.list = make("ol", { className: "effect-rows" }, ...this.storedRows().map((row) => new EffectRow(this, row, { settled: true }).element));
    this.adder = this.button("Add an effect", () => this.add());
    this.replaceChildren(this.input, this.list, this.adder);
    if (refit) this.store();
    else this.limitRows();
  }

  storedRows() {
    try {
      return JSON.parse(this.input.value).rows.map((row) => ({ ...row }));
    } catch {
      return [];
    }
  }

  button(textContent, onclick) {
    return make("button", { type: "button", className: "effect-button", textContent, onclick });
  }

  add() {
    const when = this.vocabulary.when.find(({ value }) => OBVIOUS_TRIGGERS.includes(value))?.value;
    const row = new EffectRow(this, { when });
    this.list.append(row.element);
    row.focus(when ? "do" : "when");
    this.changed();
  }

  store() {
    const rows = [...this.list.children].map(({ row }) => row.value());
    this.input.value = JSON.stringify({ version: this.vocabulary.version, rows });
    this.limitRows();
  }

  limitRows() {
    this.adder.hidden = this.list.children.length >= this.vocabulary.most_rows;
  }

  changed() {
    this.store();
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

class EffectRow {
  // `typed` keeps the parts that have gone out of sight, for an author who changes their mind.
  // A `settled` row was written before, so its "To" stays as it is until its "Do" changes.
  constructor(editor, typed, { settled = false } = {}) {
    Object.assign(this, { editor, typed, settled });
    this.parts = make("div", { className: "effect-parts" });
    this.conditions = make("div", { className: "effect-parts" });
    const open = Object.keys(typed).some((name) => isCondition({ name }));
    this.folder = make("details", { open }, make("summary", {}, "Only if…"), this.conditions);
    this.reading = make("p", { className: "effect-sentence", ariaLive: "polite" });
    const remove = editor.button("Remove", () => {
      this.element.remove();
      editor.changed();
      editor.adder.focus();
    });
    const head = make("div", { className: "effect-head" }, this.reading, remove);
    this.element = make("li", { className: "effect-row", row: this }, head, this.parts, this.folder);
    this.draw();
    // A Method's page has dozens of rows folded away, which need not ask for their sentences.
    const watcher = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      this.read();
    }, { rootMargin: "100%" });
    watcher.observe(this.element);
  }

  // The fields to ask for now, each settled by the answers before it.
  fields() {
    const { when: triggers, fields, labels } = this.editor.vocabulary;
    const trigger = triggers.find(({ value }) => value === this.typed.when);
    const verb = trigger?.do.find(({ value }) => value === this.typed.do);
    const dropdown = (name, label, offers) => {
      const choices = offers.map((offer) => [offer.value, offer.label]);
      const chosen = this.typed[name];
      if (chosen && !offers.some(({ value }) => value === chosen)) {
        choices.push([chosen, `${labels[name][chosen] ?? chosen} (does not fit)`]);
      }
      return { name, label, choices, kind: "choice", required: true };
    };
    const own = (verb?.fields ?? []).map((index) => fields[index]);
    const answerTo = (name) => this.answer(own.find((field) => field.name === name)) ?? "";
    const asked = own.filter(({ asked_if }) => !asked_if || asked_if[1].includes(answerTo(asked_if[0])));
    this.fits = Boolean(verb);
    return [dropdown("when", "When", triggers), dropdown("do", "Do", trigger?.do ?? []), ...asked];
  }

  choices(field) {
    if (!isReference(field)) return field.choices;
    return this.editor.references
      .filter(({ kind, uuid, retired }) => kind === field.kind && (!retired || uuid === this.typed[field.name]))
      .map(({ uuid, name }) => [uuid, name]);
  }

  answer(field) {
    if (!field) return undefined;
    const typed = this.typed[field.name];
    if (field.kind === "number") {
      if (typed === "" || typeof typed === "number") return typed;
      return field.required ? Math.max(field.least, 1) : undefined;
    }
    if (field.kind === "text" || field.kind === "flag") return typed;
    if (this.choices(field).some(([value]) => value === typed)) return typed;
    return (field.name === "to" && this.usualTarget()) || field.default;
  }

  usualTarget() {
    const { editor, typed } = this;
    const byAim = this.settled ? null : editor.vocabulary.usual_targets[`${typed.when} ${typed.do}`];
    return (byAim?.[editor.getAttribute("aim")] ?? byAim?.any)?.[typed.amount < 0 ? 1 : 0];
  }

  // In place, since a number may be half typed.
  followUsualTarget() {
    const select = this.element.querySelector('[data-part="to"]');
    const to = this.value().to ?? "";
    if (!select || select.value === to) return;
    select.value = to;
    this.read();
  }

  value() {
    const answers = this.fields().map((field) => [field.name, this.answer(field)]);
    const entries = this.fits ? answers : Object.entries(this.typed);
    return Object.fromEntries(entries.filter(([, value]) => !isBlank(value)));
  }

  draw() {
    const fields = this.fields();
    this.parts.replaceChildren(...fields.filter((field) => !isCondition(field)).map((field) => this.part(field)));
    this.conditions.replaceChildren(...fields.filter(isCondition).map((field) => this.part(field)));
    this.folder.hidden = !fields.some(isCondition);
  }

  part(field) {
    const control = this.control(field);
    control.id = `effect-part-${++lastId}`;
    control.dataset.part = field.name;
    const redraws = control.tagName === "SELECT";
    control.addEventListener(redraws ? "change" : "input", () => {
      const { type, value, checked } = control;
      this.typed[field.name] = type === "checkbox" ? checked : type === "number" && value ? Number(value) : value;
      if (field.name === "do") this.settled = false;
      if (redraws) {
        this.draw();
        this.focus(field.name);
      }
      this.followUsualTarget();
      this.editor.changed();
      this.read();
    });
    const label = make("label", { htmlFor: control.id }, field.label);
    return make("div", { className: `effect-part effect-${field.kind}` }, label, control);
  }

  control(field) {
    const value = this.answer(field) ?? "";
    if (field.kind === "flag") return make("input", { type: "checkbox", checked: value === true });
    if (field.kind === "text") return make("input", { type: "text", maxLength: field.most, value });
    if (field.kind === "number") return make("input", { type: "number", min: field.least, max: field.most, value });
    const choices = this.choices(field);
    const none = isReference(field) && !choices.length;
    const blank = none ? "None written yet" : field.required ? "Choose…" : "Any";
    const options = [...(field.default ? [] : [["", blank]]), ...choices];
    return make("select", {}, ...options.map(([each, label]) => new Option(label, each, false, each === value)));
  }

  focus(name) {
    this.element.querySelector(`[data-part="${name}"]`)?.focus();
  }

  async read() {
    const { editor } = this;
    const row = this.value();
    const name = editor.references.find(({ uuid }) => Object.values(row).includes(uuid))?.name ?? "";
    const asking = ask(editor.dataset.sentence, { holder: editor.getAttribute("holder"), row: JSON.stringify(row), name });
    this.latest = asking;
    const answer = await asking.catch(() => ({ fault: "The server did not answer, so this is not read back yet." }));
    if (this.latest !== asking) return;
    this.reading.textContent = answer.sentence ?? answer.fault;
    this.reading.classList.toggle("unfinished", !answer.sentence);
    for (const control of this.element.querySelectorAll("[data-part]")) {
      control.ariaInvalid = String(control.dataset.part === answer.part);
    }
    if (answer.part?.startsWith("if_")) this.folder.open = true;
  }
}

customElements.define("effect-editor", EffectEditor);
