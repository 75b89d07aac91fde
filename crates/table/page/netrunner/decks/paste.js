// Reads a list that is pasted or opened. The server does the reading, and says what it cannot read.

import { ApiError, catalogue } from '../../api.js';
import { el, fill, freshId, modal } from '../../dom.js';
import { attempt, errorLine, field, select } from '../../lobby/widgets.js';
import { loadSetting, saveDeck, saveSetting } from '../../storage.js';
import { GAME, SIDES, checkDeck, checkedDraft, identities, newKey, stored } from './deck.js';

/** @import { SavedDeck } from '../../storage.js' */
/** @import { Catalogue, DeckCheck } from '../../types.js' */

const LARGEST_FILE = 64 * 1024;

/** What the server calls a list that has no name. */
const UNNAMED = 'deck';

/**
 * Decodes a list as the command line does: UTF-16 by its mark, then UTF-8, then Windows-1252.
 * @param {File} file
 */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large to be a deck list`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} number From 1.
 */
function selectLine(area, number) {
  const lines = area.value.split('\n');
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * (number - 1)) / lines.length - area.clientHeight / 2;
}

/**
 * @param {Catalogue} offered
 * @param {string | null} side
 * @param {string} list The identities of the side that most of its cards have are offered first.
 */
function identityChoice(offered, side, list) {
  const text = list.toLowerCase();
  const named = (/** @type {string} */ it) =>
    offered.cards.filter((card) => card.side === it && text.includes(card.title.toLowerCase())).length;
  const sides = side ? [side] : Object.keys(SIDES).sort((a, b) => named(b) - named(a));
  const control = select([['', 'Choose one']], '');
  for (const it of sides) {
    control.append(
      el(
        'optgroup',
        { label: SIDES[it] },
        identities(offered, it).map(({ title }) => el('option', {}, title)),
      ),
    );
  }
  return control;
}

/**
 * What is typed is kept, over a closed dialog or a reload, until it has been read.
 * @param {object} request
 * @param {string} request.title
 * @param {string | null} request.side The side that the deck must be for, if it matters.
 * @param {string} request.memory The setting that keeps the text.
 * @param {string} [request.text] To begin with.
 * @param {(check: DeckCheck, offered: Catalogue, name: string | undefined) => void} onRead
 */
export async function askForList({ title, side, memory, text = '' }, onRead) {
  const offered = await catalogue(GAME);
  const errors = errorLine();
  errors.id = freshId();
  const placeholder = 'My deck\nZahya Sadeghi: Versatile Smuggler\n\n3 Sure Gamble\n2x Cleaver';
  const area = el('textarea', {
    rows: 12,
    spellcheck: 'false',
    autofocus: true,
    placeholder,
    'aria-describedby': errors.id,
    oninput: keep,
  });
  area.value = loadSetting(memory) ?? text;
  const file = el('input', { type: 'file', accept: '.txt,text/plain', onchange: attempt(errors, openFile) });
  const identityPlace = el('div', { hidden: true });
  /** @type {HTMLSelectElement | undefined} */
  let identity;
  /** @type {string | undefined} */
  let fileName;

  function keep() {
    saveSetting(memory, area.value);
    // The text may name an identity now, and a second would be refused.
    identity = undefined;
    identityPlace.hidden = true;
  }

  async function openFile() {
    const opened = file.files?.[0];
    if (!opened) return;
    area.value = await textOf(opened);
    fileName = opened.name.replace(/\.\w+$/, '');
    keep();
  }

  /**
   * Takes the player to what must be mended.
   * @param {unknown} error
   * @returns {never}
   */
  function explain(error) {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    if (error.message.includes('names no identity')) {
      identity = identityChoice(offered, side, area.value);
      fill(identityPlace, field('Identity', identity));
      identityPlace.hidden = false;
      identity.focus();
      throw new Error('This list names no identity. Choose one.');
    }
    const line = /\bline (\d+)/.exec(error.message);
    if (line) selectLine(area, Number(line[1]));
    throw error;
  }

  async function read() {
    if (!area.value.trim()) throw new Error('Paste a list first, or open a file.');
    const check = await checkDeck(area.value, { identity: identity?.value || undefined }).catch(explain);
    if (side && check.side !== side)
      throw new Error(`This is a ${SIDES[check.side]} deck, and a ${SIDES[side]} deck is needed here.`);
    saveSetting(memory, null);
    dialog.close();
    onRead(check, offered, check.name === UNNAMED ? fileName : check.name);
  }

  const dialog = modal(
    title,
    el(
      'form',
      { class: 'stack list-form', onsubmit: attempt(errors, read) },
      field('Deck list', area),
      errors,
      identityPlace,
      field('Or open a file', file),
      el('button', { class: 'primary' }, 'Use this list'),
    ),
  );
}

/**
 * Asks for a list and saves it as a new deck.
 * @param {string | null} side
 * @param {(deck: SavedDeck) => void} onSaved
 */
export function pasteDeck(side, onSaved) {
  const title = side ? `Paste a ${SIDES[side]} deck` : 'Paste a deck';
  return askForList({ title, side, memory: `pasted/${GAME}` }, (check, offered, name) => {
    const deck = stored(newKey(), checkedDraft(check, offered, name ?? check.identity.split(':')[0]), check.legal);
    saveDeck(GAME, deck);
    onSaved(deck);
  });
}
