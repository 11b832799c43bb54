// Drawing any game from its Screen.

import { button, fill, h } from "./dom.js";
import { Board } from "./grid.js";

/** @import {Choice, Grid, List, Screen, Widget} from "./types.js" */

export class ScreenView {
  element = h("div", { class: "screen" });
  /** @type {Choice[]} Those that can be pressed now. */
  choices = [];
  /** Whether moves are typed: nothing can be pressed, or a choice only starts a line. */
  isTyped = false;
  /** @type {Board[]} */
  #boards = [];
  #drawn = 0;

  /**
   * @param {(line: string) => void} send
   * @param {(choice: Choice) => void} press
   */
  constructor(send, press) {
    this.send = send;
    this.press = press;
  }

  /** @param {Screen} screen */
  draw(screen) {
    this.choices = [];
    this.#drawn = 0;
    const widgets = screen.widgets.map((widget) => this.#widget(widget));
    this.#boards.length = this.#drawn;
    this.element.dataset.boards = String(this.#drawn);
    fill(this.element, ...widgets, this.#legend());
    this.isTyped = !this.element.querySelector(".board, .choices:not(:has(.partial))");
    for (const board of this.#boards) board.settle();
  }

  /**
   * @param {Widget} widget
   * @returns {HTMLElement | null} Nothing for a kind that is newer than this page.
   */
  #widget(widget) {
    switch (widget.kind) {
      case "text":
        return h("p", { class: `text ${widget.tone}` }, widget.text);
      case "banner": {
        const length = Math.min(widget.text.length, 24);
        return h("p", { class: `banner ${widget.tone}`, "--length": length }, widget.text);
      }
      case "picture": {
        const attributes = { class: widget.tone, role: "img", "aria-label": widget.description };
        return h("pre", attributes, widget.lines.join("\n"));
      }
      case "meter": {
        const bar = h("progress", { value: widget.value, max: widget.most });
        const count = `${widget.value} of ${widget.most}`;
        return h("label", { class: `meter ${widget.tone}` }, widget.label, bar, count);
      }
      case "list":
        return table(widget);
      case "choices": {
        if (!widget.frozen) this.choices.push(...widget.items);
        const buttons = widget.items.map((choice) => this.#choice(choice, widget.frozen));
        return h("div", { class: `choices${buttons.length > 12 ? " many" : ""}` }, ...buttons);
      }
      case "grid":
        return this.#board(widget);
      case "group": {
        const widgets = widget.widgets.map((inner) => this.#widget(inner));
        return h("div", { class: widget.across ? "row" : "column" }, ...widgets);
      }
      default:
        return null;
    }
  }

  /**
   * @param {Choice} choice
   * @param {boolean} frozen
   */
  #choice(choice, frozen) {
    const element = button(choice.label, () => this.press(choice), {
      class: `${choice.tone}${choice.primary ? " primary" : ""}${choice.partial ? " partial" : ""}`,
      disabled: frozen || !choice.enabled,
      "data-focus": `choice ${choice.line}`,
    });
    if (choice.key && choice.key !== choice.label) {
      element.prepend(h("kbd", { "aria-hidden": "true" }, choice.key));
    }
    return element;
  }

  /** @param {Grid} grid */
  #board(grid) {
    const index = this.#drawn++;
    const board = (this.#boards[index] ??= new Board(grid, index, this.send));
    board.update(grid);
    return board.element;
  }

  #legend() {
    const marks = this.#boards.flatMap((board) => board.grid.legend).filter((it) => it.explained);
    const items = [...new Map(marks.map((mark) => [mark.symbol, mark])).values()].map((mark) => {
      const sample = h("span", { class: `square ${mark.tone}` }, mark.symbol);
      return h("li", {}, h("span", { class: "sample" }, sample), mark.meaning);
    });
    return items.length > 0 && h("ul", { class: "legend", "aria-hidden": "true" }, ...items);
  }
}

/** @param {Pick<List, "headings" | "rows">} list */
export function table({ headings, rows }) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map((row) =>
    h("tr", {}, ...row.map((cell) => h("td", { class: cell.tone }, cell.text))),
  );
  return h(
    "div",
    { class: "table" },
    h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)),
  );
}
