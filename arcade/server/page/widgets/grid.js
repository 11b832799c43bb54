// A board. It outlives the frames, so that its cursor and its scrolling do.

import { announce, button, capitalized, h, make, render } from "../shell/dom.js";
import { onLongPress } from "../shell/gestures.js";
import { drawing } from "../shell/icons.js";
import { menu } from "../shell/layers.js";
import { Picked } from "./routes.js";

/** @import {Grid, Mark} from "../types.js" */
/** @typedef {{x: number, y: number}} Square */

/** Of a larger board, only the squares in sight are made. */
const MOST_SQUARES = 900;
/** In pixels. A board whose squares would be smaller scrolls. */
const SIDE = { least: 22, most: 96, leastSmall: 5, thumb: 44 };
const LABEL = 16;
const TITLE = 18;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} x
 * @returns {string}
 */
function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/** @param {Square} square */
const nameOf = ({ x, y }) => `${columnName(x)}${y + 1}`;

/** @param {string} name */
function squareAt(name) {
  const letters = name.replace(/\d+/, "");
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
  return { x: column - 1, y: Number(name.slice(letters.length)) - 1 };
}

/**
 * @param {number} from
 * @param {number} to
 */
const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

/**
 * What stands on a square, or in the legend.
 * @param {Mark | undefined} mark
 * @param {string} symbol
 * @param {string} classes
 * @param {import("../shell/dom.js").Attributes} attributes
 */
export function squareView(mark, symbol, classes = "", attributes = {}) {
  const face = mark?.face ?? symbol;
  const kind = mark?.drawing
    ? "drawn"
    : mark?.is_filled
      ? "filled faced"
      : /[\p{L}\p{N}]/u.test(mark?.face ?? "")
        ? "faced"
        : "";
  return h(
    "div",
    {
      class: `square ${mark?.tone ?? "plain"} ${kind} ${classes}`,
      "--length": [...face].length,
      ...attributes,
    },
    mark?.drawing ? drawing(mark.drawing, "") : mark?.is_filled ? mark.face : face,
  );
}

export class Board {
  /** @type {Square | null} */
  #cursor = null;
  #turns = 0;
  #picked = new Picked([]);
  /** @type {string[][]} */
  #symbols = [];
  #scrolled = { left: 0, top: 0 };
  /** @type {Square | null} */
  #toReveal = null;
  #side = SIDE.least;
  #isAllowed = false;
  /** It rises with each move that slides, so that its animation starts anew. */
  #slides = 0;
  #squares = make(h("div", { "aria-hidden": "true" }));
  #preview = make(h("div", { class: "preview" }));
  #sea = make(h("div", { class: "sea" }));
  #window = make(h("div", { class: "window", role: "application", tabindex: 0 }));
  element = make(h("div", { class: "board" }));

