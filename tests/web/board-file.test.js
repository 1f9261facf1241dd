import assert from 'node:assert/strict';
import { it } from 'node:test';
import { browserSuite, FIELD, FIELD_BLANK, FIELD_OPENED, PHONE, visit } from './support/session.js';

const ROWS = FIELD.join('\r\n').replaceAll('.', '0');
const LONG_RAWVF = `RawVF_Version: Rev6.1\r\nWidth: 5\r\nHeight: 4\r\nMines: 3\r\nBoard:\r\n${ROWS}
Events:\r\n${'0.01 mv 1 1 (8 8)\r\n'.repeat(50000)}`;

async function chooseFile({ page }, buffer) {
  const choosing = page.waitForEvent('filechooser');
  await page.click('#choose-file');
  await (await choosing).setFiles({ name: 'board', mimeType: 'application/octet-stream', buffer });
}

browserSuite('board files', () => {
  it("a pasted board is played; a wrong one gets the server's reason and is kept", async (t) => {
    const game = await visit(t, { locale: 'ko-KR', ...PHONE });
    const { gameId } = await game.serverState();
    await game.page.tap('#open-board');
    await game.page.keyboard.insertText('*1\n22');
    await game.page.tap('#board-form .primary');
    await game.expectText('#board-says', /불러오지 못했습니다\. Line 2 has the digit 2 at column 1/);
    assert.equal(await game.page.inputValue('#board-text'), '*1\n22');
    assert.equal((await game.serverState()).gameId, gameId);

    await game.page.fill('#board-text', FIELD.join('\n'));
    await game.page.tap('#board-form .primary');
    await game.expectToast(/지뢰가 이미 놓여/);
    assert.equal(await game.page.evaluate(() => scrollY), 0);
    await game.cell(0, 0).tap();
    await game.expectBoard(FIELD_OPENED);
  });

  it('a board that was lost on its first dig is played again from before that dig', async (t) => {
    const game = await visit(t, { start: { layout: FIELD } });
    const { gameId } = await game.serverState();
    await game.click(0, 3);
    await game.page.click('#again');
    await game.expectBoard(FIELD_BLANK);
    await game.click(0, 0);
    await game.expectBoard(FIELD_OPENED);
    assert.notEqual((await game.serverState()).gameId, gameId);
  });

  it("the server's advice about curl is left out of a reason", async (t) => {
    const game = await visit(t);
    await game.page.click('#open-board');
    await chooseFile(game, Buffer.from([5, 4, 0, 3, 3, 0]));
    await game.expectText('#board-says', /The MBF file is cut short/);
    assert.match(await game.page.innerText('#board-says'), /but it has 6\.$/);
  });

  it('MBF and long RAWVF files are played, and others refused by name', async (t) => {
    const game = await visit(t);
    const utf16 = Buffer.from(`\ufeff${LONG_RAWVF}`, 'utf16le');
    const mbf = Buffer.from([5, 4, 0, 3, 3, 0, 3, 2, 0, 3]);
    for (const file of [mbf, Buffer.from(LONG_RAWVF), utf16, Buffer.from(utf16).swap16()]) {
      await game.page.click('#open-board');
      await chooseFile(game, file);
      await game.expectBoard(Array(4).fill('#####'));
      await game.click(0, 0);
      await game.expectBoard(FIELD_OPENED);
    }

    await game.page.click('#open-board');
    await chooseFile(game, Buffer.from('*...\n'.repeat(500000)));
    await game.expectText('#board-says', /larger than 256 KiB/);
    const dataTransfer = await game.page.evaluateHandle(() => {
      const dragged = new DataTransfer();
      dragged.items.add(new File(['{"rows": 3}'], 'board.json'));
      return dragged;
    });
    await game.page.dispatchEvent('#board-dialog', 'drop', { dataTransfer });
    await game.expectText('#board-says', /JSON/);
  });
});
