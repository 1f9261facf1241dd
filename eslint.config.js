import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', '**/node_modules/', 'src/client/types/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['src/{web,client}/**'], languageOptions: { globals: globals.node } },
  // The browser tests pass functions to the page, to be run there.
  { files: ['src/web/**', 'tests/web/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/client/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  {
    files: ['src/{web,client}/**'],
    rules: {
      'max-len': ['error', { code: 100, ignoreStrings: true, ignoreTemplateLiterals: true }],
      // join.sh drops the imports and exports, so a name must be the same in every file.
      'no-restricted-syntax': [
        'error',
        'ImportDefaultSpecifier',
        'ImportNamespaceSpecifier',
        'ExportDefaultDeclaration',
      ],
      // The oldest browsers that docs/web-client.md names lack these.
      'no-restricted-properties': [
        'error',
        ...['timeout', 'any'].map((property) => ({ object: 'AbortSignal', property })),
        ...['ariaLabel', 'toSorted', 'toReversed', 'groupBy', 'withResolvers'].map((property) => ({
          property,
        })),
      ],
      'no-shadow': 'error',
      semi: 'error',
    },
  },
];
