/** Mends two faults of the hosts that ipywidgets runs in. Elsewhere it does nothing. */

import type { AnyModel } from "@anywidget/types";

// biome-ignore lint/suspicious/noExplicitAny: the host's own model class, which has no public type
type HostModel = any;

const ignore = () => {};

/** JupyterLab 4.7 keeps every closed comm, and through its handlers the whole model. */
export function freeWhenClosed(model: HostModel): void {
  const comm = model?.comm;
  if (!comm) return;
  model.once("comm:close", () => {
    comm.on_close(ignore);
    comm.on_msg(ignore);
  });
}

/** Resolves once Python has sent the state afresh. */
function reconnect(host: HostModel): Promise<void> {
  const plainWidget = Object.getPrototypeOf(Object.getPrototypeOf(host));
  return new Promise((resolve) => {
    host.comm.on_msg(async (message: { content: { data: { state?: object } } }) => {
      await plainWidget._handle_comm_msg.call(host, message);
      if ("_esm" in (message.content.data.state ?? {})) resolve();
    });
    host.comm.send({ method: "request_state" }, {});
  });
}

/**
 * anywidget 0.11 gives a bundle two seconds to load. A busy page can take longer, and the widget
 * then draws but ignores Python for ever. This notices that, and reconnects it.
 */
async function surviveSlowStart(host: HostModel): Promise<void> {
  let catchingUp: Promise<void> | undefined;
  host._handle_comm_msg({ content: { data: {} } }).catch(() => {
    catchingUp = host.comm && reconnect(host);
  });
  // If the time has run out already, that empty message fails within a few microtasks.
  for (let turn = 0; turn < 8; turn++) await catchingUp;
}

export async function mendHost(model: AnyModel): Promise<void> {
  if (!(model as HostModel).widget_manager?.create_view) return;
  // Setting nothing is the one call that hands back the model behind anywidget's proxy.
  const host: HostModel = (model as HostModel).set({}, {});
  if (!host?._handle_comm_msg || !host.comm) return;
  freeWhenClosed(host);
  freeWhenClosed(host.get("layout"));
  await surviveSlowStart(host);
}
