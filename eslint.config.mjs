import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const editorApi = { group: ['vscode'], message: 'Only src/editor talks to VS Code.' };
const impure = {
  group: ['node:*', 'onnxruntime-*', '**/runtime/*', '**/engine/*', '**/editor/*', '**/cli/*'],
  message: 'text/ and scoring/ are pure: hand them what they need.',
};

export default defineConfig(
  { ignores: ['dist', 'out', 'bin', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts', 'models/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/editor/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [editorApi] }] },
  },
  {
    files: ['src/text/**/*.ts', 'src/scoring/**/*.ts'],
    rules: {
      'no-restricted-imports': ['error', { paths: builtinModules, patterns: [editorApi, impure] }],
    },
  },
);
