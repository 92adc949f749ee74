/*! Includes d3-hierarchy, Copyright 2010-2026 Mike Bostock, under the ISC licence:
Permission to use, copy, modify, and/or distribute this software for any purpose with or without
fee is hereby granted, provided that the above copyright notice and this permission notice appear
in all copies. THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH REGARD
TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS. IN NO EVENT SHALL
THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT, INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES
WHATSOEVER RESULTING FROM LOSS OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE
OR OTHER TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR PERFORMANCE OF THIS
SOFTWARE. */

/** Where the nodes of a tree stand: the one layout, for the explorer and the exercises. */

import { hierarchy, tree } from "d3-hierarchy";

export interface Placed<Item> {
  item: Item;
  parent?: Item;
  /** From the root, which is at 0. */
  x: number;
  level: number;
}

/** Level by level. Each node needs `breadth` of its row, and cousins stand `gap` further apart. */
export function layOut<Item>(
  root: Item,
  children: (item: Item) => Item[] | undefined,
  breadth: (item: Item) => number,
  gap: number,
): Placed<Item>[] {
  const place = tree<Item>()
    .nodeSize([1, 1])
    .separation(
      (a, b) => (breadth(a.data) + breadth(b.data)) / 2 + (a.parent === b.parent ? 0 : gap),
    );
  return place(hierarchy(root, children))
    .descendants()
    .map(({ data, parent, x, depth }) => ({ item: data, parent: parent?.data, x, level: depth }));
}
