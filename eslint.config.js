import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', '**/node_modules/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['src/web/**'], languageOptions: { globals: globals.node } },
  // The browser tests pass functions to the page, to be run there.
  { files: ['src/web/**', 'tests/web/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src/web/**'],
    rules: {
      'max-len': ['error', { code: 100, ignoreStrings: true, ignoreTemplateLiterals: true }],
      // join.sh drops the imports and exports, so a name must be the same in every file.
      'no-restricted-syntax': [
        'error',
        'ImportDefaultSpecifier',
        'ImportNamespaceSpecifier',
        'ExportDefaultDeclaration',
      ],
      'no-shadow': 'error',
      semi: 'error',
    },
  },
];
