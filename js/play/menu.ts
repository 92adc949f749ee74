/** The menu. The board beside it previews the chosen game. */

import { button, type Control, choice, mark } from "../shared/controls";
import { assign, type Child, h } from "../shared/dom";
import type { Menu, Play } from "./state";

const GAMES = {
  ultimate: { game: "ultimate" },
  three: { game: "classic", size: 3, in_a_row: 3 },
  four: { game: "classic", size: 4, in_a_row: 4 },
  larger: { game: "classic", size: 15, in_a_row: 5 },
} as const;

function gameOf({ game, size }: Menu): keyof typeof GAMES {
  return game === "ultimate" ? game : size === 3 ? "three" : size === 4 ? "four" : "larger";
}

function howToPlay({ game, in_a_row }: Menu): string {
  return game === "ultimate"
    ? "Win three small boards in a line. The cell you play picks the board your opponent must play in."
    : `Get ${in_a_row} in a row: across, down or diagonally.`;
}

function field(label: Child, ...children: Child[]): HTMLElement {
  return h("div", { class: "field" }, h("span", { class: "caption" }, label), ...children);
}

function slider(
  label: string,
  min: number,
  words: (n: number) => string,
  onchange: (n: number) => void,
) {
  const [caption, output] = [h("span", { class: "caption" }, label), h("b")];
  const describe = () => {
    output.textContent = words(input.valueAsNumber);
    assign(input, { "aria-valuetext": output.textContent });
  };
  const input = h("input", {
    type: "range",
    min,
    oninput: describe,
    onchange: () => onchange(input.valueAsNumber),
  });
  return {
    element: h("div", { class: "field" }, h("div", { class: "spread" }, caption, output), input),
    show(value: number, max: number, name = label) {
      assign(input, { max, "aria-label": name }).valueAsNumber = value;
      caption.textContent = name;
      describe();
    },
  };
}

function dropdown(
  label: string,
  options: Record<string, string>,
  onchange: (value: string) => void,
): Control<string> {
  const select = h(
    "select",
    { "aria-label": label, onchange: () => onchange(select.value) },
    ...Object.entries(options).map(([value, text]) => h("option", { value }, text)),
  );
  return {
    element: select,
    show(value) {
      select.value = value;
    },
  };
}

export function menu(
  { get, send, watch }: Play,
  load: HTMLElement,
  begin: (action: string) => void,
) {
  const choose = (name: keyof Menu) => (value: string | number) =>
    send("choose", { [name]: value });
  const { levels } = get("_facts");
  const levelName = (level: number) => `${level} · ${levels[level - 1]}`;
  const side = (name: string, when: string) =>
    h("span", { class: "with-mark" }, mark(name), `${name}, ${when}`);

  const game = choice<keyof typeof GAMES>(
    "Game",
    [
      ["ultimate", "Ultimate"],
      ["three", "3×3"],
      ["four", "4×4"],
      ["larger", "Larger"],
    ],
    (name) => send("choose", GAMES[name]),
  );
  const blurb = h("p", { class: "soft blurb" });
  const tiebreak = dropdown(
    "With no line of boards",
    { count: "No line: most boards wins", draw: "No line: a draw" },
    choose("tiebreak"),
  );
  const drawnBoard = dropdown(
    "A drawn board",
    { dead: "A drawn board is nobody’s", both: "A drawn board counts for both" },
    choose("drawn_board"),
  );
  const rules = field("Rules", tiebreak.element, drawnBoard.element);
  const size = slider("Size", 5, (n) => `${n}×${n}`, choose("size"));
  const inARow = slider("In a row", 3, String, choose("in_a_row"));
  const opponent = choice<string>(
    "Opponent",
    [
      ["computer", "Computer"],
      ["person", "A friend"],
      ["watch", "Watch"],
    ],
    choose("opponent"),
  );
  assign(opponent.element.children[2], { title: "Computer against computer" });
  const sides = choice<string>(
    "Your side",
    [
      ["X", side("X", "first")],
      ["O", side("O", "second")],
    ],
    choose("side"),
  );
  const yourSide = field("Your side", sides.element);
  const level = slider("Strength", 1, levelName, choose("level"));
  const oLevel = slider("O’s strength", 1, levelName, choose("o_level"));
  const back = button("Back to the last game", () => begin("back"));

  watch(["_menu"], () => {
    const chosen = get("_menu");
    const watching = chosen.opponent === "watch";
    game.show(gameOf(chosen));
    blurb.textContent = howToPlay(chosen);
    tiebreak.show(chosen.tiebreak);
    drawnBoard.show(chosen.drawn_board);
    size.show(chosen.size, 15);
    inARow.show(chosen.in_a_row, chosen.size);
    opponent.show(chosen.opponent);
    sides.show(chosen.side);
    level.show(chosen.level, levels.length, watching ? "X’s strength" : "Strength");
    oLevel.show(chosen.o_level, levels.length);
    rules.hidden = chosen.game !== "ultimate";
    size.element.hidden = gameOf(chosen) !== "larger";
    inARow.element.hidden = chosen.game === "ultimate" || chosen.size === 3;
    yourSide.hidden = chosen.opponent !== "computer";
    level.element.hidden = chosen.opponent === "person";
    oLevel.element.hidden = !watching;
    back.hidden = !chosen.canGoBack;
  });

  return h(
    "div",
    { class: "menu", role: "group", "aria-label": "Menu" },
    field("Game", game.element, blurb),
    rules,
    size.element,
    inARow.element,
    field("Opponent", opponent.element),
    yourSide,
    level.element,
    oLevel.element,
    h(
      "div",
      { class: "field last" },
      button("Start game", () => begin("start"), { class: "primary start" }),
      back,
      load,
    ),
  );
}
