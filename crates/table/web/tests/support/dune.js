// Sets games of Dune up over HTTP, and plays them through the page's own controls.

import assert from 'node:assert/strict';
import { link } from './browser.js';
import { Seat } from './games.js';
import { asked, dock } from './table.js';

export const radio = (page, name) => page.getByRole('radio', { name });

export async function duneLobby(site) {
  const page = await site.open();
  await link(page, 'Dune').click();
  await radio(page, 'Fremen').waitFor();
  return page;
}

/** A game between people who have the default passes. */
export async function duneGame(site, factions) {
  if (!site.server) await site.serve();
  const { server } = site;
  const offered = (await server.call('GET', '/api/rules/dune')).passes;
  const usual = (faction) => offered.filter((it) => it.default.includes(faction)).map((it) => it.name);
  const seats = Object.fromEntries(factions.map((it) => [it, { passes: usual(it) }]));
  const { id, tokens } = await server.call('POST', '/api/games', { body: { game: 'dune', seats } });
  return Object.fromEntries(factions.map((it) => [it, new Seat(server, id, tokens[it])]));
}

/**
 * Answers for the seats, with a pass or else the first option, until one is asked a question that `isWanted`. Dials are
 * then the lowest, so the first storm is in sector 1, far from every stronghold.
 */
export async function passUntil(seats, isWanted) {
  for (;;) {
    const states = await Promise.all(seats.map((seat) => seat.state()));
    const askedNow = states.filter(({ decision }) => decision);
    assert.ok(askedNow.length > 0, 'none of these seats is asked anything');
    const wanted = askedNow.find(({ view }) => isWanted(view.decision, view));
    if (wanted) return wanted;
    const [state] = askedNow;
    const pass = state.decision.options.findIndex(({ meaning }) => meaning.kind === 'pass');
    await seats[states.indexOf(state)].post('moves', { decision: state.decision.id, option: Math.max(0, pass) });
  }
}

export const faction = (page, name) => page.getByRole('group', { name, exact: true });

/** Clicks the map with the mouse, at the spot where the location's tokens go. */
export async function clickMap(page, location) {
  const { x, y, width, height } = await page.locator(`.map-places [data-key="${location}"]`).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** Clicks the rim of the battle wheel, that many degrees clockwise from the top. */
export async function turnWheel(page, degrees) {
  const wheel = page.getByRole('slider', { name: 'Battle wheel' });
  const radius = (await wheel.boundingBox()).width / 2;
  const angle = (degrees * Math.PI) / 180;
  await wheel.click({ position: { x: radius * (1 + 0.8 * Math.sin(angle)), y: radius * (1 - 0.8 * Math.cos(angle)) } });
}

/** The state behind the decision that the page shows, or null if the game is over. */
export async function question(page, seat) {
  for (;;) {
    const id = await asked(page);
    if (id === null) return null;
    const state = await seat.server.call('GET', `/api/games/${seat.id}?since=1000000`, { token: seat.token });
    if (String(state.decision?.id) === id) return state;
  }
}

/** Presses the button of the option with that index in the decision bar. */
export const press = (page, index) => dock(page).locator(`[data-option="${index}"]`).click();
