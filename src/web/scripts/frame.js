/** Fits the board to the window. One that cannot fit pans in its frame. */
import { byId } from './dom.js';
import { current } from './state.js';

const BORDERS = 6;
const SPARE_HEIGHT = 12;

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
  const limit = (/** @type {string} */ name) =>
    Number(getComputedStyle(root).getPropertyValue(name));

  // The board should be in sight together with what is above it and the buttons under it.
  const isBesideControls = stage.offsetLeft > byId('below').offsetLeft + byId('below').offsetWidth;
  const buttons = Math.max(byId('actions').offsetHeight, byId('player').offsetHeight);
  const screenHeight = root.clientHeight - BORDERS - SPARE_HEIGHT;
  const frameHeight = screenHeight - (isBesideControls ? 0 : buttons);
  const height = frameHeight - (isBesideControls ? 0 : stage.offsetTop);
  const width = stage.clientWidth - BORDERS;

  const fitting = Math.floor(Math.min(width / current.cols, height / current.rows));
  const size = Math.max(limit('--cell-min'), Math.min(limit('--cell-max'), fitting));
  const panHeight = size * current.rows > frameHeight && height > 10 * size ? height : frameHeight;
  root.style.setProperty('--cell-size', `${size}px`);
  byId('viewport').style.maxHeight = `${panHeight}px`;
  byId('viewport').classList.toggle(
    'pans',
    size * current.cols > width || size * current.rows > panHeight,
  );
  showPanHints();
}
