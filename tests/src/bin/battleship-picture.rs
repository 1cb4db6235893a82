//! The terminal's side of the README's picture, which `web/tests/picture.js` draws.
//!
//! It joins the invitation in its argument, in a pseudo-terminal, and fires at each cell that it reads.
//! An empty line makes it print its screen as SVG.

use std::fmt::Write;

use battleship_tests::{Account, ENTER, Terminal};
use vt100::{Color, Screen};

const SIZE: (u16, u16) = (112, 34);
const GLYPH: (f32, f32) = (9.0, 18.0);
const PAPER: &str = "#14161a";

#[tokio::main]
async fn main() {
    let invitation = std::env::args().nth(1).expect("an invitation");
    let account = Account::with_settings("nick = \"Ada\"\nvolume = 0\n");
    let command = account.command(&["join", &invitation]);
    let mut terminal = Terminal::start(&command, SIZE.0, SIZE.1);
    terminal.see("Place your carrier").await;
    terminal.press(&format!("r{ENTER}"));
    let lines = std::io::stdin().lines().map(Result::unwrap);
    for cell in lines.take_while(|line| !line.is_empty()) {
        terminal.see("► Your turn").await;
        terminal.press(&format!(":{cell}{ENTER}"));
        terminal.see(&format!("{cell}, ")).await;
    }
    // The answer to this key comes after all that went before.
    terminal.press("t");
    println!("{}", svg(terminal.see("> Zoë's turn.").await));
}

fn colour(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Idx(index @ 16..) => {
            [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level)
        }
        Color::Rgb(red, green, blue) => [red, green, blue],
        _ => return default.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Block characters are drawn as shapes, since few fonts fill their cells: left, top, width and height.
fn block(symbol: &str) -> Option<[f32; 4]> {
    let index = ["▐", "▌", "▄", "▀", "▗", "▝", "▖", "▘"]
        .iter()
        .position(|&block| block == symbol)?;
    let halves = [
        [1, 0, 1, 2],
        [0, 0, 1, 2],
        [0, 1, 2, 1],
        [0, 0, 2, 1],
        [1, 1, 1, 1],
        [1, 0, 1, 1],
        [0, 1, 1, 1],
        [0, 0, 1, 1],
    ];
    Some(halves[index].map(|halves: u8| f32::from(halves) / 2.0))
}

fn svg(screen: &Screen) -> String {
    let (cols, rows) = SIZE;
    let (width, height) = GLYPH;
    let mut shapes = String::new();
    let mut text = String::new();
    let mut rectangle = |[x, y, wide, high]: [f32; 4], fill: &str| {
        let [x, y, wide, high] = [x * width, y * height, wide * width, high * height];
        write!(
            shapes,
            r#"<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="{fill}"/>"#
        )
        .unwrap();
    };
    for row in 0..rows {
        let cells: Vec<(f32, &vt100::Cell)> = (0..cols)
            .filter_map(|col| Some((col.into(), screen.cell(row, col)?)))
            .collect();
        let y = f32::from(row);
        for run in cells
            .chunk_by(|a, b| a.1.bgcolor() == b.1.bgcolor())
            .filter(|run| run[0].1.bgcolor() != Color::Default)
        {
            rectangle(
                [run[0].0, y, run.len() as f32, 1.0],
                &colour(run[0].1.bgcolor(), PAPER),
            );
        }
        let pen = |cell: &vt100::Cell| (colour(cell.fgcolor(), "#e4e4e4"), cell.bold(), cell.dim());
        let mut letters = Vec::new();
        for &(x, cell) in cells
            .iter()
            .filter(|(_, cell)| !cell.contents().trim().is_empty())
        {
            match block(cell.contents()) {
                Some([left, top, wide, high]) => {
                    rectangle([x + left, y + top, wide, high], &pen(cell).0)
                }
                None => letters.push((x, cell)),
            }
        }
        for run in letters.chunk_by(|a, b| pen(a.1) == pen(b.1)) {
            let (fill, bold, dim) = pen(run[0].1);
            let style = [(bold, r#" font-weight="bold""#), (dim, r#" opacity=".6""#)]
                .map(|(is, style)| if is { style } else { "" })
                .concat();
            write!(
                text,
                r#"<g fill="{fill}"{style} transform="translate(0 {})">"#,
                (y + 0.77) * height
            )
            .unwrap();
            for (x, cell) in run {
                write!(
                    text,
                    r#"<text x="{}">{}</text>"#,
                    x * width,
                    cell.contents().replace('&', "&amp;").replace('<', "&lt;")
                )
                .unwrap();
            }
            text += "</g>\n";
        }
    }
    let wide = f32::from(cols) * width;
    let high = f32::from(rows) * height;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">
<rect width="{wide}" height="{high}" fill="{PAPER}"/>
<g shape-rendering="crispEdges">{shapes}</g>
{text}</svg>"#
    )
}
