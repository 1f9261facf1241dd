/** Chromium, cut off from every host but this one. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright-core';

const { resolve } = createRequire(import.meta.url);

/** The first three would cost every new window more than the game does. */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  'MediaRouter',
  'PaintHolding',
  'Translate',
];

export function launchBrowser() {
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)))
    .find(existsSync);
  assert.ok(executablePath, 'these tests need chromium on PATH');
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
