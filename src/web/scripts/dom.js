/** Shorthands for the DOM. Text only ever enters the page as text, never as markup. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} selector
 * @param {ParentNode} parent
 */
export const findAll = (selector, parent = document) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, `${attributes[name]}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} id by which it keeps the focus when the screen is drawn again
 * @param {string} text
 * @param {() => unknown} action
 */
export function createButton(id, text, action, className = '') {
  const button = create('button', { id, class: className }, text);
  button.onclick = () => action();
  return button;
}

/**
 * Leaves text that is already there alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string | number} value
 */
export function setText(id, value) {
  if (byId(id).textContent !== `${value}`) byId(id).textContent = `${value}`;
}

/**
 * @param {HTMLElement} button
 * @param {boolean} pressed
 */
export const setPressed = (button, pressed) => button.setAttribute('aria-pressed', `${pressed}`);

/**
 * Switches a class of the whole page.
 * @param {string} name
 * @param {boolean} on
 */
export const setPageClass = (name, on) => document.documentElement.classList.toggle(name, on);

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export const onClick = (id, action) => byId(id).addEventListener('click', () => action());

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}
