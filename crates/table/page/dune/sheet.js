// All that is known of one faction, with its abilities.

import { el } from '../dom.js';
import { fateWords } from './leaders.js';
import { tokenFacts } from './tokens.js';
import { strengthOf } from './view.js';

/** @import { Context } from './offers.js' */
/** @import { PlayerView } from './view.js' */

/** The losses in battle that wake the Kwisatz Haderach (16.4). */
export const KWISATZ_WAKES = 7;

/**
 * @param {Context} context
 * @param {string} faction
 */
export function factionSheet(context, faction) {
  const { view, names } = context;
  const player = /** @type {PlayerView} */ (view.players.find((it) => it.faction === faction));
  const { secrets } = player;
  const abilities = names.faction(faction).abilities.filter(({ advanced }) => !advanced || view.rules === 'advanced');
  const leaders = player.leaders.map((standing) => {
    const [leader, fate] = [names.leader(standing.leader), fateWords(context, standing)];
    return el('li', {}, el('b', {}, strengthOf(leader)), ` ${leader.name}`, fate && el('span', { class: 'muted' }, `, ${fate}`));
  });
  const losses = faction === 'atreides' ? view.kwisatz_losses : null;
  const traitors = secrets?.traitors.map((id) => names.leader(id).name).join(', ');
  const facts = [
    losses !== null && losses < KWISATZ_WAKES && `Kwisatz Haderach: ${losses} of ${KWISATZ_WAKES} forces lost.`,
    player.face_down > 0 && `Leaders face down in the Tanks: ${player.face_down}.`,
    ...tokenFacts(context, faction),
    player.power_used && 'Its special power is used.',
    secrets && `Spice: ${secrets.spice}.`,
    secrets && `Hand: ${secrets.hand.map((id) => names.card(id).title).join(', ') || 'empty'}.`,
    secrets && `${faction === 'tleilaxu' ? 'Face Dancers' : 'Traitors'}: ${traitors || 'none'}.`,
  ];
  return [
    el(
      'ul',
      { class: 'abilities' },
      abilities.map(({ text }) => el('li', {}, text)),
    ),
    el('p', { class: 'caption' }, 'Leaders'),
    el('ul', {}, leaders),
    ...facts.flatMap((fact) => (fact ? el('p', {}, fact) : [])),
  ];
}
