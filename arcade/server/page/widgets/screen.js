// Drawing any game from its Screen. The choices are taken out, to stand under the thumb.

import { cardsView } from "./cards.js";
import { button, h, make, render } from "../shell/dom.js";
import { Board, squareView } from "./grid.js";
import { playersView } from "./table.js";
import { drawing } from "../shell/icons.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {Choices, List, Screen, Widget} from "../types.js" */

const GAP = 12;
/** What stands beside the boards on a wide screen, or under the large one on a phone. */
const ASIDE = { width: 200, height: 102 };
/** The column beside a tall board, and the most that a small board in it takes. */
const INSET = { width: 84, height: 180 };
const ONE_LINE = 28;
const LONGEST_SPELLED = 24;

export class ScreenView {
  element = make(
    h("div", { class: "screen", tabindex: 0, role: "group", "aria-label": "The position" }),
  );
  /** @type {Choices[]} */
  choices = [];
  /** @type {Board[]} */
  boards = [];
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Board | null} One that the player has enlarged. */
  #enlarged = null;
  #moves = 0;
  hasCards = false;

  /**
   * @param {(line: string) => void} send
   * @param {() => void} aimed A board's cursor has moved.
   */
  constructor(send, aimed) {
    this.send = send;
    this.aimed = aimed;
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /**
   * @param {Screen} screen
   * @param {boolean} hasMoved Whether it follows a move.
   */
  show(screen, hasMoved) {
    const all = leaves(screen.widgets);
    this.#screen = screen;
    this.#moves += Number(hasMoved);
    this.hasCards = all.some((widget) => widget.kind === "group");
    this.choices = all.filter((widget) => widget.kind === "choices");
    this.boards = all
      .filter((widget) => widget.kind === "grid")
      .map((grid, index) =>
        (this.boards[index] ?? new Board(grid, this.send, this.aimed)).update(grid),
      );
    if (hasMoved && this.active) this.#enlarged = null;
    this.#draw();
  }

  /** Whether its moves are directions. */
  get isSteered() {
    return this.choices.some(({ items }) => items.some(({ key }) => key === "←"));
  }

  get active() {
    return this.boards.find((board) => board.isPlayable);
  }

  legend() {
    const marks = this.boards
      .flatMap((board) => board.grid.legend)
      .filter((mark) => mark.explained && !mark.stands_in);
    const kinds = new Map(
      marks.map((mark) => [mark.face ? mark.face + mark.meaning : mark.symbol, mark]),
    );
    const items = [...kinds.values()].map((mark) =>
      h("li", {}, h("div", { class: "sample" }, squareView(mark, mark.symbol)), mark.meaning),
    );
    return items.length > 0 && h("ul", { class: "legend", "aria-hidden": "true" }, ...items);
  }

  #draw() {
    const widgets = this.#screen?.widgets ?? [];
    this.element.classList.toggle("with-boards", this.boards.length > 0);
    if (this.boards.length === 0)
      return render(this.element, ...widgets.map((widget) => this.#widget(widget)));
    const rest = leaves(widgets)
      .map((widget) => this.#widget(widget))
      .filter(Boolean);
    const aside =
      rest.length > 0 &&
      h(
        "div",
        { class: "aside", tabindex: 0, role: "group", "aria-label": "Beside the board" },
        ...rest,
      );
    const { clientWidth: width, clientHeight: height } = this.element;
    // A board that changes its place would lose the focus.
    const focused = this.boards.find((board) => board.element.contains(document.activeElement));
    const tall = this.boards.find(({ size }) => size.rows > 1.5 * size.columns && size.columns > 5);
    if (tall && this.boards.every((board) => board === tall || board.size.columns < 5))
      this.#drawWithInsets(tall, rest, width, height);
    else if (width > 1.3 * height) this.#drawSideBySide(aside, width, height);
    else this.#drawStacked(aside, width, height);
    for (const board of this.boards) board.settle();
    focused?.focus();
  }

  /**
   * @param {Child} aside
   * @param {number} width
   * @param {number} height
   */
  #drawSideBySide(aside, width, height) {
    const each = (width - (aside ? ASIDE.width : 0)) / this.boards.length - GAP;
    for (const board of this.boards)
      board.fit(each, height - (this.legend() ? ONE_LINE : 0), false);
    render(
      this.element,
      h("div", { class: "across" }, ...this.boards.map((board) => board.element), aside),
      this.legend(),
    );
  }

  /**
   * A tall board has all the height. Its little ones, such as the next piece, stand beside it.
   * @param {Board} tall
   * @param {Child[]} rest
   * @param {number} width
   * @param {number} height
   */
  #drawWithInsets(tall, rest, width, height) {
    tall.fit(width - INSET.width - GAP, height, false);
    const insets = this.boards.filter((board) => board !== tall);
    for (const board of insets) board.fit(Math.min(INSET.width, height / 5.5), INSET.height, false);
    const column = h("div", { class: "insets" }, ...insets.map((board) => board.element), ...rest);
    render(this.element, h("div", { class: "across" }, tall.element, column));
  }

  /**
   * One board is large. The others are small, until they are tapped.
   * @param {Child} aside
   * @param {number} width
   * @param {number} height
   */
  #drawStacked(aside, width, height) {
    const large =
      this.boards.find((board) => board === this.#enlarged) ?? this.active ?? this.boards[0];
    const small = this.boards.filter((board) => board !== large);
    const isBeside = small.length > 0 && width > height;
    const beside = isBeside ? INSET.width + GAP : 0;
    // Text can be scrolled to, but the other boards and any cards or dice have to be in sight.
    const wanted = small.length > 0 || this.hasCards ? ASIDE.height : aside ? ONE_LINE : 0;
    const spare = height - large.leastHeight;
    const kept = Math.max(GAP / 2, spare < 0 ? wanted : Math.min(wanted, spare));
    const left = height - large.fit(width - beside, height - kept, false) - GAP / 2;
    const thumbnails = small.map((board) => {
      if (isBeside) board.fit(INSET.width, INSET.height, true);
      else board.fit(0.46 * width, left, true);
      const enlarge = () => {
        this.#enlarged = board;
        this.#draw();
      };
      return h(
        "div",
        { class: "thumbnail" },
        board.element,
        button("", enlarge, { "aria-label": `Enlarge: ${board.grid.title}` }),
      );
    });
    const legend = !aside && small.length === 0 && left > ONE_LINE && this.legend();
    render(
      this.element,
      isBeside ? h("div", { class: "beside" }, large.element, ...thumbnails) : large.element,
      h(
        "div",
        { class: left < ASIDE.height / 2 ? "below slim" : "below" },
        ...(isBeside ? [] : thumbnails),
        aside,
        legend,
      ),
    );
  }

  /**
   * @param {Widget} widget
   * @returns {Child} Nothing for what is drawn elsewhere, or is newer than this page.
   */
  #widget(widget) {
    switch (widget.kind) {
      case "text":
        return h("p", { class: `text ${widget.tone}` }, widget.text);
      case "banner":
        return banner(widget.text, widget.tone);
      case "picture": {
        // Two names for one animation start it again with each move.
        const attributes = {
          class: `picture ${widget.tone} beat${this.#moves % 2}`,
          role: "img",
          "aria-label": widget.description || "Nothing yet",
        };
        return widget.drawing
          ? h("div", attributes, drawing(widget.drawing, ""))
          : h("pre", attributes, widget.lines.join("\n"));
      }
      case "meter": {
        const bar = h("span", { class: "bar", "--share": widget.value / (widget.most || 1) });
        return h(
          "p",
          { class: `meter ${widget.tone}` },
          widget.label,
          bar,
          `${widget.value} of ${widget.most}`,
        );
      }
      case "list":
        return table(widget);
      case "group": {
        const frozen = widget.widgets.some((inner) => inner.kind === "choices" && inner.frozen);
        if (widget.players) return playersView(widget.players.sitters);
        if (widget.cards) return cardsView(widget.cards, frozen, this.send);
        const widgets = widget.widgets.map((inner) => this.#widget(inner));
        return h("div", { class: widget.across ? "row" : "column" }, ...widgets);
      }
      default:
        return null;
    }
  }
}

