/** The page that `make reference` writes, opened from its file. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { launchBrowser } from '../web/support/browser.js';

const { paths } = parse(readFileSync('openapi.yaml', 'utf8'));

test('the reference shows every operation, and works with no other host', async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const asked = [];
  await page.route(/^https?:/, (route) => {
    asked.push(route.request().url());
    return route.abort();
  });
  await page.goto(pathToFileURL(process.env.REFERENCE).href);

  const headings = (await page.locator('h2').allTextContents()).map((text) => text.trim());
  const operations = Object.values(paths).flatMap(Object.values).filter((each) => each.operationId);
  assert.ok(operations.length > 20);
  for (const { summary } of operations) assert.ok(headings.includes(summary), summary);

  // Only the script brings the search box.
  await page.getByLabel('Search', { exact: true }).pressSequentially('resign');
  await page.locator('[data-role="search:results"]').waitFor();
  assert.deepEqual(asked, []);
});
