/**
 * The module that anywidget loads for every widget. A page never frees a module, and anywidget
 * would make one for each instance; this stub is tiny, and loads each real bundle once a page.
 */

import type { AnyModel, InitializeProps, RenderProps } from "@anywidget/types";

interface Bundle {
  initialize?(props: InitializeProps): unknown;
  render(props: RenderProps): void;
}

const page = globalThis as { ninefoldBundles?: Map<string, Promise<Bundle>> };

function load(model: AnyModel): Promise<Bundle> {
  page.ninefoldBundles ??= new Map();
  const source: string = model.get("_bundle");
  let bundle = page.ninefoldBundles.get(source);
  if (!bundle) {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    bundle = import(url).then((module) => module.default).finally(() => URL.revokeObjectURL(url));
    page.ninefoldBundles.set(source, bundle);
  }
  return bundle;
}

export default {
  async initialize(props: InitializeProps) {
    await (await load(props.model)).initialize?.(props);
  },
  async render(props: RenderProps) {
    const bundle = await load(props.model);
    if (!props.signal.aborted) bundle.render(props);
  },
};
