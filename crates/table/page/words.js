// Small pieces of English.

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const causeOf = (error) => capitalised(error instanceof Error ? error.message : String(error));

/**
 * An error's cause, or any phrase of the server's, as a sentence.
 * @param {unknown} cause
 */
export function sentence(cause) {
  const text = causeOf(cause);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * "A", "A and B", "A, B and C".
 * @param {string[]} items
 * @param {string} [joiner]
 */
export const listed = (items, joiner = 'and') =>
  [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(` ${joiner} `);
