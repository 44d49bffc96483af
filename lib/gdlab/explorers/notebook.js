// What any explorer needs from a Jupyter page: its own keyboard, a visible top, and a notice when Python is gone.

const OFFLINE_NOTICES = {
  restartedNotebook: "Python has restarted or stopped, so choose Run ▸ Run All Cells to use these controls again.",
  restartedPage: "Python has restarted or stopped, so reload this page to use these controls again.",
  disconnected: "The connection to Jupyter is lost, so start it again if it has stopped, and reload this page.",
};
const STOPPED_STATUSES = ["restarting", "autorestarting", "terminating", "dead"];
const [ATTACH_TIMEOUT_MS, REVEAL_DURATION_MS] = [2000, 600];

const isNested = (root) => Boolean(root.parentElement?.closest(".gd-explorer"));

/** Resolve to the first truthy result of `find`, which is tried once for each animation frame. */
async function waitUntil(find, signal) {
  while (!signal.aborted) {
    const result = find();
    if (result) return result;
    await new Promise(requestAnimationFrame);
  }
}

/** Keep every key that is pressed in `root` from JupyterLab's shortcuts. Escape moves the focus to the cell. */
function isolateKeyboard(root, signal) {
  root.dataset.lmSuppressShortcuts = "true";
  // A click on a part that takes no focus would otherwise focus the cell, where a letter is a command.
  root.tabIndex = -1;
  root.addEventListener("keydown", (event) => event.stopPropagation(), { signal });
  const leave = ({ key }) => key === "Escape" && root.closest(".jp-Cell")?.focus({ preventScroll: true });
  root.addEventListener("keydown", leave, { capture: true, signal });
  const focusSlider = ({ target }) =>
    target.closest(".widget-slider")?.querySelector('[role="slider"]').focus({ preventScroll: true });
  for (const type of ["pointerdown", "click"]) root.addEventListener(type, focusSlider, { capture: true, signal });
}

/** Shift+Enter scrolls to the next cell, which pushes a tall output's top off the screen. Scroll it back. */
async function revealOutput(root, signal) {
  // An output that is off the screen may stay detached indefinitely.
  const attachSignal = AbortSignal.any([signal, AbortSignal.timeout(ATTACH_TIMEOUT_MS)]);
  const cell = await waitUntil(() => root.closest(".jp-Cell"), attachSignal);
  const nextCell = cell?.nextElementSibling;
  if (!nextCell?.matches(".jp-Cell.jp-mod-active") || isNested(root)) return;
  const { top, bottom } = nextCell.getBoundingClientRect();
  if (bottom < 0 || top - root.offsetHeight > innerHeight) return; // the user has scrolled elsewhere
  const interrupted = new AbortController();
  const stop = AbortSignal.any([signal, interrupted.signal]);
  for (const type of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(type, () => interrupted.abort(), { capture: true, passive: true, signal: stop });
  }
  // JupyterLab scrolls to the next cell again whenever a cell is resized soon after the command.
  const deadline = performance.now() + REVEAL_DURATION_MS;
  await waitUntil(() => {
    root.scrollIntoView({ block: "nearest" });
    if (root.offsetHeight > cell.closest(".jp-WindowedPanel-outer")?.clientHeight) root.scrollIntoView();
    return performance.now() > deadline;
  }, stop);
  interrupted.abort();
}

/** Call `onChange` with the sentence to display whenever Python becomes unreachable, and with "" on its return. */
function watchConnection(model, onChange, signal) {
  const { kernel, context } = model.widget_manager;
  let [hasStopped, notice] = [false, ""];
  const check = () => {
    hasStopped ||= model.comm_live === false || kernel?.isDisposed || STOPPED_STATUSES.includes(kernel?.status);
    const previous = notice;
    notice = kernel && kernel.connectionStatus !== "connected" ? OFFLINE_NOTICES.disconnected : "";
    if (hasStopped) notice = context ? OFFLINE_NOTICES.restartedNotebook : OFFLINE_NOTICES.restartedPage;
    if (notice !== previous) onChange(notice);
  };
  const kernelSignals = [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed];
  for (const each of kernelSignals) each?.connect(check);
  model.on("comm_live_update", check);
  signal.addEventListener("abort", () => {
    for (const each of kernelSignals) each?.disconnect(check);
    model.off("comm_live_update", check);
  });
  check();
}

/** Display `text` above the controls in `root` and disable them or, if `text` is empty, enable them. */
function showOfflineNotice(root, text) {
  if (isNested(root)) return;
  if (text && root.contains(document.activeElement)) root.focus({ preventScroll: true });
  root.querySelector(":scope > .gd-offline")?.remove();
  for (const child of root.children) child.inert = Boolean(text);
  if (!text) return;
  root.prepend(Object.assign(document.createElement("p"), { className: "gd-offline", role: "alert", textContent: text }));
}

const watchedModels = new WeakSet();
const ignoreMessage = () => {};

/** JupyterLab keeps a closed comm until its kernel ends. Its handlers would keep `model` and all that it displays. */
function releaseOnClose(model) {
  const comm = model?.comm;
  if (!comm || watchedModels.has(model)) return;
  watchedModels.add(model);
  model.once("comm:close", () => {
    comm.on_close(ignoreMessage);
    comm.on_msg(ignoreMessage);
  });
  for (const each of [...(model.get("children") ?? []), model.get("layout"), model.get("style")]) releaseOnClose(each);
}

/** Adapt the `.gd-explorer` around `element` to the page. */
async function adaptToNotebook(element, model, signal) {
  const root = await waitUntil(() => element.closest(".gd-explorer"), signal);
  if (!root) return;
  isolateKeyboard(root, signal);
  watchConnection(model, (text) => showOfflineNotice(root, text), signal);
  revealOutput(root, signal);
}