/**
 * @param {Widget[]} widgets
 * @returns {Widget[]}
 */
const leaves = (widgets) =>
  widgets.flatMap((widget) =>
    widget.kind === "group" && !widget.cards && !widget.players ? leaves(widget.widgets) : [widget],
  );

/**
 * A word has a place for each letter, and a letter that is new turns over.
 * @param {string} text
 * @param {string} tone
 */
function banner(text, tone) {
  const letters = [...text];
  const attributes = {
    class: `banner ${tone}`,
    "--length": Math.min(letters.length, LONGEST_SPELLED),
  };
  if (letters.length > LONGEST_SPELLED || !/^[\p{L}_]+$/u.test(text))
    return h("p", attributes, text);
  const places = letters.map((letter) => h("span", { key: letter }, letter !== "_" && letter));
  const spoken = text.includes("_")
    ? letters.map((letter) => letter.replace("_", "blank")).join(" ")
    : text;
  return h(
    "p",
    { ...attributes, class: `banner word ${tone}`, role: "img", "aria-label": spoken },
    ...places,
  );
}

/** @param {Pick<List, "headings" | "rows">} list */
export function table({ headings, rows }) {
  const head = h(
    "tr",
    {},
    ...headings.map((heading) => (heading ? h("th", { scope: "col" }, heading) : h("td"))),
  );
  const body = rows.map((row) =>
    h("tr", {}, ...row.map((cell) => h("td", { class: cell.tone }, cell.text))),
  );
  return h(
    "div",
    { class: "table" },
    h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)),
  );
}
