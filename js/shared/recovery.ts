/**
 * anywidget 0.11 gives a bundle two seconds to load. A busy page can take longer, and the widget
 * then draws but ignores Python for ever. This notices that, and reconnects it.
 */

import type { AnyModel } from "@anywidget/types";

// biome-ignore lint/suspicious/noExplicitAny: the host's own model class, which has no public type
type HostModel = any;

export function surviveSlowStart(model: AnyModel): void {
  if (!(model as HostModel).widget_manager?.create_view) return;
  // Setting nothing is the one call that hands back the model behind anywidget's proxy.
  const host: HostModel = (model as HostModel).set({}, {});
  if (!host?._handle_comm_msg || !host.comm) return;
  const emptyMessage = { content: { data: {} } };
  host._handle_comm_msg(emptyMessage).catch(() => {
    const plainWidget = Object.getPrototypeOf(Object.getPrototypeOf(host));
    host.comm.on_msg(plainWidget._handle_comm_msg.bind(host));
    host.comm.send({ method: "request_state" }, {});
  });
}
