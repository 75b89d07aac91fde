// A line of the log, with each faction's name in its colour.

import { el } from '../dom.js';
import { FACTIONS_BY_NAME, tint } from './looks.js';

const ANY_FACTION = new RegExp(`(${[...FACTIONS_BY_NAME.keys()].join('|')})`);

/** @param {string} text */
export function tinted(text) {
  return text.split(ANY_FACTION).map((part) => {
    const faction = FACTIONS_BY_NAME.get(part);
    return faction ? el('span', { class: 'faction-name', vars: tint(faction) }, part) : part;
  });
}

/** @param {import('../types.js').LogLine} line */
export const lineContent = ({ kind, text }) => (kind === 'phase_begins' ? text.replace(/\.$/, '') : tinted(text));
