// A panel beside the thing that was clicked. Unlike a modal dialog, it leaves the rest of the board in reach.

import { el, patch } from '../dom.js';
import { setTabStops } from './focus.js';

/** @import { Child } from '../dom.js' */

const MARGIN = 8;

/**
 * @typedef {object} Popup
 * @property {() => void} refresh Draws it again, or closes it if its anchor has gone.
 * @property {() => void} close
 * @property {() => boolean} isOpen
 */

/**
 * Puts a floating element inside the window and beside its anchor, or on the side that an ancestor's `data-opens` names
 * (`above` or `below`), so as not to cover the anchor's neighbours.
 * @param {HTMLElement} floating
 * @param {Element} anchor
 * @param {Element} [clearOf] What it must not cover, if that is more than the anchor.
 */
export function place(floating, anchor, clearOf = anchor) {
  const [width, height] = [floating.offsetWidth, floating.offsetHeight];
  const { top, bottom } = anchor.getBoundingClientRect();
  const { left, right } = clearOf.getBoundingClientRect();
  const opens = anchor.closest('[data-opens]')?.getAttribute('data-opens');
  const leftward = (opens ? left : right) + width + 2 * MARGIN > innerWidth;
  const [toLeft, toRight] = opens ? [right - width, left] : [left - width - MARGIN, right + MARGIN];
  const y = opens === 'above' ? top - height - MARGIN : opens === 'below' ? bottom + MARGIN : top;
  const lowest = innerHeight - height - MARGIN;
  floating.dataset.place = `${leftward ? 'left' : 'right'} ${opens === 'above' || y > lowest ? 'low' : 'high'}`;
  floating.style.setProperty('--x', `${Math.max(MARGIN, leftward ? toLeft : toRight)}px`);
  floating.style.setProperty('--y', `${Math.max(MARGIN, Math.min(y, lowest))}px`);
}

/**
 * Where a floating element must be for it to be usable: all else is inert while a modal dialog is open.
 * @param {Element} anchor
 */
export function layerOf(anchor) {
  return anchor.closest('dialog, .table') ?? document.body;
}

/**
 * @param {HTMLElement} anchor
 * @param {string} label
 * @param {() => Child} content
 * @returns {Popup}
 */
export function openPopup(anchor, label, content) {
  /** @type {HTMLElement} */
  const panel = el('div', {
    class: 'popup',
    popover: 'auto',
    role: 'dialog',
    'aria-label': label,
    tabindex: -1,
    ontoggle: () => panel.matches(':popover-open') || close(),
    onfocusout: ({ relatedTarget }) => relatedTarget instanceof Node && !panel.contains(relatedTarget) && close(),
    onkeydown(event) {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      close();
    },
  });
  let open = true;

  function close() {
    if (!open) return;
    open = false;
    if (panel.contains(document.activeElement)) anchor.focus({ preventScroll: true });
    panel.remove();
  }

  function refresh() {
    if (!anchor.isConnected) close();
    if (!open) return;
    patch(panel, content());
    setTabStops(panel);
    place(panel, anchor);
  }

  layerOf(anchor).append(panel);
  panel.showPopover();
  refresh();
  (panel.querySelector('button') ?? panel).focus({ preventScroll: true });
  return { refresh, close, isOpen: () => open };
}
