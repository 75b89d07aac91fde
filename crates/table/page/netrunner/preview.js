// Shows the card under the pointer or the focus at full size, and lights up what a button or a line points to.

import { el, fill } from '../dom.js';
import { isTyping, keysAreOn } from '../table/keys.js';
import { layerOf, place } from '../table/popup.js';
import { cardFace, zoomCard } from './card.js';

/** @import { CardEntry } from '../types.js' */

const DELAY_MS = 280;

/**
 * @param {(id: string) => CardEntry | undefined} lookUp
 * @param {AbortSignal} signal
 * @returns {{refresh: () => void}}
 */
export function enablePreview(lookUp, signal) {
  const panel = el('div', { class: 'preview', popover: 'manual', 'aria-hidden': true });
  /** @type {HTMLElement | null} */
  let anchor = null;
  let timer = 0;

  /** @param {HTMLElement | null} element */
  function cardOf(element) {
    const entry = lookUp(element?.dataset.card ?? '');
    return entry && { entry, present: JSON.parse(element?.dataset.present ?? '{}') };
  }

  function hide() {
    clearTimeout(timer);
    anchor = null;
    panel.remove();
  }

  function show() {
    const card = cardOf(anchor);
    if (!card || !anchor?.isConnected || document.querySelector('.popup')) return hide();
    // It would only repeat the card that the dock shows already.
    if (anchor.closest('.dock') && document.querySelector(`.spotlight [data-shown="${CSS.escape(card.entry.id)}"]`))
      return hide();
    fill(panel, cardFace(card.entry, { present: card.present }));
    layerOf(anchor).append(panel);
    panel.showPopover();
    // Beside a list, and not over its other entries.
    place(panel, anchor, anchor.closest('.dock, .log, .player, .notes') ?? anchor);
  }

  /** @param {Element | null} element */
  function attend(element) {
    const target = element?.closest('[data-points-to]')?.getAttribute('data-points-to');
    for (const lit of document.querySelectorAll('.lit')) lit.classList.remove('lit');
    if (target) document.querySelector(`.board [data-target="${CSS.escape(target)}"]`)?.classList.add('lit');
    const next = /** @type {HTMLElement | null} */ (element?.closest('[data-card]') ?? null);
    if (next === anchor) return;
    const delay = panel.isConnected ? 0 : DELAY_MS;
    hide();
    anchor = next;
    if (next) timer = setTimeout(show, delay);
  }

  /**
   * @param {Event} event
   * @param {Element | null} element
   */
  function zoom(event, element) {
    const card = cardOf(/** @type {HTMLElement | null} */ (element?.closest('[data-card]') ?? null));
    if (!card || document.querySelector('dialog.zoom')) return;
    event.preventDefault();
    hide();
    zoomCard(card.entry, card.present);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === 'Escape') hide();
    const bare = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.key.toUpperCase() === 'Z' && bare && keysAreOn() && !isTyping(event))
      zoom(event, anchor ?? document.activeElement);
  }

  const of = (/** @type {Event} */ event) => (event.target instanceof Element ? event.target : null);
  // Not `pointerover`, which also comes when the board changes under a pointer at rest.
  document.addEventListener('pointermove', (event) => event.pointerType !== 'touch' && attend(of(event)), { signal });
  document.addEventListener('focusin', (event) => attend(of(event)?.matches(':focus-visible') ? of(event) : null), {
    signal,
  });
  document.addEventListener('contextmenu', (event) => zoom(event, of(event)), { signal });
  document.addEventListener('click', hide, { signal, capture: true });
  document.addEventListener('keydown', onKey, { signal });
  document.documentElement.addEventListener('pointerleave', () => attend(null), { signal });
  signal.addEventListener('abort', hide);
  return { refresh: () => void (panel.isConnected && show()) };
}
