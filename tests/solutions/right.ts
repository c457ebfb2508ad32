const known = new Map<string, boolean>();

export function canWin(row: string): boolean {
  const loses = (at: number): boolean => !canWin(`${row.slice(0, at)}--${row.slice(at + 2)}`);
  if (!known.has(row)) known.set(row, [...row].some((_, at) => row.startsWith("++", at) && loses(at)));
  return known.get(row)!;
}
