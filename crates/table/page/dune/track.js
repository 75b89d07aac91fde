// The turn and its nine phases.

import { el } from '../dom.js';
import { LAST_TURN } from './view.js';

const PHASES = {
  storm: 'Storm',
  spice_blow: 'Spice Blow',
  charity: 'Charity',
  bidding: 'Bidding',
  revival: 'Revival',
  shipment: 'Ship and Move',
  battle: 'Battle',
  collection: 'Collection',
  mentat_pause: 'Mentat Pause',
};

/** @param {import('./offers.js').Context} context */
export function phaseTrack({ view }) {
  const now = Object.keys(PHASES).indexOf(view.phase);
  const turn = now < 0 ? 0 : view.turn;
  return [
    el(
      'span',
      { class: 'turn-pips', role: 'img', 'aria-label': `Turn ${turn} of ${LAST_TURN}` },
      Array.from({ length: LAST_TURN }, (_, at) =>
        at + 1 === turn ? el('b', {}, turn) : el('i', { class: at < turn && 'past' }),
      ),
    ),
    el(
      'ol',
      { 'aria-label': 'Phases' },
      Object.values(PHASES).map((name, at) =>
        el('li', { class: at < now && 'past', 'aria-current': at === now ? 'step' : null }, el('span', {}, name)),
      ),
    ),
  ];
}
