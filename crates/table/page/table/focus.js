// Makes each toolbar one tab stop, with the arrow keys moving inside it.

const GROUP = '[role="toolbar"]';

/** @type {WeakMap<Element, Element>} */
const lastFocused = new WeakMap();

/**
 * @param {Element} group
 * @returns {HTMLElement[]}
 */
function members(group) {
  const all = /** @type {HTMLElement[]} */ ([...group.querySelectorAll('button:enabled, summary, a')]);
  return all.filter((member) => member.localName === 'summary' || !member.closest('details:not([open]), [hidden]'));
}

/**
 * The member that Tab reaches.
 * @param {Element} group
 * @returns {HTMLElement | undefined}
 */
export function entryOf(group) {
  const all = members(group);
  return all.find((member) => member === lastFocused.get(group)) ?? all[0];
}

/** @param {Element} group */
function setTabStop(group) {
  const entry = entryOf(group);
  for (const member of members(group)) member.tabIndex = member === entry ? 0 : -1;
}

/**
 * Call it after drawing.
 * @param {Element} root
 */
export function setTabStops(root) {
  root.querySelectorAll(GROUP).forEach(setTabStop);
}

/**
 * The nearest member in line with this one, or else the next in reading order.
 * @param {HTMLElement[]} all
 * @param {HTMLElement} from
 * @param {boolean} across
 * @param {1 | -1} sign
 */
function neighbour(all, from, across, sign) {
  const here = from.getBoundingClientRect();
  const inLine = all.flatMap((member) => {
    const box = member.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2 - here.x - here.width / 2, box.y + box.height / 2 - here.y - here.height / 2];
    const [ahead, aside, reach] = across ? [x, y, box.height + here.height] : [y, x, box.width + here.width];
    return ahead * sign > 4 && Math.abs(aside) < reach / 2 - 4
      ? [{ member, far: ahead * sign + Math.abs(aside) / 4 }]
      : [];
  });
  return inLine.sort((a, b) => a.far - b.far)[0]?.member ?? all[all.indexOf(from) + sign];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const from = event.target;
  if (!(from instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const group = from.closest(GROUP);
  const all = group ? members(group) : [];
  if (!all.includes(from)) return;
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: () => neighbour(all, from, true, -1),
    ArrowRight: () => neighbour(all, from, true, 1),
    ArrowUp: () => neighbour(all, from, false, -1),
    ArrowDown: () => neighbour(all, from, false, 1),
    Home: () => all[0],
    End: () => all.at(-1),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]()?.focus();
}

/** @param {FocusEvent} event */
function onFocus({ target }) {
  const group = target instanceof Element && target.closest(GROUP);
  if (!group) return;
  lastFocused.set(group, target);
  setTabStop(group);
}

/** @param {AbortSignal} signal */
export function enableArrowKeys(signal) {
  document.addEventListener('keydown', onKey, { signal });
  document.addEventListener('focusin', onFocus, { signal });
}
