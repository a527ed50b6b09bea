// The README's chart: bars on a scale of each panel's own, which starts at 0.
const [WIDTH, NAME_WIDTH, BAR_WIDTH, ROW_HEIGHT, MARGIN] = [760, 160, 500, 22, 20];
const COLOURS = { paper: '#12161f', ink: '#eef1f6', faint: '#a3adbf', ours: '#ffb340', theirs: '#6f8fd6' };

const text = (x, y, fill, words, more = '') => `<text x="${x}" y="${y}" fill="${COLOURS[fill]}"${more}>${words}</text>`;

export function chartOf(panels) {
  const parts = [
    text(
      MARGIN,
      30,
      'ink',
      'Million entity-ticks a second in the arena, on one thread',
      ' font-size="16" font-weight="700"',
    ),
  ];
  let y = 36;
  for (const { title, bars } of panels) {
    y += 28;
    parts.push(text(MARGIN, y, 'faint', title));
    const most = Math.max(...bars.map(({ rate }) => rate));
    for (const { name, rate, isOurs } of bars.toSorted((a, b) => b.rate - a.rate)) {
      y += ROW_HEIGHT;
      const width = Math.max(1, Math.round((BAR_WIDTH * rate) / most));
      parts.push(
        text(NAME_WIDTH - 10, y, 'ink', name, ' text-anchor="end"'),
        `<rect x="${NAME_WIDTH}" y="${y - 12}" width="${width}" height="15" rx="2" fill="${COLOURS[isOurs ? 'ours' : 'theirs']}"/>`,
        text(NAME_WIDTH + width + 8, y, 'ink', Number((rate / 1e6).toPrecision(3))),
      );
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + MARGIN}" font-family="Helvetica, Arial, sans-serif" font-size="13">
<title>Speed beside plain loops and physics engines</title>
<rect width="100%" height="100%" rx="10" fill="${COLOURS.paper}"/>
${parts.join('\n')}
</svg>
`;
}
