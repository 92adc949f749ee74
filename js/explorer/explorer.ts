/** The whole explorer, the same in a notebook and in an exported page. */

import { button, iconButton, toggle } from "../shared/controls";
import { assign, fill, h } from "../shared/dom";
import type { Frame, Outline, SearchNode, Source, Step } from "./data";
import layout from "./explorer.css";
import { Pane } from "./pane";
import { codeLines, key, position, sentence, stackFrames, termChips } from "./panels";
import panels from "./panels.css";
import picture from "./picture.css";
import { Transport } from "./transport";
import tree from "./tree.css";

export const css = panels + layout + tree + picture;

export class Explorer {
  /** Where the position is shown. A live board may take it over. */
  readonly board = h("div", { class: "position" });
  readonly chart = h("div", { class: "chart" });
  drawsPosition = true;
  private heading = h("div", { class: "heading" });
  private note = h("p", { class: "note", hidden: true });
  private trees = h("div", { class: "trees" });
  private stack = h("div", { class: "stack", role: "group", "aria-label": "Call stack" });
  private sentence = h("p", { class: "sentence" });
  private terms = h("div", { class: "terms" });
  private question = h("div", { class: "question" });
  private code = h("div", { class: "code", role: "group", "aria-label": "Pseudocode" });
  private besideText = h("p", { class: "beside-text" });
  private predictSwitch = toggle("Predict", (on) => {
    this.predict(on);
    this.source.setPredict?.(on);
  });
  private negamaxSwitch = toggle("Negamax", (on) => this.source.setNegamax?.(on));
  private transport: Transport;
  private pane?: Pane;
  private beside?: Pane;
  private outline!: Outline;
  private step?: Step;
  private verdict?: { at: number; isRight: boolean; words: string };

  constructor(
    private root: HTMLElement,
    private source: Source,
    private signal: AbortSignal,
  ) {
    this.transport = new Transport((step) => source.go(step), signal);
    const corners = "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
    const fullScreen = iconButton("Full screen", corners, () => this.toggleFullScreen());
    fullScreen.hidden = !document.fullscreenEnabled;
    const switches = [this.predictSwitch.element, this.negamaxSwitch.element, fullScreen];
    const story = [this.sentence, this.terms, this.question];
    root.classList.add("card");
    fill(
      assign(root, { tabindex: 0, role: "group", "aria-label": "Search explorer" }),
      h("header", {}, this.heading, h("div", { class: "switches" }, ...switches)),
      this.note,
      h(
        "div",
        { class: "body" },
        this.trees,
        h("div", { class: "stack-row" }, h("span", { class: "caption" }, "Call stack"), this.stack),
        h("div", { class: "story", "aria-live": "polite" }, ...story),
        this.transport.element,
        h("aside", {}, this.board, this.code, this.chart),
      ),
    );
    root.addEventListener("keydown", (event) => this.press(event));
    // Whatever was clicked may be redrawn away, and the keys must not go with it.
    for (const part of [this.trees, this.stack, this.question]) {
      part.addEventListener("click", () => root.focus({ preventScroll: true }), true);
    }
  }

  reset(outline: Outline, other?: Outline) {
    this.outline = outline;
    const { title, work, viewpoint, hasValues } = outline;
    fill(
      this.heading,
      h("h2", {}, other ? `${title} beside ${other.title}` : title),
      h(
        "span",
        { class: "soft" },
        other ? [...new Set([viewpoint, other.viewpoint])].join(" · ") : `${work} · ${viewpoint}`,
      ),
    );
    this.pane ??= this.addPane(false, !other);
    this.pane.reset(outline);
    if (other) {
      this.beside ??= this.addPane(true, false);
      this.beside.reset(other);
      const section = (pane: Pane, { title, work }: Outline, foot: HTMLElement) =>
        h("section", {}, h("h3", {}, title, h("span", {}, work)), pane.canvas.element, foot);
      const rings = h("p", { class: "beside-text key" }, "Ringed: only this search came here.");
      fill(
        this.trees,
        section(this.pane, outline, rings),
        section(this.beside, other, this.besideText),
      );
    } else fill(this.trees, this.pane.canvas.element, hasValues && key(outline));
    this.board.classList.toggle("live", !this.drawsPosition);
    this.root.classList.toggle("paired", !!other);
    this.root.classList.toggle("estimating", outline.estimates);
    this.transport.reset(outline);
    this.negamaxSwitch.show(outline.negamax);
    this.negamaxSwitch.element.hidden = !hasValues || !this.source.setNegamax;
    this.predictSwitch.element.hidden = this.code.hidden = !hasValues;
    this.board.hidden = outline.abstract;
  }

