// The live part of an explorer, independent of its host. markup.py writes the HTML that this module
// operates, and frames.py answers its requests. docs/explorers.md describes the interface.

const PLAY_INTERVAL_MS = 140;
// Below this stage width the picture's text is under 11 px, so each panel gets its own tile.
const MIN_UNSTACKED_WIDTH = 700;
const ARROW_KEYS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
const SHIFT_STOP_COUNT = 10;
// Prefetching competes with painting, so most of it waits until the controls have paused, or are idle.
const [MOVING, PAUSED, IDLE] = [0, 1, 2];
// A slider that is moved repeatedly must rest for longer than the gap between its moves to count as paused.
const [PAUSE_DELAY_MS, REPEAT_PAUSE_DELAY_MS, IDLE_DELAY_MS] = [25, 100, 250];
// In order of priority: from `phase` on, the stops within `distance` are drawn, of the active slider or of the others.
const PREFETCH_TIERS = [
  { isActive: true, distance: 1, phase: MOVING },
  { isActive: false, distance: 1, phase: PAUSED },
  { isActive: true, distance: 4, phase: MOVING },
  { isActive: true, distance: 8, phase: PAUSED },
  { isActive: true, distance: Infinity, phase: IDLE },
  { isActive: false, distance: 8, phase: IDLE },
];
// Batches start small, so that the nearest frames arrive at once.
const MIN_BATCH_SIZE = 2;

/** The picture: one tile, or in a narrow window one tile for each panel. */
class Stage {
  #element;
  #template;
  #frame;

  constructor(element, tileStyles, signal, onLayout) {
    this.#element = element;
    this.#template = element.querySelector(".gd-tile").cloneNode(true);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const isStacked = contentRect.width < MIN_UNSTACKED_WIDTH;
      if (!contentRect.width || isStacked === element.classList.contains("gd-stacked")) return;
      // Resizing the observed element inside this callback would raise a ResizeObserver loop error.
      requestAnimationFrame(() => {
        element.classList.toggle("gd-stacked", isStacked);
        const tiles = isStacked ? tileStyles.map(this.#buildTile, this) : [this.#template.cloneNode(true)];
        element.querySelector(".gd-tiles").replaceChildren(...tiles);
        if (this.#frame) this.#paint();
        onLayout();
      });
    });
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Display `frame` or, if it is undefined, mark the displayed one as out of date. */
  show(frame) {
    const isBusy = frame ? null : "true";
    if (this.#element.ariaBusy !== isBusy) this.#element.ariaBusy = isBusy;
    if (!frame || frame.html === this.#frame?.html && `${frame.handles}` === `${this.#frame.handles}`) return;
    this.#frame = frame;
    this.#paint();
  }

  #buildTile(style, index) {
    const tile = this.#template.cloneNode(true);
    tile.style.cssText = style;
    for (const handle of tile.querySelectorAll(`[data-panel]:not([data-panel="${index}"])`)) handle.remove();
    if (index > 0) for (const copy of tile.querySelectorAll("img, .gd-overlay")) copy.ariaHidden = "true";
    return tile;
  }

  #paint() {
    const template = document.createElement("template");
    template.innerHTML = this.#frame.html;
    const [svg, caption] = template.content.children;
    for (const [index, overlay] of this.#element.querySelectorAll(".gd-overlay").entries()) {
      overlay.replaceChildren(index ? svg.cloneNode(true) : svg);
    }
    this.#element.querySelector(".gd-caption").replaceWith(caption);
    for (const handle of this.#element.querySelectorAll(".gd-handle")) {
      handle.style.cssText = this.#frame.handles[handle.parentElement.dataset.handle] ?? handle.style.cssText;
    }
  }
}

class View {
  #root;
  #config;
  #host;
  #stage;
  #controls = {}; // by name: {value, text, index}
  #frames = new Map(); // by key
  #queue = []; // inputs that Python must resolve: {build, isDrag}
  #request = null; // the input or draw request in flight: {overridden}
  #prefetchRequest = null;
  #activeSlider = null;
  #editedBox = null; // holds typed text that has not been submitted
  #playTimer = null;
  #isOnline = true;
  #failedKey = null;
  #isInUse = false; // nothing is drawn ahead until the pointer or the focus has entered
  #direction = 1; // of the latest slider move
  #changedNames = []; // the controls in the latest change
  #phase = IDLE;
  #phaseTimers = [];
  #refusedPrefetchKey = null;
  #latencyMs = 0; // of the latest prefetch request

