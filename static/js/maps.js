// A map to pan and pinch. The stream keeps its list of pins up to date and leaves its frame alone,
// so each viewer keeps their place. The markers follow the list.
const POINT_MS = 3500;
const BETWEEN_POINTS_MS = 300;
const SETTLE_MS = 2000;
// The first picture is a small one. The whole comes when somebody zooms in past it.
const SMALL = 2000;
// With more pins than this in sight, names show only on hover or focus.
const MOST_NAMES = 40;

const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
const percent = (share) => Math.min(100, Math.max(0, share * 100)).toFixed(2);

class LiveMap extends HTMLElement {
  static observedAttributes = ["data-picture"];
  pointedAt = 0;

  connectedCallback() {
    this.sync();
  }

  disconnectedCallback() {
    this.sync();
  }

  attributeChangedCallback() {
    this.sync();
  }

  // A morph may only be moving it, or may turn it into another map. So look once that is over.
  async sync() {
    await import(this.dataset.library);
    await new Promise((resolve) => setTimeout(resolve));
    const wanted = this.isConnected && this.dataset.picture;
    if (wanted === this.showing) return;
    if (this.map) this.stop();
    this.showing = wanted;
    if (wanted) this.start();
  }

  start() {
    this.closest("details")?.toggleAttribute("open", true);
    [this.markers, this.wholeZoom, this.ending] = [new Map(), undefined, new AbortController()];
    this.canvas = this.querySelector(".map-canvas");
    this.prompt = this.querySelector(".map-prompt");
    this.size = { x: Number(this.dataset.width), y: Number(this.dataset.height) };
    this.bounds = L.latLngBounds([0, 0], [-this.size.y, this.size.x]);
    this.canvas.parentElement.style.setProperty("--shape", this.size.x / this.size.y);
    this.mount();
    this.listen();
    this.drawPins();
    this.heard = new Set(this.points().map((each) => each.dataset.key));
    this.watchers = [new ResizeObserver(() => this.resized()), new MutationObserver(() => this.drawPins()), new MutationObserver(() => this.drawPoints())];
    this.watchers[0].observe(this.canvas);
    this.watchers[1].observe(this.querySelector(".map-pins ul"), { childList: true, subtree: true, attributes: true, characterData: true });
    this.watchers[2].observe(document.getElementById("panel-map_points"), { childList: true, subtree: true, attributes: true });
  }

  stop() {
    for (const watcher of this.watchers) watcher.disconnect();
    this.ending.abort();
    this.aim(null);
    this.map.remove();
    this.map = null;
  }

  mount() {
    const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.map = L.map(this.canvas, {
      crs: L.CRS.Simple, attributionControl: false, doubleClickZoom: false, trackResize: false,
      minZoom: -10, maxZoom: 2, zoomSnap: 0, zoomDelta: 0.75, zoomAnimation: moves, inertia: moves, keyboardPanDelta: 30,
      // In a page of text the wheel scrolls the page, until the map has been touched.
      scrollWheelZoom: !this.closest("#panel-page_map"),
    });
    this.map.setView(this.bounds.getCenter(), 0);
    this.resized();
    const small = this.size.x > SMALL ? `?w=${SMALL}` : "";
    const picture = L.imageOverlay(this.dataset.picture + small, this.bounds, { alt: this.dataset.alt }).addTo(this.map);
    const sharpen = () => {
      if (this.size.x * 2 ** this.map.getZoom() * devicePixelRatio <= SMALL) return;
      this.map.off("zoomend", sharpen);
      picture.setUrl(this.dataset.picture);
    };
    if (small) {
      this.map.on("zoomend", sharpen);
      picture.once("load", sharpen);
    }
  }

  // Whoever has not zoomed in goes on seeing all of it.
  resized() {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    const sawAll = this.wholeZoom === undefined || this.map.getZoom() <= this.wholeZoom + 0.01;
    this.wholeZoom = Math.log2(Math.min(clientWidth / this.size.x, clientHeight / this.size.y));
    Object.assign(this.map.options, { minZoom: this.wholeZoom, maxZoom: Math.max(1, this.wholeZoom + 2.5) });
    this.map.invalidateSize({ animate: false });
    if (sawAll) this.map.setView(this.bounds.getCenter(), this.wholeZoom, { animate: false });
    this.map.fire("zoomlevelschange");
  }

  at({ x, y }) {
    return L.latLng((-y * this.size.y) / 100, (x * this.size.x) / 100);
  }

