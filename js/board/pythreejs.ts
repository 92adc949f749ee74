/** Every touch of pythreejs's internals. Written for pythreejs 2.4 (three.js r97). */

import type { AnyModel } from "@anywidget/types";
import { freeWhenClosed } from "../shared/host";
import type { Perspective } from "./projection";

// biome-ignore lint/suspicious/noExplicitAny: neither library ships types
type Internal = any;

export type Uniforms = Record<string, number | number[] | string>;

export interface Canvas {
  element: HTMLElement;
  /** False if the browser has taken the WebGL context away. */
  draw(projection: Perspective, width: number, height: number, uniforms: Uniforms): boolean;
}

const NO_FRONT_END = "pythreejs's front end is not available here";

/** Asked once a page, not once a bundle: a context is slow to make and they are rationed. */
function hasWebGL(): boolean {
  const page = globalThis as { ninefoldHasWebGL?: boolean };
  if (page.ninefoldHasWebGL === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    page.ninefoldHasWebGL = !!context;
  }
  return page.ninefoldHasWebGL;
}

/** Lets the page free the scene's models once Python closes them. */
export function freeSceneWhenClosed(model: AnyModel): void {
  const manager = model.widget_manager as Internal;
  if (!manager?.create_view) return;
  for (const id of model.get("_scene_ids")) manager.get_model(id).then(freeWhenClosed, () => {});
}

async function createView(model: AnyModel, rendererId: string): Promise<Internal> {
  const manager = model.widget_manager as Internal;
  let renderer: Internal;
  try {
    renderer = await manager.get_model(rendererId);
    await renderer.initPromise;
  } catch {
    throw new Error(NO_FRONT_END);
  }
  if (!renderer.initPromise || !manager.create_view) throw new Error(NO_FRONT_END);
  if (!hasWebGL()) throw new Error("this browser has no WebGL");
  const view = await manager.create_view(renderer);
  if (!view.scene) throw new Error("WebGL could not start");
  return view;
}

function aim(camera: Internal, projection: Perspective, width: number, height: number): void {
  camera.position.fromArray(projection.eye);
  camera.up.fromArray(projection.up);
  camera.lookAt(0, 0, 0);
  camera.fov = (360 / Math.PI) * Math.atan(height / 2 / projection.focal);
  [camera.near, camera.far] = [projection.distance / 3, projection.distance * 3];
  const [left, top] = [width / 2 - projection.origin[0], height / 2 - projection.origin[1]];
  camera.setViewOffset(width, height, left, top, width, height);
}

function setUniforms(scene: Internal, values: Uniforms): void {
  for (const { material } of scene.children) {
    if (!material?.uniforms?.ghost) continue;
    for (const [name, value] of Object.entries(values)) {
      const uniform = material.uniforms[name];
      if (typeof value === "string") uniform.value.set(value);
      else uniform.value = value;
    }
  }
}

/**
 * Embeds the renderer that Python made. Views share one scene and camera, so each sets the camera
 * and the uniforms just before it draws. Throws, with the reason, if 3D cannot start.
 */
export async function openCanvas(
  model: AnyModel,
  rendererId: string,
  onSceneChange: () => void,
  signal: AbortSignal,
): Promise<Canvas> {
  const view = await createView(model, rendererId);
  let size = "";

  // The board decides when to draw and at what size.
  view.tick = view.tock = view.update = () => {};
  view.updateSize = () => {
    size = "";
  };
  view.stopListening(view.model, "rerender");
  view.listenTo(view.model, "rerender", onSceneChange);

  const close = () => {
    // Pooled renderers outlive boards, and would keep their scenes alive.
    view.renderer?.renderLists.dispose();
    view.remove();
  };
  if (signal.aborted) close();
  signal.addEventListener("abort", close);

  return {
    element: view.el,
    draw(projection, width, height, uniforms) {
      if (view.model._closed) return true;
      // Only eight renderers are live at once; a board that lost its own takes the oldest.
      view.unfreeze();
      const wanted = `${width} ${height} ${devicePixelRatio}`;
      if (size !== wanted) view.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
      size = wanted;
      aim(view.camera, projection, width, height);
      setUniforms(view.scene, uniforms);
      view.renderScene();
      return !view.isFrozen;
    },
  };
}
