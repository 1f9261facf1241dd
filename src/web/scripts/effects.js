/** Decoration: rising particles and falling confetti. */
import { byId, create } from './dom.js';

const PARTICLES = 15;
const CONFETTI = 80;
const CONFETTI_MS = 5000;
const CONFETTI_COLORS = ['#00d4aa', '#ff4466', '#6ab7ff', '#ffd54f', '#ff80c0', '#00e676', '#fff'];

/**
 * @param {number} low
 * @param {number} high
 */
const randomBetween = (low, high) => low + Math.random() * (high - low);

/**
 * @param {number} size in pixels
 * @param {number} duration in seconds
 * @param {number} delay in seconds
 */
function createSpeck(size, duration, delay) {
  const speck = create('i');
  Object.assign(speck.style, {
    left: `${randomBetween(0, 100)}%`,
    width: `${size}px`,
    height: `${size}px`,
    animationDuration: `${duration}s`,
    animationDelay: `${delay}s`,
  });
  return speck;
}

export function createParticles() {
  for (let i = 0; i < PARTICLES; i++) {
    const particle = createSpeck(randomBetween(1, 4), randomBetween(10, 25), randomBetween(-25, 0));
    byId('particles').append(particle);
  }
}

export function throwConfetti() {
  const confetti = create('div', { id: 'confetti' });
  for (let i = 0; i < CONFETTI; i++) {
    const piece = createSpeck(randomBetween(6, 13), randomBetween(2, 4), randomBetween(0, 1));
    piece.style.background = CONFETTI_COLORS[Math.floor(randomBetween(0, CONFETTI_COLORS.length))];
    piece.style.borderRadius = Math.random() < 0.5 ? '50%' : '0';
    confetti.append(piece);
  }
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}
