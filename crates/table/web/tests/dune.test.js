// Dune, played through the page.

import assert from 'node:assert/strict';
import { PHONE, audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { clickMap, duneGame, duneLobby, faction, passUntil, press, question, radio, turnWheel } from './support/dune.js';
import { seatOf } from './support/games.js';
import { asked, choose, dock, fromMenu, log, playing, popup } from './support/table.js';

const handOf = ({ view }) => view.players.find((it) => it.faction === view.me).secrets.hand;
const shownCards = (page) =>
  page.locator('[data-treachery]').evaluateAll((cards) => cards.map((card) => card.dataset.treachery));

/**
 * Bids little, and ships against an enemy until it has fought. Gives the control that it used.
 */
async function answer(page, { view, decision }, used) {
  const moves = decision.options.map(({ meaning }) => meaning);
  const first = (kind) => moves.findIndex((move) => move.kind === kind);
  if (view.decision.element === 'dial') {
    await turnWheel(page, 60);
    await choose(page, /^Dial /);
    return 'wheel';
  }
  if (view.decision.kind === 'destination') {
    const enemies = view.players.filter((it) => it.faction !== view.me && it.advisors.length === 0);
    const held = enemies.flatMap(({ groups }) => groups.map(({ location }) => location));
    const places = moves.flatMap((move) => (move.kind === 'location' ? move.of : []));
    await clickMap(page, places.find((it) => held.includes(it) && it !== 'polar_sink:0') ?? places[0]);
    return 'map';
  }
  if (view.decision.kind === 'bid') {
    await see(page.locator('.auction'), /^Lot \d of \d$/);
    const isCheap = moves[first('bid')]?.of <= 2 && view.auction.number === 1;
    await press(page, first(isCheap ? 'bid' : 'pass'));
    return 'auction';
  }
  const attacks = view.decision.kind === 'ship' && !(used.has('wheel') && used.has('map')) && first('begin') >= 0;
  await press(page, attacks ? first('begin') : Math.max(0, first('pass')));
  return 'bar';
}

browserTest('a whole game of Dune against five bots, and its review', async (site) => {
  const page = await duneLobby(site);
  await field(page, 'Bot speed').selectOption('Instant');
  await audit(page, 'dune lobby');
  assert.equal(await link(page, 'Decks').count(), 0);
  await radio(page, 'Emperor').click();
  await button(page, 'Start the game').click();
  await playing(page, 'emperor');
  assert.equal(await page.locator('.faction').count(), 6);

  const seat = await seatOf(site, page);
  const used = new Set();
  for (let state; (state = await question(page, seat));) used.add(await answer(page, state, used));
  const { result, log: lines } = await seat.state();
  assert.ok(result.finished);
  await see(page.locator('.verdict'), /^(You win|Victory for the .*)$/);
  // The bots could keep out of every battle, or the storm could prevent it.
  const fought = lines.some((line) => line.kind === 'plan_revealed' && line.faction === 'emperor');
  assert.deepEqual([used.has('auction'), used.has('map'), used.has('wheel')], [true, true, fought]);

  await link(page, 'Review the game').click();
  await see(page, 'Move 0 of');
  await button(page, 'End').click();
  await see(dock(page), /Victory for the/);
  assert.equal(await button(page, 'Export scenario').count(), 0);
  await audit(page, 'dune review');
  await button(page, 'Previous turn').click();
  await dock(page).getByText('Victory for the').waitFor({ state: 'detached' });
  await button(page, 'Play on from here').click();
  await radio(dialog(page), 'Guild').click();
  await audit(page, 'dune play on');
  await button(dialog(page), 'Start the game').click();
  await page.locator('[data-seat="guild"] .dune-board').waitFor();
});

browserTest('two people and a bot meet by invite link, and neither sees the other’s hand', async (site) => {
  const host = await duneLobby(site);
  await radio(host, 'Basic').click();
  const sitters = { Harkonnen: 'friend', 'Bene Gesserit': 'nobody', Fremen: 'nobody', Guild: 'nobody' };
  for (const [name, sitter] of Object.entries(sitters)) await host.getByRole('combobox', { name }).selectOption(sitter);
  await field(host, 'Your name').fill('Ada');
  await button(host, 'Get the invite links').click();
  const address = await field(host, 'Invite link for the Harkonnen').inputValue();

  const guest = await site.open(address, await site.device({ viewport: PHONE }));
  await see(guest, 'Play Dune (Basic) as the Harkonnen against Ada and the heuristic bot.');
  await button(guest, 'Join the game').click();
  await Promise.all([playing(host, 'atreides'), playing(guest, 'harkonnen')]);
  await asked(host);
  await host.locator('.own-pieces .leader[data-actionable]').first().click();

  for (const [page, other, cards] of [
    [host, 'Harkonnen', 2],
    [guest, 'Atreides', 1],
  ]) {
    await page.locator('[data-treachery]').first().waitFor();
    const hand = handOf(await (await seatOf(site, page)).state());
    assert.deepEqual(await shownCards(page), hand);
    await see(faction(page, other).locator('[data-figure="cards"]'), new RegExp(`^${cards}/`));
    await button(page, other).click();
    await see(popup(page), 'Leaders');
    assert.doesNotMatch(await popup(page).textContent(), /Hand:|Spice: |Traitors:/);
    await page.keyboard.press('Escape');
  }

  await fromMenu(guest, 'Concede');
  await see(dialog(guest), 'A bot takes your seat');
  await button(dialog(guest), 'Concede').click();
  await see(guest, 'A bot has your seat');
  await see(faction(host, 'Harkonnen'), 'Heuristic bot');
});

browserTest('a listed game of Dune offers each of its free seats', async (site) => {
  const host = await duneLobby(site);
  for (const name of ['Fremen', 'Guild']) await host.getByRole('combobox', { name }).selectOption('anyone');
  await button(host, 'List the game').click();
  await see(host, 'Waiting for the Fremen and the Guild');
  await audit(host, 'dune waiting room');

  const guest = await site.open();
  await see(guest, 'Dune (Advanced) · You would be the Fremen or Guild');
  await link(guest, 'Join a guest and 3 bots as the Fremen or Guild').click();
  await radio(guest, 'Guild').click();
  await button(guest, 'Join the game').click();
  await see(guest, 'You are the Guild.');
  await see(host, /^Waiting for the Fremen$/);
});

browserTest('standing passes answer Karama windows, until they are changed or priority is held', async (site) => {
  const { atreides, emperor } = await duneGame(site, ['atreides', 'emperor']);
  const both = [atreides, emperor];
  const page = await site.open(emperor.link);
  const nextFor = async (lot) =>
    passUntil(both, ({ kind }, view) => view.auction?.number === lot && ['respond', 'bid'].includes(kind));

  // The Atreides look at each lot, which the Emperor could cancel.
  assert.equal((await nextFor(1)).view.decision.kind, 'bid');
  await see(log(page), 'Atreides means to look at the lot.');
  await see(page.locator('.auction'), 'An unseen treachery card');
  await audit(page, 'dune auction');

  await fromMenu(page, 'Standing passes');
  await dialog(page).locator('[name="abilities"]').uncheck();
  await Promise.all([page.waitForResponse('**/passes'), button(dialog(page), 'Save').click()]);
  const opener = (await emperor.state()).decision ? emperor : atreides;
  await opener.take(/^Bid 1$/);
  const { seat, view } = await nextFor(2);
  assert.deepEqual([seat, view.decision.kind], ['emperor', 'respond']);
  await see(dock(page), 'Atreides would look at the lot.');
  await choose(page, 'Let it happen');

  await Promise.all([page.waitForResponse('**/passes'), button(page, 'Hold priority').click()]);
  const pause = await passUntil(both, (_, { turn, phase }) => turn === 2 && phase === 'bidding');
  assert.deepEqual([pause.seat, pause.view.decision.kind], ['emperor', 'interlude']);
});

browserTest('a shipment on the map leads to a battle, whose dial is set on the wheel', async (site) => {
  const { emperor, harkonnen } = await duneGame(site, ['emperor', 'harkonnen']);
  const both = [emperor, harkonnen];
  await passUntil(both, ({ kind }) => kind === 'storm_dial');
  const page = await site.open(emperor.link);
  await asked(page);
  await page.keyboard.type('n18\n');
  await see(dock(page), 'Waiting for Harkonnen');
  await passUntil(both, ({ kind }, { me }) => kind === 'ship' && me === 'emperor');
  await see(log(page), 'Emperor dials 18.');
  await choose(page, 'Ship from reserve');
  await see(dock(page), 'From reserve to where?');
  await audit(page, 'dune destination');
  await page.keyboard.press('m');
  await page.locator('.map-places button:focus').waitFor();
  await clickMap(page, 'arrakeen:10');
  await choose(page, 'Back');
  await see(dock(page), 'From reserve to where?');
  await clickMap(page, 'carthag:11');
  await button(page.getByRole('group', { name: 'Sardaukar' }), '2').click();
  await audit(page, 'dune forces');
  await choose(page, '3 forces and 2 Sardaukar (5 spice)');
  await button(page, 'Carthag. Emperor: 3 forces and 2 Sardaukar. Harkonnen: 10 forces')
    .or(button(page, 'Carthag. Harkonnen: 10 forces. Emperor: 3 forces and 2 Sardaukar'))
    .waitFor();

  await passUntil(both, ({ element }, { me }) => element === 'leader' && me === 'emperor');
  await see(dock(page), "What is your plan's leader?");
  await faction(page, 'Emperor').getByRole('button', { name: 'Hasimir Fenring' }).click();
  await see(page.locator('.battle'), 'Hasimir Fenring (6)');
  await passUntil([emperor], ({ element }) => element === 'dial');
  await turnWheel(page, 90);
  await button(dock(page), 'Dial 2').waitFor();
  await page.keyboard.press('ArrowUp');
  await see(page.locator('.battle'), '8½');
  await audit(page, 'dune wheel');
  await page.keyboard.press('End');
  await see(dock(page), 'Needs 5 spice');
  await turnWheel(page, 112);
  await see(dock(page), 'Needs no spice');
  await choose(page, 'Dial 2½');
  await see(dock(page), 'How much spice supports your dial?');

  await passUntil(both, (_, { battle }) => !battle);
  await see(log(page), /Emperor reveals Hasimir Fenring \(6\), .*a dial of 2\.5/);
  await see(page.locator('.battle'), 'After the battle in Carthag');
  assert.equal(await page.locator('.battle-side').count(), 2);
});
