/**
 * Steps and families from what `ninefold.explain.page` wrote. A subtree that repeats an earlier one
 * was left out, and is made here from the earlier one by shifting its ids and step numbers.
 */

import type { Frame, SearchNode, Step } from "../explorer/data";

export interface StoredNode extends SearchNode {
  /** The id and the first step of the node whose subtree this one repeats. */
  copies?: [id: number, first: number];
  /** In the search shown beside: the step of the other that a click leads to. */
  go?: number;
}
export type StoredStep = Step & {
  question?: number;
  beside?: Omit<NonNullable<Frame["beside"]>, "families">;
};
/** One item of a table, such as "steps". */
export type Read = <T>(table: string, key: number) => Promise<T>;

export class Store {
  constructor(
    private read: Read,
    private root: SearchNode,
    private side: number,
  ) {}

  async family(id: number): Promise<StoredNode[]> {
    const holds = ({ id: top, size = 0 }: StoredNode) => +top <= id && id < +top + size;
    const stored = await this.read<StoredNode[] | undefined>(`families${this.side}`, id);
    if (stored) return stored;
    return this.below((await this.descend(holds)).at(-1) as StoredNode);
  }

  async step(number: number): Promise<StoredStep> {
    const stored = await this.read<StoredStep | undefined>("steps", number);
    if (stored) return stored;
    const path = await this.descend(({ first = 0, last = 0 }) => first < number && number < last);
    const depth = path.findIndex((node) => node.copies);
    const { id, first = 0, last = 0, copies = [0, 0] } = path[depth];
    const [ids, steps] = [+id - copies[0], first - copies[1]];
    const original = await this.step(number - steps);
    const shifted: StoredStep = {
      ...original,
      number,
      path: original.path.map((each, level) => (level < depth ? +path[level].id : each + ids)),
      child: original.child === undefined ? undefined : original.child + ids,
      over: original.over + steps,
      out: original.out + steps,
      ask: original.ask && { ...original.ask, reveal: original.ask.reveal + steps },
      question: (original.question ?? Infinity) + steps,
    };
    // What lies beyond the subtree is not the same as for the original.
    const end = await this.step(last);
    if ((shifted.question ?? 0) >= last) shifted.question = end.ask ? last : end.question;
    return { ...shifted, beside: end.beside };
  }

  /** From the root, through each node that `holds` what is wanted. */
  private async descend(holds: (node: StoredNode) => boolean): Promise<StoredNode[]> {
    const path: StoredNode[] = [];
    for (let node: StoredNode | undefined = this.root; node; ) {
      path.push(node);
      node = (await this.below(node)).find(holds);
    }
    return path;
  }

  private async below({ id, first = 0, copies, go }: StoredNode): Promise<StoredNode[]> {
    const family = await this.read<StoredNode[] | undefined>(
      `families${this.side}`,
      copies?.[0] ?? +id,
    );
    if (!copies || !family) return family ?? [];
    const [ids, steps] = [+id - copies[0], first - copies[1]];
    return family.map((child) => ({
      ...child,
      id: +child.id + ids,
      first: (child.first ?? 0) + steps,
      last: (child.last ?? 0) + steps,
      after: child.after && { ...child.after, lead: +(child.after.lead ?? 0) + ids },
      copies: child.copies ?? [+child.id, child.first ?? 0],
      go,
    }));
  }
}
