// The end of every widget's module, after the files that define `render`. See cells.py.
// It gives each view a notice for a lost kernel, and lets a save keep what the view shows.
// All is inside one function, so that no name here meets one of the widget's own.

export default (() => {
  // Milliseconds.
  const TICK = 500;
  const POLL = 1500; // between two questions to the server
  const GRACE = 1500; // for a closed socket to open again
  const SILENCE = 3500; // for the server to answer
  const STALL = 5000; // for an idle kernel to answer
  const TOUCH = 3000; // between two checks that a hand sets off

  const GONE = _("Disconnected: the kernel was restarted or has stopped.");
  const UNREACHABLE =
    _("Disconnected: the server does not answer. Trying again… If it has stopped, start it again, and keep this page open.");
  const INPUTS = "button, input, select, textarea, .mlintro-controls, .mlintro-draggable";

  // Every widget loads its own copy of this module, and they share one of each of these.
  function shared(name, owner, make) {
    const all = (globalThis[Symbol.for(`mlintro.${name}`)] ??= new WeakMap());
    if (!all.has(owner)) all.set(owner, make());
    return all.get(owner);
  }

  // Tells a busy kernel from a lost one. Only the server can: it answers whatever the kernel does.
  // The kernel itself is asked only when there is cause, or Binder would never find it idle.
  class Watcher {
    views = new Set(); // {id, tell(state, resumed), gone}
    since = {}; // When each thing began to be waited for: socket, server, kernel.
    ticked = Date.now();
    polled = 0;
    probed = 0;

    constructor(kernel, manager) {
      Object.assign(this, { kernel, manager });
      kernel.iopubMessage.connect(() => (this.since = {}));
      kernel.statusChanged.connect((_, status) => status === "starting" && this.probe());
      kernel.connectionStatusChanged.connect((_, status) => {
        if (status === "connected") this.probe(true);
      });
      this.timer = setInterval(() => this.tick(), TICK);
    }

    waited(what) {
      return Date.now() - (this.since[what] ?? Infinity);
    }

    tick() {
      const { kernel } = this;
      const slept = Date.now() - this.ticked > STALL && !document.hidden;
      this.ticked = Date.now();
      this.ended ||= kernel.isDisposed || kernel.status === "dead";
      if (this.ended) clearInterval(this.timer);
      else if (this.views.size && !document.hidden) {
        if (slept) [this.since, this.polled] = [{}, 0];
        if (slept) this.probe();
        if (kernel.connectionStatus === "connected") delete this.since.socket;
        else this.since.socket ??= Date.now();
        if (Date.now() - this.polled >= POLL) this.poll();
      }
      this.report();
    }

    report(resumed = false) {
      const cut = this.stalled || this.waited("socket") > GRACE || this.waited("server") > SILENCE;
      for (const view of this.views) {
        view.gone ||= this.ended || !this.kernel.hasComm(view.id);
        view.tell(view.gone ? "gone" : cut ? "unreachable" : "live", resumed);
      }
    }

    async poll() {
      const { kernel } = this;
      const { baseUrl, token } = kernel.serverSettings;
      const address = new URL(`api/kernels/${kernel.id}?no_track_activity=1`, baseUrl);
      if (address.origin !== location.origin) return; // An editor's page, with no server behind it.
      this.polled = Date.now();
      if (this.answered) this.since.server ??= Date.now();
      // A hub revokes the page's token when it stops the server. Then the cookie must serve.
      const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
      const reply = await fetch(address, {
        headers: { ...(token && { Authorization: `token ${token}` }), ...(xsrf && { "X-XSRFToken": xsrf }) },
        cache: "no-store",
        signal: AbortSignal.timeout(2 * SILENCE),
      }).catch(() => null);
      this.ended ||= this.answered && reply?.status === 404;
      const about = reply?.ok && (await reply.json().catch(() => null));
      if (!about) return;
      if (this.waited("server") > SILENCE) this.probe();
      delete this.since.server;
      this.answered = true;
      // After a sleep, a socket may look open and carry nothing. And Jupyter gives up on a closed
      // one, or waits up to a minute between tries.
      const stalled = about.execution_state === "idle" && this.waited("kernel") > STALL;
      this.stalled ||= stalled;
      if ((stalled || this.waited("socket") > GRACE) && !(Date.now() - this.retried < STALL)) {
        this.retried = Date.now();
        kernel.reconnect().catch(() => {});
      }
    }

    // Ask the kernel which widgets it has: another page may have restarted it.
    async probe(resumed = false) {
      if (this.kernel.isDisposed || this.kernel.status === "dead") return;
      const views = [...this.views];
      this.probed = Date.now();
      this.since.kernel ??= Date.now();
      const reply = await this.kernel.requestCommInfo({}).catch(() => null);
      const comms = reply?.content.comms;
      if (!comms) return;
      delete this.since.kernel;
      this.stalled = false;
      for (const view of views) view.gone ||= !(view.id in comms);
      if (resumed) await this.release(Object.keys(comms));
      this.report(resumed);
    }

    // A control sends its next value only once the kernel has answered the last. If that answer
    // was lost with the socket, it waits for ever, and ipywidgets has no public way to free it.
    async release(ids) {
      for (const id of ids.filter((id) => this.manager.has_model(id))) {
        const model = await this.manager.get_model(id);
        if (model._pending_msgs > 0) model._handle_status({ content: { execution_state: "idle" } });
      }
    }

    touched() {
      if (Date.now() - this.probed < TOUCH) return;
      this.probed = Date.now();
      setTimeout(() => this.probe(), TICK); // After whatever the hand asked for.
    }
  }

  // What brings a kernel back. The button's work is done by wake.js, in course/jupyter_config.
  function remedy() {
    if (document.body.dataset.voila) return [" ", _("Reload this page.")];
    if (!("canWake" in document.body.dataset)) {
      return [" ", _("Save, and choose Kernel ▸ Restart Kernel and Run All Cells.")];
    }
    const button = Object.assign(document.createElement("button"), { textContent: _("Wake up") });
    button.style.cssText = `padding: 0.25em 0.8em; border: 0; border-radius: 4px; background: #0072b2;
      color: white; font: inherit; cursor: pointer; pointer-events: auto`;
    button.onclick = () => button.dispatchEvent(new Event("mlintro-wake", { bubbles: true }));
    const wake = "\0"; // Where the button goes.
    const [before, after] = _("{wake} saves your work and runs every cell again.").split(wake);
    return [" ", before, button, after];
  }

  function watchKernel(model, el, signal) {
    el.dataset.connection = "live";
    const manager = model.widget_manager;
    if (!manager.kernel?.hasComm) return;
    const watcher = shared("watcher", manager.kernel, () => new Watcher(manager.kernel, manager));
    const notice = Object.assign(document.createElement("p"), { className: "mlintro-offline" });
    notice.role = "alert";
    notice.style.cssText = `margin: 0 0 0.5em; padding: 0.5em 0.75em; color: #222;
      border-left: 4px solid #d55e00; background: #fdf0e6; line-height: 1.4`;
    const tell = (state, resumed) => {
      if (state === el.dataset.connection && !resumed) return;
      el.dataset.connection = state;
      notice.remove();
      // Nothing takes an answer that it cannot pass on. A show of hands goes nowhere anyway.
      if (!("showOfHands" in document.body.dataset)) {
        for (const input of (el.closest(".mlintro-demo") ?? el).querySelectorAll(INPUTS)) {
          input.inert = state !== "live";
          input.style.opacity = input.inert ? 0.5 : "";
        }
      }
      if (state !== "live") {
        notice.replaceChildren(...(state === "gone" ? [GONE, ...remedy()] : [UNREACHABLE]));
        (el.querySelector(".mlintro-notices") ?? el).prepend(notice);
      }
      el.dispatchEvent(new CustomEvent("mlintro-connection", { bubbles: true, detail: { state } }));
    };
    const view = { id: model.get("_comm_id"), tell };
    watcher.views.add(view);
    signal.addEventListener("abort", () => watcher.views.delete(view));
    for (const type of ["pointerdown", "keydown"]) {
      const touched = ({ target }) => {
        if ((el.closest(".mlintro-demo") ?? el).contains(target)) watcher.touched();
      };
      addEventListener(type, touched, { capture: true, signal });
    }
  }

  // As a notebook is saved, `forms()` gives new static forms for outputs, by their widgets' ids.
  // They travel in its metadata to course/saving.py: to change an output here would rebuild it.
  function keepOnSave(model, forms, signal) {
    const { context } = model.widget_manager;
    if (!context?.saveState) return;
    const sources = shared("saver", context, () => {
      const all = new Set();
      context.saveState.connect((_, state) => {
        if (state !== "started") return;
        const outputs = Object.assign({}, ...[...all].map((source) => source()));
        if (!Object.keys(outputs).length) context.model.deleteMetadata("mlintro_shown");
        else context.model.setMetadata("mlintro_shown", { version: 1, outputs });
      });
      return all;
    });
    sources.add(forms);
    signal.addEventListener("abort", () => sources.delete(forms));
  }

  // anywidget gives a module two seconds to load. On a page too busy for that, it still shows the
  // widget but drops every later message from the kernel. Then take the messages past it, and ask
  // for the state that was missed. Nothing public tells that this has happened, or hands a message
  // to a model; the other way is to write the widget protocol again here.
  async function stayConnected(model) {
    const whole = await model.widget_manager.get_model(model.get("_comm_id"));
    await whole._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const plain = Object.getPrototypeOf(Object.getPrototypeOf(whole));
      whole.comm.on_msg(plain._handle_comm_msg.bind(whole));
      whole.comm.send({ method: "request_state" }, {});
    });
  }

  return {
    initialize: ({ model }) => void stayConnected(model),
    async render({ model, el }) {
      const life = new AbortController();
      const { signal } = life;
      const keep = (forms) => keepOnSave(model, forms, signal);
      const cleanUp = await render({ model, el, signal, keep });
      keep(() => model.get("stored"));
      watchKernel(model, el, signal);
      return () => {
        life.abort();
        cleanUp?.();
      };
    },
  };
})();
