import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'srcdoc'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['page/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'max-lines': ['error', 350],
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Text must stay text.' })),
      ],
    },
  },
  // The tests hand some of their functions to the browser.
  { files: ['web/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