  placeOf({ lat, lng }) {
    return { x: percent(lng / this.size.x), y: percent(-lat / this.size.y) };
  }

  listen() {
    // Captured, since Leaflet stops a click inside a pin's card.
    const on = (type, listener) => this.addEventListener(type, listener, { capture: true, signal: this.ending.signal });
    this.map.on("focus", () => this.map.scrollWheelZoom.enable());
    this.map.on("moveend", () => this.settled());
    // The tap that closes a pin's card is not meant as pointing.
    this.map.on("preclick", () => (this.closing = Boolean(this.canvas.querySelector(".pin-card"))));
    this.map.on("click", ({ latlng }) => this.closing || (this.bounds.contains(latlng) && this.choose(latlng)));
    // The middle is marked only for whoever is using the keyboard.
    on("keyup", () => this.canvas.classList.add("by-keys"));
    on("pointerdown", () => this.canvas.classList.remove("by-keys"));
    on("keydown", (event) => {
      this.canvas.classList.add("by-keys");
      if (event.key === "Escape") this.aim(null);
      if (event.key !== "Enter" || event.target !== this.canvas) return;
      event.preventDefault();
      this.choose(this.map.getCenter());
    });
    on("click", ({ target }) => target.closest("button") && this.pressed(target.closest("button")));
  }

  // The middle stays on the picture, so it cannot be lost, and the keyboard can reach its corners.
  settled() {
    const middle = this.map.getCenter();
    if (!this.bounds.pad(0.01).contains(middle)) this.map.panTo(this.at(this.placeOf(middle)));
    const view = this.map.getBounds();
    const inSight = [...this.markers.values()].filter((marker) => view.contains(marker.getLatLng()));
    this.canvas.classList.toggle("crowded", inSight.length > (MOST_NAMES * Math.min(this.canvas.clientWidth, 1000)) / 1000);
  }

  pressed(button) {
    const { dataset } = button;
    const marker = this.markers.get(button.closest("[data-pin]")?.dataset.pin);
    if (button.closest(".pin-card")) setTimeout(() => this.map?.closePopup());
    if ("aims" in dataset) this.aim({ ...dataset, from: button }, marker);
    if ("points" in dataset) this.point(marker.getLatLng());
    if ("finds" in dataset) this.find(marker);
    if ("cancels" in dataset) this.aim(null);
    if ("frames" in dataset) {
      const view = this.map.getBounds();
      button.closest("details").open = false;
      this.point(view.getCenter(), { span: percent((view.getEast() - view.getWest()) / this.size.x) });
    }
  }

  find(marker) {
    this.canvas.scrollIntoView({ block: "nearest" });
    this.map.setView(marker.getLatLng(), Math.max(this.map.getZoom(), this.wholeZoom + 1));
    this.flash(marker.getLatLng(), "");
  }

  // The next tap on the map, or Enter, says where. With null, taps point again.
  aim(wanted, marker) {
    const before = this.aiming;
    this.aiming = wanted;
    this.canvas.classList.toggle("aiming", Boolean(wanted));
    this.prompt.replaceChildren();
    if (!wanted) return before?.from.focus({ preventScroll: true });
    const cancel = Object.assign(make("button", "btn btn-link", "Cancel"), { type: "button" });
    cancel.dataset.cancels = "";
    this.prompt.append(make("span", "", `Tap the place ${wanted.aims}, or use the arrow keys and Enter.`), cancel);
    this.canvas.focus({ preventScroll: true });
    this.canvas.scrollIntoView({ block: "nearest" });
    if (marker && this.canvas.matches(".by-keys")) this.map.panTo(marker.getLatLng(), { animate: false });
  }

  choose(latlng) {
    const { aiming } = this;
    if (!aiming) return this.point(latlng);
    this.aim(null);
    const place = this.placeOf(latlng);
    if (aiming.asks) htmx.ajax("GET", `${aiming.asks}&${new URLSearchParams(place)}`, { source: this.prompt, target: "#dialog" });
    else this.send(aiming.sends, { ...Object.fromEntries(new URLSearchParams(aiming.with)), ...place });
  }

  send(address, values) {
    return htmx.ajax("POST", address, { source: this.prompt, values, swap: "none" });
  }

  point(latlng, more = {}) {
    if (!this.dataset.point || Date.now() - this.pointedAt < BETWEEN_POINTS_MS) return;
    this.pointedAt = Date.now();
    this.send(this.dataset.point, { ...this.placeOf(latlng), ...more });
  }

