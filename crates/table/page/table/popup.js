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
 * Puts a floating element to the right of a box, or else to its left, and inside the window.
 * @param {HTMLElement} floating
 * @param {{left: number, right: number, top: number}} box
 */
export function placeBeside(floating, box) {
  const [width, height] = [floating.offsetWidth, floating.offsetHeight];
  const leftward = box.right + width + 2 * MARGIN > innerWidth;
  const low = box.top + height + MARGIN > innerHeight;
  floating.dataset.place = `${leftward ? 'left' : 'right'} ${low ? 'low' : 'high'}`;
  floating.style.setProperty('--x', `${Math.max(MARGIN, leftward ? box.left - width - MARGIN : box.right + MARGIN)}px`);
  floating.style.setProperty('--y', `${Math.max(MARGIN, low ? innerHeight - height - MARGIN : box.top)}px`);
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
    placeBeside(panel, anchor.getBoundingClientRect());
  }

  layerOf(anchor).append(panel);
  panel.showPopover();
  refresh();
  (panel.querySelector('button') ?? panel).focus({ preventScroll: true });
  return { refresh, close, isOpen: () => open };
}
