// What the browser keeps. Where storage is blocked, it is kept until the page closes.

class Shelf {
  /** @type {Map<string, unknown>} */
  #unstored = new Map();

  /** @param {() => Storage} open Even asking for it throws, where it is blocked. */
  constructor(open) {
    this.open = open;
  }

  get isBlocked() {
    return this.#unstored.size > 0;
  }

  /** @param {string} label */
  get(label) {
    try {
      return this.#unstored.get(label) ?? JSON.parse(this.open().getItem(label) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} label
   * @param {unknown} value Null removes it.
   */
  set(label, value) {
    this.#unstored.delete(label);
    try {
      if (value === null) this.open().removeItem(label);
      else this.open().setItem(label, JSON.stringify(value));
    } catch {
      if (value !== null) this.#unstored.set(label, value);
    }
  }

  labels() {
    try {
      return [...this.#unstored.keys(), ...Object.keys(this.open())];
    } catch {
      return [...this.#unstored.keys()];
    }
  }
}

export const browser = new Shelf(() => localStorage);
export const tab = new Shelf(() => sessionStorage);

/** 128 random bits, as text. */
export function secret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
