// A line of the log, with the names of its cards made into buttons.

import { el } from '../dom.js';
import { zoomCard } from './card.js';
import { plain } from './view.js';

/** @import { Child } from '../dom.js' */
/** @import { CardEntry, LogLine } from '../types.js' */

/**
 * @param {CardEntry | undefined} entry
 * @param {string} title
 * @param {LogLine['label']} [label] The card on the table that it names.
 */
export function cardName(entry, title, label) {
  if (!entry) return title;
  const props = { class: 'card-name', tabindex: -1, 'data-card': entry.id, 'data-faction': entry.faction };
  return el('button', { ...props, 'data-points-to': label && `label ${label}`, onclick: () => zoomCard(entry) }, title);
}

/**
 * @param {LogLine} line
 * @param {Map<string, CardEntry>} cards
 * @returns {Child}
 */
export function lineContent(line, cards) {
  const text = plain(line.text).replace(': ↳', ':');
  if (line.kind === 'turn_begins') return text.replace(/^The (.*) begins\.$/, '$1');
  const entries = (line.cards ?? [])
    .flatMap((id) => cards.get(id) ?? [])
    .sort((a, b) => b.title.length - a.title.length);
  if (entries.length === 0) return line.label ? el('span', { 'data-points-to': `label ${line.label}` }, text) : text;
  const titles = entries.map(({ title }) => title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  // Every second part is a title.
  return text.split(new RegExp(`(${titles.join('|')})`)).map((part, at) =>
    at % 2
      ? cardName(
          entries.find(({ title }) => title === part),
          part,
          line.label,
        )
      : part,
  );
}
