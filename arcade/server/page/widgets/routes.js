// Picking a piece and then its target. The game hears only of the whole move.

/** @import {Route} from "../types.js" */

export class Picked {
  /** @type {string[]} */
  squares = [];

  /** @param {Route[]} routes */
  constructor(routes) {
    this.routes = routes;
  }

  /** The squares that can be picked next. */
  get next() {
    return this.#startingWith(this.squares).map(({ squares }) => squares[this.squares.length]);
  }

  /** The routes that have exactly the squares that are picked. */
  get alike() {
    return this.routes.filter(({ squares }) => String(squares) === String(this.squares));
  }

  /**
   * Gives the move's line once there is no doubt about it. A square that leads nowhere starts afresh.
   * @param {string} square
   */
  pick(square) {
    const [before, longer] = [this.squares, [...this.squares, square]];
    const fitting = this.#startingWith(longer);
    this.squares = [];
    if (fitting.length === 1 && (before.length > 0 || fitting[0].squares.length === 1))
      return fitting[0].line;
    // The last square of a long move stands for those on the way.
    const ending = this.#startingWith(before).filter(({ squares }) => squares.at(-1) === square);
    if (fitting.length > 0) this.squares = longer;
    else if (before.length > 0 && ending.length === 1) return ending[0].line;
    else if (before.join() !== square && this.#startingWith([square]).length > 0)
      this.squares = [square];
    return null;
  }

  /** @param {string[]} start */
  #startingWith(start) {
    return this.routes.filter(({ squares }) => start.every((name, at) => squares[at] === name));
  }
}
