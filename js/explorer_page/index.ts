/** The explorer in a page of its own, reading what `ninefold.explain.page` packed into it. */

import type { Outline, SearchNode, Step } from "../explorer/data";
import { css, Explorer } from "../explorer/explorer";
import { shell } from "../shared/shell";

const MOST_BLOCKS_KEPT = 24;
const blocks = new Map<string, Promise<unknown>>();

function unpack<T>(name: string): Promise<T> {
  if (!blocks.has(name)) {
    if (blocks.size >= MOST_BLOCKS_KEPT) blocks.clear();
    const packed = atob(document.getElementById(name)?.textContent ?? "");
    const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    blocks.set(name, new Response(text).json());
  }
  return blocks.get(name) as Promise<T>;
}

const outline = await unpack<Outline & { note: string; chunk: number }>("outline");

async function item<T>(table: string, index: number): Promise<T> {
  const chunk = await unpack<T[]>(`${table}-${Math.floor(index / outline.chunk)}`);
  return chunk[index % outline.chunk];
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => {
  document.body.dataset.theme = dark.matches ? "dark" : "light";
};
dark.addEventListener("change", followSystem);
followSystem();
document.body.style.margin = "0";

const { signal } = new AbortController();
const root = shell(document.body, "explorer", css, signal);
root.classList.add("page");
const go = async (number: number) =>
  explorer.show({ step: await item<Step>("steps", number), families: {} });
const families = async (ids: number[]) =>
  Object.fromEntries(
    await Promise.all(ids.map(async (id) => [id, await item<SearchNode[]>("families", id)])),
  );
const explorer: Explorer = new Explorer(root, { go, families }, signal);
explorer.reset(outline);
explorer.showNote(outline.note);
await go(0);
root.focus();
