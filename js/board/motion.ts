/** How things move. Each is a pure function of time, so a slow frame never slows the motion. */

const clamp = (value: number) => Math.min(1, Math.max(0, value));

/** From 1 down to 0, with one small bounce. */
function fall(progress: number): number {
  const t = clamp(progress);
  return t < 0.62 ? 1 - (t / 0.62) ** 2 : 0.09 * (1 - ((t - 0.81) / 0.19) ** 2);
}

export function ease(progress: number): number {
  return (1 - Math.cos(Math.PI * clamp(progress))) / 2;
}

/** After a move the piece falls, then a big mark if it won a board, then the line is drawn. */
export function arrival(sinceMove: number) {
  return {
    piece: Math.max(0, fall(sinceMove / 300)),
    /** Negative until it starts to fall. */
    bigMark: sinceMove < 220 ? -1 : Math.max(0, fall((sinceMove - 220) / 400)),
    line: ease((sinceMove - 450) / 400),
  };
}

export function arrivalLength(shown: { bigMark: number | null; hasLine: boolean }): number {
  return shown.hasLine ? 850 : shown.bigMark === null ? 300 : 620;
}

/** A number that glides to its target. */
export class Glide {
  private from: number;
  private start = -Infinity;
  private static readonly length = 650;

  constructor(private target: number) {
    this.from = target;
  }

  at(now: number): number {
    return this.from + (this.target - this.from) * ease((now - this.start) / Glide.length);
  }

  moving(now: number): boolean {
    return now < this.start + Glide.length;
  }

  jump(value: number): void {
    this.from = this.target = value;
    this.start = -Infinity;
  }

  glide(value: number, now: number, delay = 0): void {
    if (Math.abs(value - this.target) < 1e-6) return;
    this.from = this.at(now);
    this.target = value;
    this.start = now + delay;
  }
}
