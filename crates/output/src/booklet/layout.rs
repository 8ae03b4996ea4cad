//! How many boards go on a sheet, and in how many columns, in portrait and in landscape.

use crate::drawing::Spot;

/// The room for boards on A4 and on Letter, in points.
const PORTRAIT: Spot = Spot::new(520.0, 640.0);
const LANDSCAPE: Spot = Spot::new(720.0, 450.0);
/// The room of a caption, and between boards.
const GUTTER: Spot = Spot::new(12.0, 26.0);
/// The sizes of sheets that divide evenly, largest first.
const COUNTS: [usize; 7] = [12, 8, 6, 4, 3, 2, 1];

/// The boards of one sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub boards: usize,
    board: Spot,
}

impl Layout {
    /// Takes up to `most` boards, as long as they print at `least_scale` points per SVG unit or more.
    /// If a layout with fewer boards already holds the `total`, it is taken, since they print larger.
    pub fn new(board: Spot, total: usize, most: usize, least_scale: f32) -> Self {
        let most = COUNTS.into_iter().filter(|&boards| boards >= total).fold(most, usize::min);
        let layouts = COUNTS.map(|boards| Self { boards, board });
        let fits = |layout: &Self| layout.boards <= most && layout.best(PORTRAIT).1 >= least_scale;
        layouts.into_iter().find(fits).unwrap_or(Self { boards: 1, board })
    }

    /// The columns that make the boards largest in this room, and their scale then.
    fn best(self, room: Spot) -> (usize, f32) {
        let scale = |columns: usize| {
            let each = Spot::new(room.x / columns as f32, room.y / (self.boards / columns) as f32);
            ((each.x - GUTTER.x) / self.board.x).min((each.y - GUTTER.y) / self.board.y)
        };
        let columns = (1..=self.boards).filter(|&columns| self.boards.is_multiple_of(columns));
        columns
            .map(|columns| (columns, scale(columns)))
            .fold((1, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The variables that the style sheet reads.
    pub fn style(self) -> String {
        let [tall, wide] = [PORTRAIT, LANDSCAPE].map(|room| self.best(room).0);
        let (tall_rows, wide_rows) = (self.boards / tall, self.boards / wide);
        format!("--columns:{tall};--rows:{tall_rows};--wide-columns:{wide};--wide-rows:{wide_rows}")
    }
}
