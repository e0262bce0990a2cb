//! The ratios as an SVG bar chart.

use std::fmt::Write;

const LEFT: f64 = 240.0;
const PLOT: f64 = 400.0;
const TOP: usize = 36;
const ROW: usize = 24;

pub struct Bar {
    pub label: String,
    /// How many times faster than the peer.
    pub ratio: f64,
    pub goal: f64,
}

/// It has its own background, so it reads the same on light and dark pages.
pub fn render(bars: &[Bar]) -> String {
    let longest = bars.iter().map(|bar| bar.ratio.max(bar.goal)).fold(1.0, f64::max);
    let place = |ratio: f64| PLOT * ratio.max(1.0).ln() / longest.ln();
    let (width, height) = (LEFT + PLOT + 80.0, TOP + ROW * bars.len() + 8);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="{width}" height="{height}" rx="6" fill="#fafafa"/>
<text x="12" y="22" font-weight="bold">Times faster than the fastest existing tool (log scale; the tick is the goal)</text>
"##
    );
    for (row, Bar { label, ratio, goal }) in bars.iter().enumerate() {
        let (y, length, tick) = (TOP + ROW * row, place(*ratio), LEFT + place(*goal));
        let (baseline, end) = (y + 14, (LEFT + length).max(tick) + 6.0);
        let colour = if ratio >= goal { "#3b7dd8" } else { "#d9903b" };
        let _ = writeln!(
            svg,
            r##"<text x="12" y="{baseline}">{label}</text><rect x="{LEFT}" y="{y}" width="{length:.0}" height="18" fill="{colour}"/><path d="M{tick:.0} {y}v18" stroke="#222" stroke-width="2"/><text x="{end:.0}" y="{baseline}">{ratio:.1}x</text>"##
        );
    }
    svg + "</svg>\n"
}
