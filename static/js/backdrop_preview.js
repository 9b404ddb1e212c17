// Shows the backdrop that a dialog's title, place and choices give, as they change.

const PAUSE_MS = 150;

customElements.define("backdrop-preview", class extends HTMLElement {
  connectedCallback() {
    this.form = this.closest("form");
    this.first = this.innerHTML;
    this.form.addEventListener("input", () => this.soon());
    // A chosen file wins over a drawing, and a browser has no button to put one back.
    this.form.addEventListener("click", ({ target }) => {
      if (target.name !== "drawing") return;
      if (this.form.elements.picture) this.form.elements.picture.value = "";
      this.soon();
    });
    // The choices unfold at the dialog's foot, where they would be out of sight.
    const fold = this.form.querySelector("details:has(.thumbnails)");
    fold?.firstElementChild.addEventListener("click", () => requestAnimationFrame(() => fold.open && fold.scrollIntoView()));
    this.soon(); // A refused form or a draft may have answers already.
  }

  soon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.show(), PAUSE_MS);
  }

  async show() {
    const turn = this.timer;
    const { title, place, page, drawing, light, weather, picture } = this.form.elements;
    const query = { title: title?.value ?? this.dataset.title, drawing: drawing.value, light: light.value, weather: weather.value };
    for (const box of [place, page]) if (box) query[box.name] = box.value;
    const [file] = picture?.files ?? [];
    const html = file || drawing.value === "uploaded" ? this.first : await this.fetched(query);
    const address = file && (await dataAddress(file));
    if (turn !== this.timer || !html || (!file && html === this.shown)) return;
    this.innerHTML = html;
    this.shown = file ? null : html;
    if (!file) return;
    this.querySelector("img").replaceWith(Object.assign(new Image(), { src: address, alt: "", className: "uploaded" }));
    this.querySelector("small").textContent = `Backdrop: ${file.name}`;
  }

  // With no connection the last preview stays.
  async fetched(query) {
    const answer = await fetch(`${this.dataset.from}?${new URLSearchParams(query)}`).catch(() => null);
    return answer?.ok ? answer.text() : "";
  }
});

// The site's policy allows a picture at a data address, but not at a blob's.
function dataAddress(file) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
    reader.readAsDataURL(file);
  });
}
