// The anywidget adapter. view_widget.py prepends view.js and notebook.js, since anywidget loads a single module.

/** Return a function that sends a request through `channel`, and resolves to the kernel's reply. */
function connectRequests(channel, signal) {
  const resolvers = new Map();
  const handleReply = ({ id, reply }) => {
    resolvers.get(id)?.(reply);
    resolvers.delete(id);
  };
  channel.on("msg:custom", handleReply);
  signal.addEventListener("abort", () => channel.off("msg:custom", handleReply));
  return (request) =>
    new Promise((resolve) => {
      const id = Math.random(); // every view of the widget receives every reply
      resolvers.set(id, resolve);
      channel.send({ id, request });
    });
}

/** Connect an ipywidgets slider to the view, and return the function that displays a control's state on it. */
function connectSlider(model, dial, label, onMove, signal) {
  const handle = dial.querySelector('[role="slider"]');
  let valueText = "";
  const describeValue = () => (handle.ariaValueText = valueText);
  handle.ariaLabel = label;
  // noUiSlider writes the stop's index to aria-valuetext on each update.
  dial.querySelector(".noUi-target").noUiSlider.on("update", describeValue);
  // Only the user's own moves have `updated_view`.
  const handleChange = (_, index, options) => options?.updated_view?.el.contains(handle) && onMove(index);
  model.on("change:value", handleChange);
  signal.addEventListener("abort", () => model.off("change:value", handleChange));
  return ({ text, index }) => {
    valueText = text;
    describeValue();
    if (model.get("value") === index) return;
    model.set("value", index);
    model.save_changes();
  };
}

async function connectView(model, element, channel, signal) {
  const config = model.get("config");
  const sliderIds = Object.entries(model.get("slider_ids"));
  const sliderModels = await Promise.all(sliderIds.map(([, id]) => model.widget_manager.get_model(id)));
  // ipywidgets renders the sibling widgets asynchronously, and shows an empty placeholder for each until then.
  const root = await waitUntil(() => {
    const root = element.closest(".gd-explorer");
    const count = (selector) => root.querySelectorAll(selector).length;
    return root && !count(".lm-Widget:empty") && count('[role="slider"]') === sliderIds.length && root;
  }, signal);
  if (!root) return;

  let state = channel.get("state");
  const commit = () => channel.send({ revision: state.revision, settings: view.settings });
  const onChange = (controls, isUserInput) => {
    for (const [name, showState] of sliders) showState(controls[name]);
    if (!isUserInput) return;
    // This updates other views of the widget. The commit is a message, because ipywidgets throttles state.
    channel.set("state", (state = { revision: state.revision, controls }));
    commit();
  };
  const view = attachView(root, config, { request: connectRequests(channel, signal), onChange }, signal);
  const dials = root.querySelectorAll(".gd-dial");
  const sliders = sliderIds.map(([name], position) => {
    const onMove = (index) => view.moveSlider(name, index);
    return [name, connectSlider(sliderModels[position], dials[position], config.sliders[name].label, onMove, signal)];
  });
  const showState = () => channel.get("state") !== state && view.show((state = channel.get("state")));
  channel.on("change:state", showState);
  signal.addEventListener("abort", () => channel.off("change:state", showState));
  view.show(state);
  const handleConnection = (notice) => {
    view.setOnline(!notice);
    if (!notice) commit();
  };
  watchConnection(channel, handleConnection, signal);
}

export default {
  async render({ model, el, signal }) {
    el.innerHTML = model.get("stage_html");
    const getModel = (trait) => model.widget_manager.get_model(model.get(trait));
    const channel = await getModel("channel_id");
    adaptToNotebook(el, channel, signal);
    if (model.get("config")) connectView(model, el, channel, signal);
    releaseOnClose(channel);
    releaseOnClose(await getModel("root_id"));
  },
};
