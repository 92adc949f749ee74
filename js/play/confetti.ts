/** A short burst of confetti, animated by the browser and then removed. */

import { h, prefersStillness } from "../shared/dom";

const between = (low: number, high: number) => low + Math.random() * (high - low);

export function confetti(layer: HTMLElement): void {
  if (prefersStillness()) return;
  const { clientWidth: width, clientHeight: height } = layer;
  for (let index = 0; index < 70; index++) {
    const fromLeft = index % 2 === 0;
    const scrap = h("i", { style: `background:var(--${["x", "o", "gold"][index % 3]})` });
    const reach = between(0.1, 0.85) * width;
    const at = (share: number, y: number) =>
      `${fromLeft ? reach * share : width - reach * share}px ${y * height}px`;
    const spin = `${between(-1, 1)} ${between(-1, 1)} 1`;
    layer.append(scrap);
    scrap.animate(
      [
        {
          translate: at(0, 0.9),
          rotate: `${spin} 0deg`,
          opacity: 1,
          easing: "cubic-bezier(.1,.7,.4,1)",
        },
        { translate: at(0.75, between(0, 0.45)), opacity: 1, offset: 0.32, easing: "ease-in" },
        { translate: at(1, 1), rotate: `${spin} ${between(600, 1400)}deg`, opacity: 0 },
      ],
      { duration: between(1700, 2700), delay: between(500, 750) },
    ).onfinish = () => scrap.remove();
  }
}
