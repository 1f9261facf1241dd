// The daemon's seeded layouts (src/engine/random.c and layout.c), so that one script wins on both.

const SIGMA = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const QUARTERS = [
  [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
  [0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14],
];
const WORD = 2 ** 32;

/** @type {(x: Uint32Array, sum: number, addend: number, mixed: number, bits: number) => void} */
function mix(x, sum, addend, mixed, bits) {
  x[sum] += x[addend];
  const word = x[mixed] ^ x[sum];
  x[mixed] = (word << bits) | (word >>> (32 - bits));
}

/** One block of ChaCha8. @param {Uint32Array} input */
function chacha(input) {
  const x = input.slice();
  for (let round = 0; round < 8; round += 2) {
    for (const [a, b, c, d] of QUARTERS) {
      mix(x, a, b, d, 16);
      mix(x, c, d, b, 12);
      mix(x, a, b, d, 8);
      mix(x, c, d, b, 7);
    }
  }
  for (let i = 0; i < 16; i++) x[i] += input[i];
  return x;
}

/**
 * @param {string} seed of up to 32 bytes
 * @returns {(bound: number) => number} a source of whole numbers below a bound
 */
function generator(seed) {
  const input = new Uint32Array(16);
  input.set(SIGMA);
  input[14] = Buffer.from(input.buffer, 16, 32).write(seed);
  input[15] = 1;
  input.set(chacha(input).subarray(0, 8), 4);
  input.fill(0, 12);

  let block = input;
  let used = 16;
  return (bound) => {
    for (;;) {
      if (used === 16) {
        block = chacha(input);
        input[12]++;
        used = 0;
      }
      const scaled = block[used++] * bound;
      if (scaled % WORD >= WORD % bound) return Math.floor(scaled / WORD);
    }
  };
}

/**
 * @param {string} seed
 * @param {number} cells
 * @param {number} mines
 * @param {number[]} spared cells, in ascending order
 * @returns {Uint8Array} 1 for each mine
 */
export function scatter(seed, cells, mines, spared) {
  const below = generator(seed);
  const layout = new Uint8Array(cells);
  const room = cells - spared.length;
  for (let last = room - mines; last < room; last++) {
    const pick = below(last + 1);
    layout[layout[pick] ? last : pick] = 1;
  }
  spared.forEach((cell, i) => {
    layout[room + i] = layout[cell];
    layout[cell] = 0;
  });
  return layout;
}
