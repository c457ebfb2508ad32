// Elements are made from nodes and never from markup, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | false | undefined>} attributes
 * @param {...Child} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @param {Record<string, string | number | false | undefined>} attributes
 * @param {() => void} press
 * @param {...Child} children
 */
export function button(attributes, press, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id @param {() => void} submit */
export function onSubmit(id, submit) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

/**
 * Replaces the children. The keyboard's focus passes to the child with the same `data-key`.
 * The parent holds the focus and that key while it has no such child, as during an animation.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...children);
  if (!hadFocus) return;
  const find = (/** @type {string} */ selector) => parent.querySelector(selector);
  const { key = "" } = focused.dataset;
  const heir = find(`[data-key="${key}"]`) ?? find("[tabindex='0']") ?? find("button");
  parent.dataset.key = heir ? "" : key;
  /** @type {HTMLElement} */ (heir ?? parent).focus({ preventScroll: true });
}

/** @param {string} colour @param {string} state */
export const ball = (colour, state = "") => make("span", { class: `ball ${state}`, "data-colour": colour }, colour);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
