import { expect, test } from "vitest";
import { zoomed } from "./camera";

test("zooming keeps the point under the pointer still, within its limits", () => {
  for (const [factor, scale] of [
    [1.5, 3],
    [100, 4],
    [0.001, 0.08],
  ]) {
    const pose = zoomed({ x: 40, y: -10, scale: 2 }, factor, 100, 70);
    expect(pose.scale).toBe(scale);
    expect((100 - pose.x) / scale).toBeCloseTo(30);
    expect((70 - pose.y) / scale).toBeCloseTo(40);
  }
});
