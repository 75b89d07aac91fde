// Gives each test a server and pages, and fails it on anything that a page reports as an error.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { Server } from './server.js';

export const DESKTOP = { width: 1366, height: 800 };
export const PHONE = { width: 390, height: 844 };

/** Only a failing test waits this long, so it can be set lower while one is being mended. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

/** If set, a folder for a picture of each audited screen and of each page of a failed test. */
const { SCREENSHOTS } = process.env;

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, 'Chromium is not on PATH: install it, or set CHROMIUM');
  return found;
}

let launching;
const browser = () =>
  (launching ??= chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] }));
after(async () => (await launching)?.close());

async function photograph(page, name) {
  if (!SCREENSHOTS) return;
  await mkdir(SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, '-')}.png`) });
}

class Site {
  #contexts = [];
  #expected = [];
  #errors = [];
  server;

  constructor(folder) {
    this.folder = folder;
  }

  async serve(...extraArguments) {
    this.server = new Server(this.folder, extraArguments);
    await this.server.start();
  }

  /** A browser profile that shares nothing with the others. */
  async device(options = {}) {
    if (!this.server) await this.serve();
    const context = await (
      await browser()
    ).newContext({ baseURL: this.server.url, viewport: DESKTOP, reducedMotion: 'reduce', ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (report) => this.#errors.push(report.error().stack));
    context.on('console', (message) => {
      const text = `${message.text()} ${message.location().url}`;
      if (message.type() === 'error' && !this.#expected.some((pattern) => pattern.test(text))) this.#errors.push(text);
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== this.server.url)
        this.#errors.push(`a request left the server: ${request.url()}`);
    });
    return context;
  }

  /** Opens a link on a new device, or in a new tab of the one given. */
  async open(link = '/', device) {
    const page = await (device ?? (await this.device())).newPage();
    await page.goto(link);
    return page;
  }

  /** Chromium itself logs each refused request. A test that causes one says so. */
  expectError(pattern) {
    this.#expected.push(pattern);
  }

  async run(name, body) {
    try {
      await body(this);
    } catch (error) {
      const pages = this.#contexts.flatMap((context) => context.pages());
      const clues = [...this.#errors];
      for (const [number, page] of pages.entries()) {
        await photograph(page, `failed ${name} ${number}`);
        const words = await page.locator('h1, [role="alert"], .prompt').allTextContents();
        clues.push(`page ${number} says: ${words.filter(Boolean).join(' | ')}`);
      }
      throw new Error([error.message, ...clues].join('\n'), { cause: error });
    }
    assert.deepEqual(this.#errors, [], 'the page reported errors');
  }

  async close() {
    for (const context of this.#contexts) await context.close();
    await this.server?.kill();
    await rm(this.folder, { recursive: true });
  }
}

export function browserTest(name, body) {
  test(name, { timeout: 300_000 }, async (context) => {
    const site = new Site(await mkdtemp(join(tmpdir(), 'rulebound-')));
    context.after(() => site.close());
    await site.run(name, body);
  });
}

/** Requires the screen to have no serious axe-core finding and no sideways scrolling, on a desktop and on a phone. */
export async function audit(page, name) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const before = page.viewportSize();
  for (const size of before.width === PHONE.width ? [DESKTOP, PHONE] : [PHONE, DESKTOP]) {
    await page.setViewportSize(size);
    await photograph(page, `${name} ${size.width}`);
    const findings = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const frames = [...document.querySelectorAll('html, dialog[open]')];
      const overflow = frames
        .filter((it) => it.scrollWidth > it.clientWidth)
        .map((it) => `${it.localName} scrolls sideways`);
      return [
        ...overflow,
        ...serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)),
      ];
    });
    assert.deepEqual(findings, [], `${name}, ${size.width} px wide`);
  }
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const link = (scope, name) => scope.getByRole('link', { name, exact: true });
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const dialog = (page) => page.locator('dialog[open]');

/** Waits until the text is shown. */
export const see = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
