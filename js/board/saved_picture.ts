/**
 * Keeps the picture in a saved notebook up to date. A kernel can change an output only by
 * redrawing it, so this writes to the notebook's model instead, where the front end offers one
 * (JupyterLab and Notebook 7). Elsewhere the picture is the one from when the cell ran.
 */

import type { AnyModel } from "@anywidget/types";

const WIDGET = "application/vnd.jupyter.widget-view+json";

interface Cell {
  getOutputs?(): { data?: Record<string, { model_id?: string }> }[];
  updateOutputs(start: number, end: number, outputs: object[], origin: string): void;
}

type Listener = (sender: unknown, state: string) => void;

interface NotebookContext {
  model: { sharedModel: { cells: Cell[] } };
  saveState: { connect(listener: Listener): void; disconnect(listener: Listener): void };
}

export function keepPictureCurrent({ model, signal }: { model: AnyModel; signal: AbortSignal }) {
  const context = (model.widget_manager as { context?: NotebookContext } | undefined)?.context;
  if (!context?.saveState) return;
  const refresh: Listener = (_, state) => {
    if (state !== "started") return;
    const { owners, svg } = model.get("_saved_picture");
    for (const cell of context.model.sharedModel.cells) {
      cell.getOutputs?.().forEach((output, index) => {
        if (!owners.includes(output.data?.[WIDGET]?.model_id)) return;
        const data = { ...output.data, "image/svg+xml": svg };
        cell.updateOutputs(index, index + 1, [{ ...output, data }], "silent-change");
      });
    }
  };
  context.saveState.connect(refresh);
  signal.addEventListener("abort", () => context.saveState.disconnect(refresh));
}
