// The map: its layers, what lies in its corners, and the pointer over it.

import { drawing, el, patch, svg } from '../dom.js';
import { hotkey } from '../table/keys.js';
import { decks, legend, weather } from './corners.js';
import { TERRITORIES } from './geometry.js';
import { MOBILE, PLACES, mobileGround, placesOf } from './mobile.js';
import { actionOf } from './offers.js';
import { circles, pieces, storm } from './pieces.js';
import { REACH, placeButtons, placeFacts, placeSubject } from './places.js';
import { ground, labels } from './terrain.js';

/** @import { Names } from './names.js' */
/** @import { Context } from './offers.js' */

/** With more options than this, their outlines would drown the borders. */
const FEW_PLACES = 24;

/**
 * The outline of a target, if it is on the map.
 * @param {string} target
 */
function outlineOf(target) {
  const [what, id] = target.split(' ');
  if (id === MOBILE.territory) return MOBILE.path;
  return what === 'location' ? PLACES.get(id)?.path : what === 'territory' ? TERRITORIES.get(id)?.path : undefined;
}

/**
 * Shades the places that are not options, and outlines those that are and those that the present moment is about.
 * @param {Context} context
 */
function highlights(context) {
  const { decision, battle, wall_stands } = context.view;
  const mark = (/** @type {string} */ target, /** @type {string} */ kind) =>
    svg('path', { class: kind, d: outlineOf(target), 'data-key': `${kind} ${target}` });
  const places = [decision?.from, decision?.to, decision?.location, decision?.territory, battle?.territory];
  const concerned = places.flatMap((id) => (id ? `${id.includes(':') ? 'location' : 'territory'} ${id}` : []));
  const offered = [
    ...new Set(context.offers.flatMap(({ targets, aside }) => (aside ? [] : targets.filter(outlineOf)))),
  ];
  const barred = placesOf(context.view).flatMap(([id]) => (actionOf(context, placeSubject(context.names, id)) ? [] : id));
  return [
    ...(wall_stands ? [] : [mark('territory shield_wall', 'breach')]),
    ...(offered.length > 0 ? barred : []).map((id) => mark(`location ${id}`, 'shaded')),
    ...offered.map((target) => mark(target, offered.length > FEW_PLACES ? 'offered many' : 'offered')),
    ...[...new Set(concerned)].map((target) => mark(target, battle ? 'concerned embattled' : 'concerned')),
  ];
}

/**
 * @param {Names} names
 * @param {() => Context} current
 * @param {AbortSignal} signal
 */
export function createMap(names, current, signal) {
  const [marks, sky, tokens] = [svg('g'), svg('g', { 'clip-path': 'url(#beyond-the-pole)' }), svg('g')];
  const mobile = svg('g');
  const pointed = svg('path', { class: 'pointed' });
  const buttons = el('div', { class: 'map-places', role: 'toolbar', 'aria-label': 'Map', 'data-hotkey': 'M' });
  const [corners, caption] = [el('div', { class: 'map-corners' }), el('div', { class: 'map-caption', hidden: true })];
  const picture = svg(
    'svg',
    { viewBox: `${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`, 'aria-hidden': true, onclick: clickPlace },
    ground(names),
    mobile,
    svg('g', { class: 'map-overlay' }, marks, sky, labels(names), pointed, tokens),
  );
  const scroller = el('div', { class: 'map-scroll' }, el('div', { class: 'map-square' }, picture, buttons));
  const zoom = el(
    'button',
    { class: 'map-zoom', 'aria-label': 'Enlarge the map', 'aria-pressed': false, onclick: toggleZoom, ...hotkey('Z') },
    drawing('M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6M7 10h6M10 7v6'),
  );
  const element = el('div', { class: 'dune-map' }, scroller, corners, caption, zoom);
  /** @type {Element | null} */
  let pointer = null;

  function toggleZoom() {
    zoom.ariaPressed = String(element.classList.toggle('enlarged'));
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = scroller;
    scroller.scrollTo((scrollWidth - clientWidth) / 2, (scrollHeight - clientHeight) / 2);
  }

  /** @param {MouseEvent} event */
  function clickPlace(event) {
    const location = /** @type {SVGElement} */ (event.target).dataset.location;
    const anchor = buttons.querySelector(`[data-key="${location}"]`);
    if (location && anchor instanceof HTMLElement) current().activate(event, placeSubject(names, location), anchor);
  }

  /** Outlines the place under the pointer or the focus, whether that is on the map or in the decision bar. */
  function showPointed() {
    const aim = (pointer?.isConnected && pointer.getAttribute('data-points-to')) || '';
    const location = aim.startsWith('location ') && aim.split(' ')[1];
    pointed.setAttribute('d', outlineOf(aim) ?? '');
    caption.hidden = !location;
    if (!location) return;
    patch(caption, el('b', {}, names.location(location)), placeFacts(current(), location));
    picture.classList.toggle('on-option', !!actionOf(current(), placeSubject(names, location)));
  }

  /** @param {Event} event */
  function point({ target }) {
    pointer = target instanceof Element ? target.closest('[data-points-to]') : null;
    showPointed();
  }
  document.addEventListener('pointerover', point, { signal });
  document.addEventListener('focusin', point, { signal });

  return {
    element,
    /** @param {Context} context */
    show(context) {
      patch(mobile, mobileGround(context.view));
      patch(marks, highlights(context));
      patch(sky, storm(context.view), circles(context.view));
      patch(tokens, pieces(context));
      patch(buttons, placeButtons(context));
      patch(corners, weather(context), decks(context), legend(context));
      showPointed();
    },
  };
}