  async show({ step, families, beside }: Frame) {
    const pane = this.pane as Pane;
    if (beside) {
      this.beside?.show({ number: Number.MAX_SAFE_INTEGER, path: beside.path }, beside.families);
      this.besideText.textContent = beside.text;
    }
    if (!(await pane.show(step, families))) return;
    this.step = step;
    const calls = pane.calls();
    fill(this.sentence, ...sentence(this.outline, step.text));
    fill(this.terms, ...termChips(step));
    fill(this.code, ...codeLines(this.outline, step));
    this.followLitLine();
    fill(this.stack, ...stackFrames(this.outline, calls, (node) => this.goTo(node)));
    this.stack.scrollLeft = this.stack.scrollWidth;
    if (this.drawsPosition) fill(this.board, position(this.outline, step, calls));
    this.ask();
    assign(this.root, { "data-step": step.number, "data-kind": step.kind });
    this.transport.arrive(step);
  }

  predict(on: boolean) {
    this.transport.predicting = on;
    this.predictSwitch.show(on);
    this.root.classList.toggle("predicting", on);
    this.ask();
  }

  showNote(words: string) {
    this.note.textContent = words;
    this.note.hidden = !words;
  }

  /** Scrolls the pseudocode alone: scrollIntoView would move the notebook too. */
  private followLitLine() {
    const lit = [...this.code.querySelectorAll(".lit")].at(-1)?.getBoundingClientRect();
    const box = this.code.getBoundingClientRect();
    if (lit) this.code.scrollTop += lit.top - box.top - box.height / 2;
  }

  private addPane(isBeside: boolean, hasRoom: boolean): Pane {
    const fetch = (ids: number[]) => this.source.families(ids, isBeside);
    const click = (node: SearchNode) =>
      isBeside ? this.source.goBeside?.(Number.parseInt(`${node.id}`, 10)) : this.goTo(node);
    return new Pane({ fetch, click }, hasRoom, this.signal);
  }

  /** A click goes to where a node is entered, and a second to where it is left. */
  private goTo(node: SearchNode) {
    const { first, last } = node;
    if (first === undefined) this.transport.request(() => this.pane?.cutStep(node));
    else this.transport.request((step) => (step.number === first ? last : first));
  }

  private ask() {
    const ask = this.step?.ask;
    if (this.verdict?.at !== this.step?.number) this.verdict = undefined;
    const { verdict } = this;
    const choices = ask?.choices.map((words, place) => button(words, () => this.answer(place)));
    const reveal = () => this.transport.request(() => ask?.reveal);
    this.question.hidden = !this.transport.predicting;
    fill(
      this.question,
      verdict && h("b", { class: `verdict ${verdict.isRight ? "right" : "wrong"}` }, verdict.words),
      ask && h("span", { class: "prompt" }, ...sentence(this.outline, ask.prompt)),
      ask &&
        h(
          "span",
          { class: "row" },
          ...(choices ?? []),
          button("Reveal", reveal, { class: "quiet" }),
        ),
      !ask && !verdict && h("span", { class: "soft" }, "Step on to the next question."),
    );
  }

  private answer(choice: number) {
    const ask = this.step?.ask;
    if (!ask || !this.transport.predicting || choice >= ask.choices.length) return;
    const isRight = choice === ask.answer;
    const words = `${isRight ? "✓ Right" : "✗ No"}: ${ask.choices[ask.answer]}`;
    this.verdict = { at: ask.reveal, isRight, words };
    this.transport.jump(ask.reveal);
  }

  private toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen().then(() => this.root.focus());
  }

  private press(event: KeyboardEvent) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as HTMLElement;
    const isTheirs =
      this.board.contains(target) ||
      target.matches("select") ||
      (key === " " && target.matches("button, [type=checkbox]"));
    if (ctrlKey || metaKey || altKey || isTheirs) return;
    if (key === "+" || key === "=") this.pane?.canvas.zoom(1.25);
    else if (key === "-") this.pane?.canvas.zoom(0.8);
    else if (key === "f") this.toggleFullScreen();
    else if (key === "p") this.predictSwitch.element.click();
    else if (!this.transport.press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