  constructor(root, config, host, signal) {
    [this.#root, this.#config, this.#host] = [root, config, host];
    this.#stage = new Stage(root.querySelector(".gd-stage"), config.tiles, signal, () => this.#labelHandles());
    const listeners = {
      click: this.#handleClick,
      change: this.#handleChange,
      input: this.#handleInput,
      focusout: () => (this.#editedBox = null),
      keydown: this.#handleKey,
      pointerdown: this.#handlePointerDown,
      pointerover: this.#handleApproach,
      focusin: this.#handleApproach,
    };
    for (const [type, listener] of Object.entries(listeners)) {
      root.addEventListener(type, listener.bind(this), { signal });
    }
    for (const type of config.callsUserCode ? ["keydown", "pointerdown"] : []) {
      addEventListener(type, this.#handleOutsideInput.bind(this), { capture: true, signal });
    }
    signal.addEventListener("abort", () => this.setOnline(false));
  }

  /** The value of every control, by name. */
  get settings() {
    return Object.fromEntries(Object.entries(this.#controls).map(([name, { value }]) => [name, value]));
  }

  /** Display a state from `FrameServer.build_state`. Its `frames` are optional. */
  show({ controls, frames = [] }) {
    this.#pause();
    this.#activeSlider = null;
    this.#update(controls, frames, false);
  }

  /** Report that the user moved the slider `name` to the stop `index`. */
  moveSlider(name, index) {
    this.#clearNotices();
    this.#isInUse = true;
    this.#selectStop(name, index);
  }

  /** Stop or resume making requests. Replies to those in flight are ignored. */
  setOnline(isOnline) {
    this.#isOnline = isOnline;
    this.#queue = [];
    this.#request = this.#prefetchRequest = this.#failedKey = null;
    this.#pause();
    this.#sendRequests();
  }

  #computeKey(settings) {
    return JSON.stringify(Object.keys(this.#controls).map((name) => settings[name]));
  }

  #getFrame(settings = this.settings) {
    return this.#frames.get(this.#computeKey(settings));
  }

  #selectStop(name, index) {
    const { stops, texts } = this.#config.sliders[name];
    this.#direction = Math.sign(index - this.#controls[name].index) || 1;
    this.#activeSlider = name;
    this.#update({ [name]: { value: stops[index], text: texts[index], index } });
  }

  #update(changes = {}, frames = [], isUserInput = true) {
    const names = Object.keys(changes);
    for (const name of names) this.#request?.overridden.add(name);
    Object.assign(this.#controls, changes);
    if (names.length) this.#restartPhases(names);
    for (const frame of frames) this.#frames.set(this.#computeKey(frame.settings), frame);
    this.#evictFrames();
    this.#stage.show(this.#getFrame());
    this.#sendRequests();
    if (!names.length) return;
    this.#showControls(names);
    this.#host.onChange({ ...this.#controls }, isUserInput);
  }

  #restartPhases(changedNames) {
    const isRepeat = this.#phase !== IDLE && `${changedNames}` === `${this.#changedNames}`;
    [this.#phase, this.#changedNames] = [MOVING, changedNames];
    const enterPhase = (phase) => {
      this.#phase = phase;
      this.#sendRequests();
    };
    this.#phaseTimers.forEach((timer) => clearTimeout(timer));
    this.#phaseTimers = [
      setTimeout(enterPhase, isRepeat ? REPEAT_PAUSE_DELAY_MS : PAUSE_DELAY_MS, PAUSED),
      setTimeout(enterPhase, IDLE_DELAY_MS, IDLE),
    ];
  }

  /** Keep only the frames that one move of a prefetched control can reach, which bounds the cache. */
  #evictFrames() {
    const names = Object.keys(this.#controls);
    for (const [key, { settings, isExpired }] of this.#frames) {
      const differing = names.filter((name) => settings[name] !== this.#controls[name].value);
      // An expired frame stays only while it is displayed.
      if (differing.length > (isExpired ? 0 : 1) || this.#config.onDemand.includes(differing[0])) this.#frames.delete(key);
    }
  }

  #showControls(names) {
    for (const input of this.#root.querySelectorAll("input[data-control]")) {
      if (!names.includes(input.dataset.control) || input === this.#editedBox) continue;
      const { value, text } = this.#controls[input.dataset.control];
      if (input.type === "checkbox") input.checked = value;
      else input.value = text;
    }
    this.#labelHandles();
  }

  #labelHandles() {
    for (const handle of this.#root.querySelectorAll(".gd-handle")) {
      const { label, names } = this.#config.handles[handle.parentElement.dataset.handle];
      handle.ariaLabel = `${label}: ${names.map((name) => this.#controls[name]?.text).join(", ")}`;
    }
  }

  #showNotice(selector, role, text = "") {
    const notice = this.#root.querySelector(selector);
    if (notice.textContent === text) return;
    notice.role = text ? role : null;
    notice.textContent = text;
  }

  #clearNotices() {
    this.#showNotice(".gd-error", "alert");
    this.#showNotice(".gd-status", "status");
  }

  // At most two requests are in flight, so a fast drag or a busy host builds no backlog of drawing.
  #sendRequests() {
    if (!this.#isOnline || this.#request || !Object.keys(this.#controls).length) return;
    if (this.#queue.length) this.#sendRequest(this.#queue.shift().build());
    else if (this.#computeKey(this.settings) === this.#failedKey) return;
    else if (!this.#getFrame()) this.#sendRequest({ type: "draw" });
    else if (this.#isInUse && !this.#prefetchRequest) this.#prefetchFrames();
  }

  async #sendRequest(message) {
    const request = (this.#request = { overridden: new Set() });
    const settings = this.settings;
    const { controls = {}, frames, error, status } = await this.#host.request({ ...message, settings });
    if (request !== this.#request) return;
    this.#request = null;
    if (status) this.#showNotice(".gd-status", "status", status);
    if (error) {
      this.#showNotice(".gd-error", "alert", error);
      this.#showControls([message.name]);
      if (message.type === "draw") this.#failedKey = this.#computeKey(settings);
    }
    // A control that changed while the request was in flight keeps its later value.
    for (const name of request.overridden) delete controls[name];
    this.#update(controls, frames);
  }

  /** A slider that has not moved yet will most likely move toward its farther end. */
  #guessDirection(name) {
    return 2 * this.#controls[name].index < this.#config.sliders[name].stops.length - 1 ? 1 : -1;
  }

  /** Return the [name, index] of each stop that should be drawn ahead and is not, in order of priority. */
  #listMissingStops(settings) {
    const missing = [];
    for (const [name, { stops, isHidden }] of Object.entries(this.#config.sliders)) {
      const isActive = name === this.#activeSlider;
      if (this.#config.onDemand.includes(name) || (isHidden && !isActive)) continue;
      const direction = isActive ? this.#direction : this.#guessDirection(name);
      for (const [index, stop] of stops.entries()) {
        const offset = (index - this.#controls[name].index) * direction;
        const tier = PREFETCH_TIERS.findIndex(
          (each) => each.isActive === isActive && Math.abs(offset) <= each.distance && each.phase <= this.#phase,
        );
        if (tier < 0 || this.#getFrame({ ...settings, [name]: stop })) continue;
        // A stop ahead of the slider counts as nearer than one behind it.
        missing.push({ name, index, tier, distance: offset < 0 ? -2.5 * offset : offset });
      }
    }
    return missing.sort((a, b) => a.tier - b.tier || a.distance - b.distance).map(({ name, index }) => [name, index]);
  }

  async #prefetchFrames() {
    const settings = this.settings;
    if (this.#computeKey(settings) === this.#refusedPrefetchKey) return;
    const stops = this.#listMissingStops(settings).slice(0, MIN_BATCH_SIZE * this.#frames.size);
    if (!stops.length) return;
    const request = (this.#prefetchRequest = { type: "prefetch", settings, stops, latencyMs: this.#latencyMs });
    const startTime = performance.now();
    const { frames } = await this.#host.request(request);
    this.#latencyMs = performance.now() - startTime;
    if (request !== this.#prefetchRequest) return;
    this.#prefetchRequest = null;
    if (!frames?.length) this.#refusedPrefetchKey = this.#computeKey(settings);
    this.#update({}, frames);
  }

  /** Queue an input. `build` runs when its turn comes, so that it sees the effect of earlier inputs. */
  #enqueue(build, isDrag = false) {
    this.#clearNotices();
    if (isDrag && this.#queue.at(-1)?.isDrag) this.#queue.pop();
    this.#queue.push({ build, isDrag });
    this.#sendRequests();
  }

  #play() {
    const { stops } = this.#config.sliders.steps;
    let hasStarted = false;
    const advance = () => {
      if (this.#queue.length || (this.#request && !hasStarted) || !this.#getFrame()) return;
      const index = stops.findIndex((stop) => stop > this.#controls.steps.value);
      if (index >= 0 || !hasStarted) this.#selectStop("steps", Math.max(index, 0));
      hasStarted = true;
      if (this.#controls.steps.value >= stops.at(-1)) this.#pause();
    };
    this.#playTimer = setInterval(advance, PLAY_INTERVAL_MS);
    this.#root.querySelector('[data-action="play"]').textContent = "Pause";
    [this.#isInUse, this.#activeSlider, this.#direction] = [true, "steps", 1];
    this.#sendRequests();
  }

  #pause() {
    if (this.#playTimer === null) return;
    clearInterval(this.#playTimer);
    this.#playTimer = null;
    const button = this.#root.querySelector('[data-action="play"]');
    if (button) button.textContent = "Play";
  }

  #handleClick({ target }) {
    const { action, value = null } = target.closest(".gd-button")?.dataset ?? {};
    if (action === "play") return this.#playTimer === null ? this.#play() : this.#pause();
    if (action === "save") {
      this.#enqueue(() => ({ type: "save", fileType: value }));
      return this.#showNotice(".gd-status", "status", "Saving…");
    }
    const build = {
      preset: () => ({ type: "preset", label: value }),
      rewind: () => ({ type: "step", steps: 0 }),
      step: () => ({ type: "step", steps: this.#controls.steps.value + Number(value) }),
    }[action];
    if (!build) return;
    this.#pause();
    this.#enqueue(build);
  }

  #handleInput({ target }) {
    // A late reply to an earlier value must not overwrite what is being typed.
    if (target.type === "text") this.#editedBox = target;
    // Clearing an error only on blur would move the button that is being clicked.
    this.#clearNotices();
  }

  #handleChange({ target }) {
    this.#editedBox = null;
    const [name, { type, checked, value }] = [target.dataset.control, target];
    if (name && type === "text") this.#enqueue(() => ({ type: "text", name, text: value }));
    if (name && type === "checkbox") this.#update({ [name]: { value: checked, text: "", index: Number(checked) } });
  }

  #handleApproach({ type, target, buttons }) {
    if (buttons) return;
    this.#isInUse = true;
    const name = target.closest(".gd-dial")?.querySelector("[data-control]")?.dataset.control;
    // Play would overwrite the step count while it is being typed.
    if (type === "focusin" && name === "steps" && target.type === "text") this.#pause();
    if (name && name !== this.#activeSlider) [this.#activeSlider, this.#direction] = [name, this.#guessDirection(name)];
    this.#sendRequests();
  }

  /** Input elsewhere in the page may run a cell that changes the learner's function, so its frames expire. */
  #handleOutsideInput({ target }) {
    if (this.#root.contains(target)) return;
    this.#isInUse = false;
    this.#prefetchRequest = null;
    for (const frame of this.#frames.values()) frame.isExpired = true;
    this.#evictFrames();
  }

  #handleKey(event) {
    if (!event.target.matches(".gd-handle") || !(event.key in ARROW_KEYS)) return;
    event.preventDefault();
    const [axis, direction] = ARROW_KEYS[event.key];
    const { names } = this.#config.handles[event.target.parentElement.dataset.handle];
    const name = names[axis] ?? names[0];
    const index = this.#controls[name].index + direction * (event.shiftKey ? SHIFT_STOP_COUNT : 1);
    this.moveSlider(name, Math.min(Math.max(index, 0), this.#config.sliders[name].stops.length - 1));
  }

  #handlePointerDown(event) {
    const { target } = event;
    // A finger on the map scrolls the page, so a touch drag starts on the handle only.
    const selector = event.pointerType === "touch" ? ".gd-handle" : ".gd-handle, .gd-drag-area";
    if (event.button !== 0 || !target.matches(selector)) return;
    event.preventDefault();
    const handle = target.parentElement;
    handle.querySelector(".gd-handle").focus({ preventScroll: true });
    this.#activeSlider = null;
    const drag = ({ clientX, clientY }) => {
      const { left, top, width, height } = handle.closest(".gd-sheet").getBoundingClientRect();
      const position = { x: (clientX - left) / width, y: (clientY - top) / height };
      this.#enqueue(() => ({ type: "drag", handle: Number(handle.dataset.handle), ...position }), true);
    };
    target.setPointerCapture(event.pointerId);
    target.onpointermove = drag;
    target.onlostpointercapture = () => (target.onpointermove = null);
    if (target.matches(".gd-drag-area")) drag(event);
  }
}

/**
 * Bring the explorer in `root` to life. Call `show` on the result to display the first state.
 *
 * @param {Element} root The `.gd-explorer` element, which holds the HTML from markup.py.
 * @param {object} config The result of `FrameServer.build_config`.
 * @param {object} host `request(message)` resolves to the result of `FrameServer.handle_request`.
 *   `onChange(controls, isUserInput)` gets each control's {value, text, index}, and positions the sliders.
 * @param {AbortSignal} signal Ends the view's timers, requests and listeners.
 */
export function attachView(root, config, host, signal = new AbortController().signal) {
  return new View(root, config, host, signal);
}
