// Sets games up over HTTP, so that a test spends its clicks on what it is about.

import assert from 'node:assert/strict';

const IDENTITIES = { corp: 'The Syndicate: Profit over Principle', runner: 'The Catalyst: Convention Breaker' };

/** A list of one card, so that every shuffle deals the same. */
export const deckOf = (side, title, copies = 12) => `${IDENTITIES[side]}\n${copies} ${title}\n`;

let requests = 0;

/** A seat that is played over HTTP, until a page opens its link. */
export class Seat {
  constructor(server, id, token) {
    Object.assign(this, { server, id, token, link: `/#/seat/${id}/${token}` });
  }

  state() {
    return this.server.call('GET', `/api/games/${this.id}`, { token: this.token });
  }

  post(route, body = {}) {
    return this.server.call('POST', `/api/games/${this.id}/${route}`, {
      token: this.token,
      body: { request: `test-${++requests}`, ...body },
    });
  }

  /** For each pattern in turn, takes the first option whose label it matches. */
  async take(...patterns) {
    for (const pattern of patterns) {
      const { decision } = await this.state();
      const labels = decision?.options.map(({ label }) => label) ?? [];
      const option = labels.findIndex((label) => pattern.test(label));
      assert.ok(option >= 0, `no option matches ${pattern}: ${JSON.stringify(labels)}`);
      await this.post('moves', { decision: decision.id, option });
    }
  }

  /** Passes for as long as the seat is asked something other than its action. */
  async passWindows() {
    for (;;) {
      const { decision } = await this.state();
      const verbs = decision?.options.map(({ meaning }) => meaning.do) ?? [];
      if (!verbs.includes('pass') || verbs.includes('credit')) return;
      await this.post('moves', { decision: decision.id, option: verbs.indexOf('pass') });
    }
  }
}

/**
 * A game between two people with the default passes, in which both have kept their hands and the Corp is to act.
 * `rest` is more for the request, such as a timer.
 */
export async function firstTurn(site, { corp = 'Offworld Office', runner = 'Cleaver', ...rest } = {}) {
  if (!site.server) await site.serve();
  const { server } = site;
  const { passes } = await server.call('GET', '/api/rules/netrunner');
  const seat = (side, title) => ({
    deck: deckOf(side, title),
    passes: passes.filter((it) => it.default.includes(side)).map((it) => it.name),
  });
  const body = { game: 'netrunner', seats: { corp: seat('corp', corp), runner: seat('runner', runner) }, ...rest };
  const { id, tokens } = await server.call('POST', '/api/games', { body });
  const seats = { corp: new Seat(server, id, tokens.corp), runner: new Seat(server, id, tokens.runner) };
  await seats.corp.take(/^Keep/);
  await seats.runner.take(/^Keep/);
  await seats.corp.passWindows();
  return seats;
}

/** The Runner is to act, with 5 credits and a grip of Cleavers. The Corp has one unrezzed card, at Remote 1. */
export async function runnersTurn(site, installed = 'Palisade') {
  const { corp, runner } = await firstTurn(site, { corp: installed });
  await corp.take(/^Install/, /remote/i, /^Gain 1/, /^Gain 1/);
  await corp.passWindows();
  await runner.passWindows();
  return { corp, runner };
}

/** The seat that a page holds, for asking the server what is so. */
export async function seatOf(site, page) {
  const { id, token } = await page.evaluate(() => history.state);
  return new Seat(site.server, id, token);
}