  /**
   * @param {Grid} grid
   * @param {(line: string) => void} send
   * @param {() => void} aimed
   */
  constructor(grid, send, aimed) {
    this.grid = grid;
    this.send = send;
    this.aimed = aimed;
    this.#window.onkeydown = (event) => this.#key(event);
    this.#window.onscroll = () => {
      this.#scrolled = { left: this.#window.scrollLeft, top: this.#window.scrollTop };
      if (this.#isLarge) this.#drawSquares();
    };
    this.#sea.onpointermove = (event) => {
      if (event.pointerType === "mouse") this.#aimAndTell(this.#under(event));
    };
    this.#sea.onclick = (event) => {
      this.#tap(this.#under(event));
      // A finger has left, unlike a mouse.
      if (this.#takesOneTap && matchMedia("(hover: none)").matches) this.#aim(null);
    };
    onLongPress(
      this.#sea,
      () => this.grid.brushes.length > 1,
      (event) => {
        this.#aimAndTell(this.#under(event));
        this.#otherAction();
      },
    );
  }

  get isPlayable() {
    return this.grid.brushes.length + this.#picked.routes.length > 0;
  }

  get #columns() {
    return this.#symbols[0]?.length ?? 0;
  }

  get #isLarge() {
    return this.#columns * this.#symbols.length > MOST_SQUARES;
  }

  /** Whether the columns, and whether the rows, are drawn in reverse order. */
  get #flips() {
    const isTurned = Boolean(this.grid.is_turned) && !this.#isLarge;
    return [isTurned, isTurned !== (Boolean(this.grid.is_upward) && !this.#isLarge)];
  }

  /** With less, it has to scroll. */
  get leastHeight() {
    return TITLE + LABEL + SIDE.least * this.#symbols.length;
  }

  get size() {
    return { columns: this.#columns, rows: this.#symbols.length };
  }

  /**
   * The move for a digit, where a move is one of up to nine columns.
   * @param {string} key
   */
  lineForDigit(key) {
    const isColumn = /^[1-9]$/.test(key) && Number(key) <= this.#columns && this.#columns <= 9;
    return (
      isColumn &&
      this.#brush?.picks_column &&
      this.#brush.line.replaceAll("{}", columnName(Number(key) - 1))
    );
  }

  /**
   * Where a rectangle of the board is shown, and the other way round.
   * @param {Square} corner
   */
  #turned({ x, y }, width = 1, height = 1) {
    const [across, down] = this.#flips;
    return {
      x: across ? this.#columns - width - x : x,
      y: down ? this.#symbols.length - height - y : y,
    };
  }

  get #firstBrushes() {
    return this.grid.brushes.filter((brush) => !brush.is_second);
  }

  get #brush() {
    return this.#firstBrushes.at(this.#turns % this.#firstBrushes.length);
  }

  get #second() {
    return this.grid.brushes.find((brush) => brush.is_second);
  }

  /** @param {Grid} grid */
  update(grid) {
    const focus = grid.focus !== this.grid.focus && grid.focus;
    const last = grid.last !== this.grid.last && grid.last;
    const routes = grid.routes ?? [];
    if (JSON.stringify(routes) !== JSON.stringify(this.#picked.routes))
      this.#picked = new Picked(routes);
    if (
      grid.slides &&
      String(grid.rows) + String(grid.slides) !== String(this.grid.rows) + String(this.grid.slides)
    )
      this.#slides += 1;
    this.grid = grid;
    this.#symbols = grid.rows.map((row) => [...row]);
    this.#toReveal = focus ? squareAt(focus) : last ? squareAt(last) : null;
    if (focus) this.#cursor = squareAt(focus);
    this.element.style.setProperty("--columns", String(this.#columns));
    this.element.style.setProperty("--rows", String(grid.rows.length));
    this.element.classList.toggle("active", this.isPlayable);
    this.#sea.classList.toggle("chequered", Boolean(grid.is_chequered));
    const verb = this.#brush?.verb ?? "pick";
    const help = this.isPlayable ? `Arrows aim, and Enter is ${verb}.` : "Arrows read it.";
    this.#window.setAttribute("aria-label", `${grid.title || "Board"}. ${help}`);

    const hulls = grid.outlines.map(({ at, width, height, tone }) => {
      const corner = squareAt(at);
      const { x, y } = this.#turned(corner, width, height);
      return h("div", { class: `hull ${tone}`, "--x": x, "--y": y, "--w": width, "--h": height });
    });
    const letters = range(0, this.#columns).map((x) =>
      h("span", {}, grid.labels ? grid.labels[0][x] : columnName(x)),
    );
    const numbers = grid.rows.map((_, y) =>
      h("span", {}, grid.labels ? grid.labels[1][y] : String(y + 1)),
    );
    [letters, numbers].forEach((labels, axis) => this.#flips[axis] && labels.reverse());
    this.#sea.classList.toggle("pieces", hulls.length === 0);
    render(this.#sea, h("div", {}, ...hulls), this.#squares, this.#preview);
    render(
      this.#window,
      h("div", { class: "letters", "aria-hidden": "true" }, ...letters),
      h("div", { class: "numbers", "aria-hidden": "true" }, ...numbers),
      this.#sea,
    );
    render(this.element, grid.title && h("h2", {}, grid.title), this.#window);
    this.#aim(this.#cursor);
    return this;
  }

  /**
   * Takes the largest squares that fit, and gives the height that it then has.
   * @param {number} width
   * @param {number} height
   * @param {boolean} isSmall A small board has no letters or numbers.
   */
  fit(width, height, isSmall) {
    const hasLabels = this.grid.labels?.some((labels) => labels.length > 0) ?? true;
    const [label, title] = isSmall ? [0, 0] : [hasLabels ? LABEL : 0, this.grid.title ? TITLE : 0];
    const fitting = Math.min(
      (width - label) / this.#columns,
      (height - title - label) / this.#symbols.length,
    );
    this.#side = Math.max(
      isSmall || !(hasLabels || this.isPlayable) ? SIDE.leastSmall : SIDE.least,
      Math.min(Math.floor(fitting), SIDE.most),
    );
    this.element.classList.toggle("small", isSmall);
    this.element.classList.toggle("wide", label + this.#side * this.#columns > width + 1);
    this.#window.tabIndex = isSmall ? -1 : 0;
    for (const [name, value] of Object.entries({
      side: this.#side,
      label,
      width,
      height: height - title,
    })) {
      this.element.style.setProperty(`--${name}`, `${value}px`);
    }
    return Math.min(height, title + label + this.#side * this.#symbols.length);
  }

  /** The buttons that turn the brush, and that use it where there is no mouse. */
  controls() {
    const [brush, at] = [this.#brush, this.#isAllowed && this.#cursor];
    const second = this.#second;
    const takesSecond = this.#cursor && this.#markAt(this.#cursor)?.open_to_second;
    const label = `${capitalized(brush?.verb ?? "")} ${at ? this.#placeName(at) : ""}`;
    return [
      this.#firstBrushes.length > 1 && button("Turn", () => this.#turn(), { class: "repeats" }),
      second && button(capitalized(second.verb), () => this.#paint(second), { off: !takesSecond }),
      brush &&
        !this.#takesOneTap &&
        button(label, () => this.#paint(), { class: "act primary", off: !at }),
    ];
  }

  focus() {
    this.#window.focus({ preventScroll: true });
  }

  /** Call this once the element is in the page. */
  settle() {
    this.#window.scrollTo(this.#scrolled);
    if (this.#toReveal) this.#reveal(this.#toReveal);
    this.#toReveal = null;
    this.#drawSquares();
  }

  #drawSquares() {
    const side = this.#side;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    /** @type {(scroll: number, length: number, count: number) => number[]} */
    const inSight = (scroll, length, count) =>
      this.#isLarge
        ? range(Math.floor(scroll / side), Math.min(count, Math.ceil((scroll + length) / side)))
        : range(0, count);
    const columns = inSight(scrollLeft, clientWidth, this.#columns);
    const rows = inSight(scrollTop, clientHeight, this.#symbols.length);
    render(this.#squares, ...rows.flatMap((y) => columns.map((x) => this.#drawSquare({ x, y }))));
  }

  /** @param {Square} square */
  #drawSquare(square) {
    const [name, picked, shown] = [nameOf(square), this.#picked, this.#turned(square)];
    const start = this.grid.slides?.find(([, to]) => to === name)?.[0];
    const from = start && this.#turned(squareAt(start));
    const classes = [
      start && (start === name ? "new" : "slid"),
      name === this.grid.last && "last",
      Boolean(this.grid.suggested?.includes(name)) && "suggested",
      picked.squares.includes(name) && "picked",
      picked.next.includes(name) && (picked.squares.length > 0 ? "target" : "movable"),
    ];
    return squareView(
      this.#markAt(square),
      this.#symbols[square.y][square.x],
      classes.filter(Boolean).join(" "),
      {
        key: start ? `${name} ${this.#slides}` : name,
        "data-square": name,
        "--x": shown.x,
        "--y": shown.y,
        "--from": from ? `${100 * (from.x - shown.x)}% ${100 * (from.y - shown.y)}%` : undefined,
      },
    );
  }

  /** @param {Square} square */
  #markAt({ x, y }) {
    return this.grid.legend.find((mark) => mark.symbol === this.#symbols[y]?.[x]);
  }

  /** @param {MouseEvent} event */
  #under(event) {
    const box = this.#sea.getBoundingClientRect();
    const side = box.width / this.#columns;
    const x = Math.floor((event.clientX - box.left) / side);
    return this.#turned({ x, y: Math.floor((event.clientY - box.top) / side) });
  }

  /**
   * Moves the cursor as near to the square as the brush stays on the board.
   * @param {Square | null} square
   */
  #aim(square) {
    const brush = this.#brush;
    const { width, height } = brush ?? { width: 1, height: 1 };
    const at = square && {
      x: Math.max(0, Math.min(square.x, this.#columns - width)),
      y: brush?.picks_column ? 0 : Math.max(0, Math.min(square.y, this.#symbols.length - height)),
    };
    this.#cursor = at;
    /** @type {(x: number, y: number) => boolean} */
    const isOpen = (x, y) => Boolean(at && this.#markAt({ x: at.x + x, y: at.y + y })?.open);
    const isAllowed = range(0, height).every((y) => range(0, width).every((x) => isOpen(x, y)));
    const kind = !brush
      ? "reading"
      : isAllowed
        ? "allowed"
        : width * height > 1
          ? "barred"
          : "idle";
    this.#preview.className = `preview ${kind}`;
    this.#preview.hidden = !at;
    const tall = brush?.picks_column ? this.#symbols.length : height;
    const shown = at && this.#turned(at, width, tall);
    for (const [name, value] of Object.entries({ x: shown?.x, y: shown?.y, w: width, h: tall })) {
      this.#preview.style.setProperty(`--${name}`, String(value ?? 0));
    }
    this.#isAllowed = isAllowed;
  }

  /** @param {Square} square */
  #aimAndTell(square) {
    const before = this.#cursor && nameOf(this.#cursor);
    this.#aim(square);
    const hasMoved = before !== (this.#cursor && nameOf(this.#cursor));
    if (hasMoved) this.aimed();
    return hasMoved;
  }

  /** Whether a finger can hardly miss, and there is nothing to look at before the move. */
  get #takesOneTap() {
    const [brush, ...others] = this.grid.brushes;
    const isPlain = brush?.width * brush?.height === 1 && others.length === 0;
    return !brush || (isPlain && (this.#side >= SIDE.thumb || brush.picks_column));
  }

  /**
   * Otherwise the first tap aims and the second acts. A mouse has aimed by hovering.
   * @param {Square} square
   */
  #tap(square) {
    if (!this.#aimAndTell(square) || this.#takesOneTap || this.#wouldPick) this.#act();
  }

  get #wouldPick() {
    const { squares, next } = this.#picked;
    return this.#cursor && (squares.length > 0 || next.includes(nameOf(this.#cursor)));
  }

  #act() {
    if (!this.#cursor || !this.#wouldPick) return this.#paint();
    const line = this.#picked.pick(nameOf(this.#cursor));
    this.#drawSquares();
    const { squares, next, alike } = this.#picked;
    if (line !== null) this.send(line);
    else if (alike.length > 1)
      menu(
        "Which move do you mean?",
        alike.map((route) => [route.line, () => this.send(route.line)]),
      );
    else announce(squares.length > 0 ? `To ${[...new Set(next)].join(" or ")}` : "Put back");
  }

  #otherAction() {
    if (this.#firstBrushes.length > 1) this.#turn();
    else this.#paint(this.#second);
  }

  /** @param {Square} square */
  #placeName(square) {
    return this.#brush?.picks_column ? columnName(square.x) : nameOf(square);
  }

  #paint(brush = this.#brush) {
    if (brush && this.#cursor)
      this.send(brush.line.replaceAll("{}", this.#placeName(this.#cursor)));
  }

  #turn() {
    this.#turns += 1;
    this.#aim(this.#cursor ?? { x: 0, y: 0 });
    this.aimed();
    announce(`${this.#brush?.width} wide, ${this.#brush?.height} high`);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = ARROWS[event.key];
    if (event.repeat && !step) return;
    if (event.key === " " && this.grid.brushes.length > 1) this.#otherAction();
    else if (this.#cursor && (event.key === "Enter" || event.key === " ")) this.#act();
    else if (step || event.key === "Enter") this.#move(step ?? [0, 0]);
    else return;
    event.preventDefault();
  }

  /** @param {[number, number]} step */
  #move([across, down]) {
    const from = this.#cursor && this.#turned(this.#cursor);
    this.#aimAndTell(
      this.#turned(from ? { x: from.x + across, y: from.y + down } : { x: 0, y: 0 }),
    );
    if (!this.#cursor) return;
    const mark = this.#markAt(this.#cursor);
    const verdict = this.#brush && !this.#isAllowed ? ", not allowed" : "";
    announce(
      `${nameOf(this.#cursor)}, ${mark?.meaning || mark?.face || mark?.symbol || "blank"}${verdict}`,
    );
    this.#reveal(this.#cursor);
  }

  /** @param {Square} square */
  #reveal(square) {
    const { x, y } = this.#turned(square);
    const side = this.#side;
    /** @type {(scroll: number, length: number, at: number) => number} */
    const nearest = (scroll, length, at) =>
      Math.min(Math.max(scroll, (at + 3) * side - length), (at - 1) * side);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    this.#window.scrollTo(nearest(scrollLeft, clientWidth, x), nearest(scrollTop, clientHeight, y));
  }
}
