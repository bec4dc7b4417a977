"""The README's chart: a bar for each case, on a logarithmic scale."""
import math
from html import escape

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 190, 110, 44, 28
LEAST_US, DECADES = 100, 3.5


def place(microseconds: float) -> float:
    return LEFT + (WIDTH - LEFT - RIGHT) * math.log10(max(microseconds, LEAST_US) / LEAST_US) / DECADES


def draw(title: str, bars: list[tuple[str, float, bool]]) -> str:
    """Each bar is a label, microseconds, and whether it is one of hookgate's. The first is the floor."""
    bottom = TOP + ROW * len(bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" width="{WIDTH}" font-family="sans-serif" font-size="13">',
             f'<title>{escape(title)}</title>', '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>']
    for decade in range(math.ceil(DECADES)):
        tick = LEAST_US * 10 ** decade
        parts.append(f'<path d="M{place(tick):.0f} {TOP - 4}V{bottom}" stroke="#ddd"/>'
                     f'<text x="{place(tick):.0f}" y="{bottom + 18}" text-anchor="middle" fill="#555">{tick / 1000:g} ms</text>')
    for row, (label, microseconds, is_ours) in enumerate(bars):
        y, end = TOP + ROW * row, place(microseconds)
        ratio = microseconds / bars[0][1]
        parts.append(f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{escape(label)}</text>'
                     f'<rect x="{LEFT}" y="{y}" width="{end - LEFT:.0f}" height="20" fill="{"#1a7f5a" if is_ours else "#9aa0a6"}"/>'
                     f'<text x="{end + 6:.0f}" y="{y + 15}">{microseconds / 1000:.{2 if microseconds < 1000 else 0}f} ms, '
                     f'{ratio:.{1 if ratio < 10 else 0}f}×</text>')
    return "\n".join([*parts, "</svg>\n"])
