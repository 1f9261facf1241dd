/** Fits the board to the window. One that cannot fit pans in its frame. */
import { byId, setPageClass } from './dom.js';
import { current } from './state.js';
import { settings } from './storage.js';

const BORDERS = 6;
const PAGE_WIDTH = 520;
const SPARE_HEIGHT = 12;
/** A board of up to this many columns stays within the width of the page. */
const NARROW_BOARD_COLS = 16;
/** Rather than pan in a slit of fewer rows, the frame pushes the buttons out of sight. */
const FEWEST_ROWS = 5;
/** What the controls take of the width when they stand beside the board. */
const SIDE_WIDTH = 420;
/** What a race's rivals take beside the board, twice over, so that it stays in the middle. */
const FLANKS_WIDTH = 500;
const SIDEWAYS_PHONE = '(orientation: landscape) and (max-height: 500px) and (min-width: 560px)';

/** Marks each side of the frame past which there is more of the board. */
export function showPanHints() {
  const view = byId('viewport');
  const more = {
    left: view.scrollLeft,
    right: view.scrollWidth - view.clientWidth - view.scrollLeft,
    up: view.scrollTop,
    down: view.scrollHeight - view.clientHeight - view.scrollTop,
  };
  for (const [side, pixels] of Object.entries(more)) {
    byId('frame').querySelector(`.${side}`)?.classList.toggle('shown', pixels > 1);
  }
}

export function fitBoard() {
  const root = document.documentElement;
  const stage = byId('stage');
  if (!stage.offsetParent) return;
  const limit = (/** @type {string} */ name) =>
    Number(getComputedStyle(root).getPropertyValue(name));

  // A board that would run off the window goes beside the controls, if there is room.
  setPageClass('beside', false);
  const [leastWidth, leastHeight] = [current.cols, current.rows].map(
    (count) => count * limit('--cell-min') + BORDERS,
  );
  const hasFlanks = Math.max(leastWidth, PAGE_WIDTH) + FLANKS_WIDTH <= innerWidth;
  setPageClass('flanked', hasFlanks && root.matches('.racing'));
  const runsOff = stage.offsetTop + leastHeight > root.clientHeight;
  // A replay's lessons are read with the board in sight.
  const isCramped = stage.offsetTop + leastHeight + byId('player').offsetHeight > root.clientHeight;
  const isBesideControls =
    matchMedia(SIDEWAYS_PHONE).matches ||
    (isCramped && leastWidth + SIDE_WIDTH < root.clientWidth);
  setPageClass('beside', isBesideControls);
  if (isBesideControls) setPageClass('flanked', false);

  // The board should be in sight together with what is above it and the buttons under it.
  const buttons = Math.max(byId('actions').offsetHeight, byId('player').offsetHeight);
  const screenHeight = root.clientHeight - BORDERS - SPARE_HEIGHT;
  const frameHeight = screenHeight - (isBesideControls ? 0 : buttons);
  const height = frameHeight - (isBesideControls ? 0 : stage.offsetTop);
  const isWide = current.cols > NARROW_BOARD_COLS || settings.largeCells;
  const widest = isWide || isBesideControls ? Infinity : PAGE_WIDTH;
  const width = Math.min(stage.clientWidth, widest) - BORDERS;

  const fitting = Math.floor(Math.min(width / current.cols, height / current.rows));
  const size = Math.max(limit('--cell-min'), Math.min(limit('--cell-max'), fitting));
  const pans = size * current.cols > width || (runsOff && size * current.rows > height);
  const maxHeight = pans && height > FEWEST_ROWS * size ? height : frameHeight;
  root.style.setProperty('--cell-size', `${size}px`);
  root.style.setProperty('--board-width', `${size * current.cols}px`);
  byId('viewport').style.maxHeight = `${maxHeight}px`;
  byId('viewport').classList.toggle('pans', pans);
  showPanHints();
}
