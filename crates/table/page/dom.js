// Builds elements. Strings always become text nodes, so nothing that a player types is ever read as markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child Nothing is made of null, undefined, false or ''. */
/** @typedef {{[K in keyof HTMLElementEventMap as `on${K}`]?: (event: HTMLElementEventMap[K]) => unknown}} Listeners */
/**
 * Attributes by their HTML names, and listeners as `onclick` and the like. `class` may be a list, whose falsy entries
 * are left out. `vars` holds CSS custom properties. True and false set and omit an attribute, except that `aria-`
 * attributes spell them out.
 * @typedef {Listeners & {class?: string | false | unknown[], vars?: Record<string, string | number>} & Record<string, unknown>} Props
 */

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.[event.type]?.(event);
}

/**
 * @param {Element} element
 * @param {Record<string, (event: Event) => unknown>} byType
 */
function listen(element, byType) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children
    .flat(2)
    .flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 * @returns {E}
 */
function build(element, { class: classes, vars = {}, ...rest }, children) {
  /** @type {Record<string, (event: Event) => unknown>} */
  const byType = {};
  if (classes) element.setAttribute('class', [classes].flat().filter(Boolean).join(' '));
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
  for (const [name, value] of Object.entries(rest)) {
    if (typeof value === 'function') byType[name.slice(2)] = /** @type {(event: Event) => unknown} */ (value);
    else if (typeof value === 'boolean' && !name.startsWith('aria-')) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  listen(element, byType);
  element.append(...nodes(children));
  return element;
}

/**
 * `el('button', { class: 'primary', onclick: start }, 'Start')`
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props = {}, ...children) {
  return build(document.createElement(tag), props, children);
}

/**
 * Like `el`, for an element of a drawing.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, props = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), props, children);
}

/**
 * A decorative line drawing on a grid of 24 by 24, as large as the text around it.
 * @param {string} path
 * @returns {SVGElement}
 */
export function drawing(path) {
  return svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: path }));
}

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * Like `fill`, but changes the elements that are already there to match, so that focus, scrolling and a screen reader's
 * place survive. Siblings are matched by `data-key`, or else by kind and order. The elements passed in may be thrown
 * away, so a listener must find its element through the event.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children).map((child) => (typeof child === 'string' ? document.createTextNode(child) : child));
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const kept = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (old instanceof Element && node instanceof Element) update(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute('data-key')}` : node.nodeName;
}

/**
 * @param {Element} old
 * @param {Element} model
 */
function update(old, model) {
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== 'open') old.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids setting the attribute, but not the property.
    if (name === 'style' && (old instanceof HTMLElement || old instanceof SVGElement)) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  listen(old, listeners.get(model) ?? {});
  patch(old, ...model.childNodes);
}

let lastId = 0;

/** An id that no other element has. */
export function freshId() {
  return `id-${++lastId}`;
}

/**
 * Opens a modal dialog. It leaves the page when closed: by its button, by Escape, by a click outside, or by `close()`.
 * @param {string} title
 * @param {...Child} children
 * @returns {HTMLDialogElement}
 */
export function modal(title, ...children) {
  const id = freshId();
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = el(
    'dialog',
    { 'aria-labelledby': id, closedby: 'any', onclose: () => dialog.remove() },
    el(
      'div',
      { class: 'dialog-head' },
      el('h2', { id }, title),
      el(
        'button',
        { type: 'button', class: 'quiet', 'aria-label': 'Close', onclick: close },
        drawing('M6 6l12 12M18 6L6 18'),
      ),
    ),
    el('div', { class: 'dialog-body' }, ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
