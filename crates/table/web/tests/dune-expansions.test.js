// Dune's expansion factions, played through the page.

import assert from 'node:assert/strict';
import { audit, browserTest, button, field, see } from './support/browser.js';
import { clickMap, duneGame, duneLobby, faction, passUntil, press, question, radio } from './support/dune.js';
import { seatOf } from './support/games.js';
import { choose, dock, log, playing, popup } from './support/table.js';

const EXPANSIONS = ['choam', 'ecaz', 'ixians', 'moritani', 'richese', 'tleilaxu'];
const MOBILE = 'hidden_mobile_stronghold:0';

const isOffer = (occasion) => (decision) => decision.occasion?.kind === occasion;
const tab = (page, group, name) => button(dock(page).getByRole('group', { name: group }), name);
const place = (page, location) => page.locator(`.map-places [data-key="${location}"]`);

/** Uses each ability that is the first thing on offer, and otherwise passes. */
async function answer(page, { view, decision }) {
  const kinds = decision.options.map(({ meaning }) => meaning.kind);
  if (view.decision.element === 'dial') return choose(page, /^Dial /);
  const uses = view.decision.kind === 'offer' && view.turn <= 2 && kinds.includes('declare');
  return press(page, Math.max(0, kinds.indexOf(uses ? 'declare' : 'pass')));
}

browserTest('a whole game of Dune with the six expansion factions', async (site) => {
  const page = await duneLobby(site);
  await field(page, 'Bot speed').selectOption('Instant');
  await radio(page, 'Richese').click();
  await page.getByRole('combobox', { name: 'Ecaz' }).selectOption('bot');
  await button(page, 'Start the game').click();
  await see(page, 'A game has at most 6 players, and this one has 7.');
  await button(page, 'The expansions').click();
  await page.getByText('House rules').click();
  await page.getByLabel('The order of intrusion').check();
  await audit(page, 'dune expansions lobby');
  await button(page, 'Start the game').click();
  await playing(page, 'richese');

  const seat = await seatOf(site, page);
  const met = new Set();
  for (let state; (state = await question(page, seat)); await answer(page, state)) met.add(state.view.decision.kind);
  const { result, players, settings, view } = await seat.state();
  assert.deepEqual([result.finished, Object.keys(players).sort()], [true, EXPANSIONS]);
  assert.deepEqual([settings.unsettled, view.expansion.house.arrival_order], [['arrival_order'], 'unsettled']);
  assert.ok(['lot_style', 'cache_card', 'richese_bid', 'ship'].every((kind) => met.has(kind)), [...met].join());
  await see(page.locator('.verdict'), /^(You win|Victory for the .*)$/);
});

browserTest('the expansions’ tokens are placed on the page, and shown only as far as each seat knows', async (site) => {
  const seats = await duneGame(site, ['ixians', 'richese', 'ecaz', 'moritani']);
  const all = Object.values(seats);
  const [ixians, richese, ecaz, moritani] = await Promise.all(all.map((seat) => site.open(seat.link)));

  await passUntil(all, ({ kind }) => kind === 'point_stronghold');
  await see(dock(ixians), 'Where does the Hidden Mobile Stronghold point?');
  await clickMap(ixians, 'old_gap:10');
  await place(ecaz, 'old_gap:10').and(button(ecaz, /The way into the Hidden Mobile Stronghold/)).waitFor();
  await place(ecaz, MOBILE).and(button(ecaz, /Ixians: 3 Suboids and 3 Cyborgs/)).waitFor();

  await passUntil(all, ({ kind }) => kind === 'bury');
  await tab(ixians, 'It goes', 'Under the deck').click();
  await ixians.locator('.button-grid button').first().click();
  await see(log(ecaz), 'The Ixians put one card under the deck.');

  await passUntil(all, ({ kind }) => kind === 'richese_bid');
  await see(ecaz.locator('.auction'), 'Cache card, Once Around');

  await passUntil(all, isOffer('ambassadors'));
  await tab(ecaz, 'Ambassador', 'Ecaz').click();
  await button(dock(ecaz), 'Sietch Tabr').click();
  await button(moritani, /^Sietch Tabr.*The Ecaz Ambassador/).waitFor();

  await passUntil(all, ({ kind }, { me }) => kind === 'ship' && me === 'richese');
  await choose(richese, 'Ship by No-Field');
  await see(dock(richese), 'From reserve to where?');
  await clickMap(richese, 'carthag:11');
  await see(dock(richese), 'Which No-Field do you use?');
  await button(dock(richese), '5').click();
  await button(richese, /^Carthag.*The No-Field is 5/).waitFor();
  await button(ecaz, /^Carthag.*The No-Field is 0, 3 or 5/).waitFor();

  await passUntil(all, isOffer('terror'));
  await see(dock(moritani), 'Do you place or move a Terror token?');
  await clickMap(moritani, 'sietch_tabr:14');
  await button(popup(moritani), 'Place a Terror token in Sietch Tabr').click();
  await choose(moritani, /^Robbery/);
  await button(moritani, /^Sietch Tabr.*Terror, Robbery/).waitFor();
  await button(ecaz, /^Sietch Tabr.*A face-down Terror token/).waitFor();
  await see(faction(ecaz, 'Moritani'), '5 Terror tokens');
  await audit(moritani, 'dune tokens');
});