  drawPins() {
    const items = new Map([...this.querySelectorAll(".map-pins li")].map((item) => [item.dataset.pin, item]));
    for (const [id, marker] of this.markers) {
      if (items.has(id)) continue;
      marker.remove();
      this.markers.delete(id);
    }
    for (const [id, item] of items) {
      const { look } = item.dataset;
      const name = item.querySelector("bdi").textContent;
      const marker = this.markers.get(id) ?? this.addMarker(id);
      if (marker.drawn !== `${look} ${name}`) {
        marker.drawn = `${look} ${name}`;
        marker.setIcon(L.divIcon({ className: `map-marker ${look}`, html: make("bdi", "", name), iconSize: [44, 44] }));
      }
      if (!marker.held) marker.setLatLng(this.at(item.dataset));
      marker.setZIndexOffset(look === "the-party" ? 1000 : 0).addTo(this.map);
    }
    this.settled();
  }

  // Markers take no tab stop: the list is the keyboard's way to each pin.
  addMarker(id) {
    const marker = L.marker([0, 0], { keyboard: false, interactive: Boolean(this.dataset.point), draggable: Boolean(this.dataset.move), autoPan: true });
    marker.on("click", () => (this.aiming ? this.choose(marker.getLatLng()) : this.openCard(id, marker)));
    marker.on("dragstart", () => (marker.held = true));
    marker.on("dragend", async () => {
      marker.held = false;
      await this.send(this.dataset.move, { pin: id, ...this.placeOf(marker.getLatLng()) });
      setTimeout(() => this.map && this.drawPins(), SETTLE_MS); // Back to its place, if that was refused.
    });
    marker.on("remove", () => this.carded === id && this.map?.closePopup());
    this.markers.set(id, marker);
    return marker;
  }

  // Given a string, Leaflet would take it for HTML.
  openCard(id, marker) {
    const card = make("div", "pin-card");
    card.dataset.pin = this.carded = id;
    card.append(...this.querySelector(`.map-pins [data-pin="${id}"]`).cloneNode(true).children);
    for (const each of card.querySelectorAll("[data-htmx-powered]")) each.removeAttribute("data-htmx-powered");
    L.popup({ closeButton: false, minWidth: 190, maxWidth: 240, offset: [0, -4], autoPanPaddingTopLeft: [60, 5] }).setLatLng(marker.getLatLng()).setContent(card).openOn(this.map);
    htmx.process(card);
  }

  points() {
    return [...document.querySelectorAll(`[data-points-on="${this.dataset.map}"] > i`)];
  }

  drawPoints() {
    for (const { dataset, textContent: who } of this.points().filter((each) => !this.heard.has(each.dataset.key))) {
      const [place, span] = [this.at(dataset), Number(dataset.span)];
      this.heard.add(dataset.key);
      this.flash(place, who);
      const said = document.getElementById("announcer")?.appendChild(make("p", "", `${who} points ${this.near(place)}.`));
      setTimeout(() => said?.remove(), POINT_MS);
      // Nobody can pan a TV. Every other screen stays where its viewer put it.
      if (this.dataset.point) continue;
      if (span) this.map.setView(place, span < 100 ? Math.log2((this.canvas.clientWidth * 100) / (span * this.size.x)) : this.wholeZoom);
      else if (!this.map.getBounds().contains(place)) this.map.panTo(place);
    }
  }

  near(place) {
    const away = (marker) => this.map.distance(marker.getLatLng(), place);
    const [nearest] = [...this.markers.values()].sort((one, other) => away(one) - away(other));
    return nearest && away(nearest) < this.size.x / 10 ? `near ${nearest.getElement().textContent}` : "at the map";
  }

  // One that is out of this viewer's sight shows at the nearest edge.
  flash(place, who) {
    const view = this.map.getBounds().pad(-0.04);
    const within = (value, least, most) => Math.min(most, Math.max(least, value));
    const isAway = who && this.dataset.point && !this.map.getBounds().contains(place);
    const where = isAway ? [within(place.lat, view.getSouth(), view.getNorth()), within(place.lng, view.getWest(), view.getEast())] : place;
    const icon = L.divIcon({ className: "map-point", html: make("bdi", "", isAway ? `${who}, this way` : who), iconSize: [44, 44] });
    const ring = L.marker(where, { icon, interactive: false, keyboard: false, zIndexOffset: 2000 }).addTo(this.map);
    setTimeout(() => ring.remove(), POINT_MS);
  }
}

customElements.define("live-map", LiveMap);
