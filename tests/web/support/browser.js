/** Chromium, cut off from every host but this one. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright-core';

const { resolve } = createRequire(import.meta.url);

/** In the full browser, the first three would cost every new window more than the game does. */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  'MediaRouter',
  'PaintHolding',
  'Translate',
];

export const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * The headless shell is the same engine without a browser's windows, and costs half as much.
 * @param {string[]} programs of which the first that is installed is run
 */
export function launchBrowser(programs = ['chromium-headless-shell', ...FULL_BROWSERS]) {
  const folders = process.env.PATH.split(path.delimiter);
  const executablePath = programs
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, `these tests need one of these on PATH: ${programs.join(', ')}`);
  const args = [
    '--disable-gpu',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    `--disable-features=${UNWANTED_FEATURES}`,
  ];
  return chromium.launch({ executablePath, args });
}

const fontFace = (/** @type {string} */ subset, /** @type {string} */ range) => `@font-face {
  font-family: Jua; font-display: swap; unicode-range: ${range};
  src: url(https://fonts.gstatic.com/jua-${subset}-400-normal.woff2);
}`;

/**
 * Stands in for Google Fonts, with the files of @fontsource/jua. Refuses any other host.
 * @param {import('playwright-core').Route} route
 */
export function serveFont(route) {
  const { hostname, pathname } = new URL(route.request().url());
  if (hostname === 'fonts.googleapis.com') {
    const body = fontFace('korean', 'U+100-FFFF') + fontFace('latin', 'U+0-FF');
    return route.fulfill({ contentType: 'text/css', body });
  }
  if (hostname !== 'fonts.gstatic.com') return route.abort();
  const body = readFileSync(resolve(`@fontsource/jua/files${pathname}`));
  return route.fulfill({ body, headers: { 'Access-Control-Allow-Origin': '*' } });
}
