export const en = { title: '💣 Vibe Minesweeper' };
