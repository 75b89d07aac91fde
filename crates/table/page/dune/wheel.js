// The battle wheel. Its values are in halves of a force.

import { el, svg } from '../dom.js';
import { optionButton } from '../table/decision.js';
import { inHalves } from './view.js';

/** @import { Context, Offer } from './offers.js' */

/** A wheel has at least this many halves, so that a small army's does not look bare. */
const SMALLEST = 10;

/**
 * The angle between two halves, in degrees. A gap keeps the highest from meeting the lowest.
 * @param {number} highest
 */
const stepOf = (highest) => 360 / (Math.max(highest, SMALLEST) + 2);

/**
 * @param {number | null} dial Null if it is hidden.
 * @param {number} highest
 * @param {number[]} [allowed] Given for a wheel that is large enough to number.
 */
export function wheelFace(dial, highest, allowed) {
  const step = stepOf(highest);
  const marks = Array.from({ length: Math.max(highest, SMALLEST) + 1 }, (_, half) => {
    const [whole, angle] = [half % 2 === 0, half * step];
    const [x, y] = [39 * Math.sin((angle * Math.PI) / 180), -39 * Math.cos((angle * Math.PI) / 180)];
    return svg(
      'g',
      { class: ['wheel-mark', allowed && !allowed.includes(half) && 'barred', half === dial && 'set'] },
      svg('path', { d: `M0-49v${whole ? 4 : 2.5}`, transform: `rotate(${angle})` }),
      allowed && whole && svg('text', { x, y }, half / 2),
    );
  });
  return svg(
    'svg',
    { class: 'wheel-face', viewBox: '-51 -51 102 102', 'aria-hidden': true },
    svg('circle', { class: 'wheel-rim', r: 49.5 }),
    marks,
    dial !== null &&
      svg('path', {
        class: 'wheel-needle',
        d: `M-7-21L0-${allowed ? 33 : 46}L7-21z`,
        vars: { turn: `${dial * step}deg` },
      }),
    svg('circle', { class: 'wheel-hub', r: allowed ? 23 : 33 }),
    svg('text', { class: 'wheel-value' }, dial === null ? '?' : inHalves(dial)),
  );
}

/**
 * The dial that the wheel is turned to.
 * @param {Context} context
 * @returns {number | undefined} Undefined if none is being chosen.
 */
export function draftDial({ offers, draft }) {
  const lowest = offers.find(({ kind, of }) => kind === 'plan' && 'dial' in of);
  return lowest && (draft ?? lowest.of.dial);
}

/**
 * The least spice that supports a dial (9.6). Each spice doubles one force, so it goes furthest on the elites.
 * @param {Context} context
 * @param {number} dial
 * @returns {number | undefined} Undefined if the player's forces need none.
 */
function spiceFor({ view }, dial) {
  const side = view.battle?.sides.find(({ faction }) => faction === view.me);
  if (!side?.needs_spice) return undefined;
  const [{ ordinary, elite }, weight] = [side.forces, side.elites_double ? 2 : 1];
  const short = Math.max(0, dial - ordinary - weight * elite);
  const onElites = Math.min(elite, Math.ceil(short / weight));
  return onElites + Math.max(0, short - weight * onElites);
}

/**
 * A wheel that is turned by the pointer, the arrow keys or two buttons, and the button that sends its dial.
 * @param {Context} context
 * @param {Offer[]} offers Lowest first.
 */
export function wheelPicker(context, offers) {
  const dials = offers.map(({ of }) => /** @type {number} */ (of.dial));
  const highest = Math.max(...dials);
  const dial = draftDial(context) ?? dials[0];
  const at = dials.indexOf(dial);
  const turnBy = (/** @type {number} */ steps) =>
    context.setDraft(dials[Math.max(0, Math.min(dials.length - 1, at + steps))]);

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.buttons !== 1) return;
    const { x, y, width, height } = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    const angle = (Math.atan2(event.clientX - x - width / 2, y + height / 2 - event.clientY) * 180) / Math.PI;
    const away = (/** @type {number} */ half) => Math.abs(((half * stepOf(highest) - angle + 540) % 360) - 180);
    context.setDraft(dials.reduce((best, half) => (away(half) < away(best) ? half : best)));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    /** @type {Record<string, number>} */
    const steps = {
      ArrowUp: 1,
      ArrowRight: 1,
      ArrowDown: -1,
      ArrowLeft: -1,
      PageUp: 4,
      PageDown: -4,
      End: 99,
      Home: -99,
    };
    if (event.key === 'Enter') document.getElementById('send-dial')?.click();
    else if (event.key in steps) turnBy(steps[event.key]);
    else return;
    event.preventDefault();
  }

  const nudge = (/** @type {string} */ name, /** @type {string} */ sign, /** @type {number} */ steps) =>
    el('button', { 'aria-label': name, 'aria-disabled': !(at + steps in dials), onclick: () => turnBy(steps) }, sign);
  const spice = spiceFor(context, dial);
  const send = {
    index: offers[at].index,
    label: `Dial ${inHalves(dial)}`,
    props: { id: 'send-dial', 'data-key': 'send' },
  };
  return el(
    'div',
    { class: 'wheel-picker', 'data-key': 'wheel' },
    el(
      'div',
      {
        class: 'wheel',
        role: 'slider',
        tabindex: 0,
        'aria-label': 'Battle wheel',
        'aria-valuemin': dials[0] / 2,
        'aria-valuemax': highest / 2,
        'aria-valuenow': dial / 2,
        'data-hotkey': 'N',
        onpointerdown: follow,
        onpointermove: follow,
        onkeydown: onKey,
      },
      wheelFace(dial, highest, dials),
    ),
    el(
      'div',
      { class: 'wheel-buttons' },
      nudge('Lower', '−', -1),
      nudge('Higher', '+', 1),
      optionButton(context.host, send, { primary: true }),
      spice !== undefined && el('p', { class: 'hint' }, `Needs ${spice || 'no'} spice`),
    ),
  );
}
