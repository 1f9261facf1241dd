export const ko = { title: '💣 바이브 지뢰찾기' };
