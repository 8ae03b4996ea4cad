//! The board: its cells, their labels and where a shape fits.

use super::error::Error;
use super::words::{find_name, listed, nearest};
use super::{CellId, CellSet, Grid, Group, LabelId, Meaning, Point, Shape};

/// A word on the board. Its cells stay open together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// How the label is printed. No two labels share a name, and it holds no white space and no
    /// control character.
    pub name: String,
    /// What it stands for.
    pub meaning: Meaning,
    /// Where it is.
    pub cells: CellSet,
}

/// The cells to be covered, as the file draws them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    width: usize,
    /// The drawing, row by row.
    drawing: Vec<Option<CellId>>,
    cells: Vec<(Point, Option<LabelId>)>,
    labels: Vec<Label>,
    /// The names from `[labels]`, whether or not the board has them.
    own_names: Vec<(Meaning, String)>,
}

impl Board {
    /// Takes the points in reading order; the labels' cells index them.
    pub(super) fn new(
        grid: Grid,
        (height, width): (usize, usize),
        points: &[Point],
        labels: Vec<Label>,
        own_names: Vec<(Meaning, String)>,
    ) -> Self {
        let mut drawing = vec![None; height * width];
        for (at, point) in points.iter().enumerate() {
            drawing[point.row as usize * width + point.column as usize] = Some(CellId::new(at));
        }
        let mut cells: Vec<_> = points.iter().map(|&point| (point, None)).collect();
        for (at, label) in labels.iter().enumerate() {
            label.cells.iter().for_each(|cell| cells[cell.index()].1 = Some(LabelId::new(at)));
        }
        Self { grid, width, drawing, cells, labels, own_names }
    }

    /// How the cells touch.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The rows of the drawing, those of `.` included.
    pub fn height(&self) -> usize {
        self.drawing.len() / self.width
    }

    /// The length of the drawing's longest row, `.` included.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + use<> {
        (0..self.area()).map(CellId::new)
    }

    /// Where a cell is drawn.
    pub fn point(&self, cell: CellId) -> Point {
        self.cells[cell.index()].0
    }

    /// The cell drawn at a point, which may lie outside the drawing.
    pub fn cell_at(&self, point: Point) -> Option<CellId> {
        let row = usize::try_from(point.row).ok()?;
        let column = usize::try_from(point.column).ok().filter(|&column| column < self.width)?;
        *self.drawing.get(row.checked_mul(self.width)?.checked_add(column)?)?
    }

    /// The cells that touch a cell.
    pub fn neighbours(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        self.grid.steps().filter_map(move |step| self.cell_at(self.point(cell) + step))
    }

    /// Every way to lay a shape on the board without turning it, in the order of its first cell.
    pub fn positions(&self, shape: &Shape) -> impl Iterator<Item = CellSet> {
        self.cells.iter().filter_map(|&(anchor, _)| {
            let shift = anchor - *shape.points().first()?;
            shape.points().iter().map(|&point| self.cell_at(point + shift)).collect()
        })
    }

    /// The labels in reading order.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The ids of [`labels`](Self::labels).
    pub fn label_ids(&self) -> impl ExactSizeIterator<Item = LabelId> + use<> {
        (0..self.labels.len()).map(LabelId::new)
    }

    /// One label.
    pub fn label(&self, label: LabelId) -> &Label {
        &self.labels[label.index()]
    }

    /// A cell's label; none for a cell that is always covered.
    pub fn label_of(&self, cell: CellId) -> Option<LabelId> {
        self.cells[cell.index()].1
    }

    /// All the cells of these labels.
    pub fn cells_of(&self, labels: &[LabelId]) -> CellSet {
        labels.iter().map(|&label| self.label(label).cells).collect()
    }

    /// The label of a month, day or weekday.
    pub fn label_meaning(&self, meaning: Meaning) -> Option<LabelId> {
        let found = self.labels.iter().position(|label| label.meaning == meaning);
        found.filter(|_| meaning != Meaning::Other).map(LabelId::new)
    }

    /// Whether any label belongs to the group.
    pub fn has_group(&self, group: Group) -> bool {
        self.labels.iter().any(|label| label.meaning.group() == group)
    }

    /// Whether any label is a month, a day or a weekday.
    pub fn has_dates(&self) -> bool {
        self.labels.iter().any(|label| label.meaning != Meaning::Other)
    }

    /// The label that a user means by a word: as printed, in another letter case, or in English.
    pub fn find_label(&self, word: &str) -> Option<LabelId> {
        let named = find_name(self.labels.iter().map(|label| label.name.as_str()), word);
        named.map(LabelId::new).or_else(|| self.label_meaning(Meaning::from_english(word)))
    }

    /// The error for a word that [`find_label`](Self::find_label) does not know.
    pub(super) fn unknown_label(&self, word: &str) -> Error {
        let names = || self.labels.iter().map(|label| label.name.as_str());
        let error = Error::new(format!("the board has no cell `{word}`"));
        match nearest(word, names()) {
            Some(name) => error.help(format!("did you mean `{name}`?")),
            None if self.labels.is_empty() => error.help("this board has no labels at all"),
            None => error.help(format!("its labels are {}", listed(names()))),
        }
    }

    /// A name for a cell that `--with` reads back: its label, or `r0c3` if that is not enough.
    pub fn cell_name(&self, cell: CellId) -> String {
        match self.label_of(cell).map(|label| self.label(label)) {
            Some(label) if label.cells.len() == 1 => label.name.clone(),
            _ => format!("r{}c{}", self.point(cell).row, self.point(cell).column),
        }
    }

    /// The labels as a person would say them: `Oct 6`, `Fri Jul 25`, `Feb and Jul`.
    pub fn describe(&self, labels: &[LabelId]) -> String {
        let mut labels: Vec<&Label> = labels.iter().map(|&label| self.label(label)).collect();
        labels.sort_by_key(|label| label.meaning);
        let groups: Vec<Group> = labels.iter().map(|label| label.meaning.group()).collect();
        let name = |at: usize| &labels[at].name;
        match groups[..] {
            [] => "no cell".to_owned(),
            [Group::Month, Group::Day] => format!("{} {}", name(0), name(1)),
            [Group::Month, Group::Day, Group::Weekday] => {
                format!("{} {} {}", name(2), name(0), name(1))
            }
            _ => listed(labels.iter().map(|label| &label.name)),
        }
    }

    /// The names that the file's `[labels]` gives to a group, in calendar order; often none.
    pub(super) fn own_names(&self, group: Group) -> impl Iterator<Item = &str> {
        let names = self.own_names.iter().filter(move |(meaning, _)| meaning.group() == group);
        names.map(|(_, name)| name.as_str())
    }

    /// How this board spells a month, day or weekday, even one that it lacks.
    pub(super) fn spelling(&self, meaning: Meaning) -> String {
        let own = self.own_names.iter().find(|(own, _)| *own == meaning);
        own.map_or_else(|| meaning.short_name(), |(_, name)| name.clone())
    }
}
