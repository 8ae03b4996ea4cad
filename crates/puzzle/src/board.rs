//! The board: its cells, their labels and where a shape fits.

use std::sync::LazyLock;

use super::colours::{Colour, Fits, Pattern};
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

/// Which ends of a board touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// The last row touches the first.
    pub rows: bool,
    /// The last column touches the first.
    pub columns: bool,
}

impl Wrap {
    /// The values of `wrap` in a file.
    pub(super) const NAMES: [(&str, Wrap); 4] = [
        ("none", Wrap { rows: false, columns: false }),
        ("columns", Wrap { rows: false, columns: true }),
        ("rows", Wrap { rows: true, columns: false }),
        ("both", Wrap { rows: true, columns: true }),
    ];

    /// Whether the board wraps in either direction.
    pub fn is_any(self) -> bool {
        self.rows || self.columns
    }
}

/// The settings of a board that still apply when a box replaces it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Rules {
    pub wrap: Wrap,
    pub pattern: Option<Pattern>,
    pub fits: Fits,
}

/// The cells to be covered, as the file draws them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    /// The layers, rows and columns of the drawing.
    size: Point,
    /// The drawing, in reading order.
    drawing: Vec<Option<CellId>>,
    cells: Vec<(Point, Option<LabelId>)>,
    labels: Vec<Label>,
    /// The names from `[labels]`, whether or not the board has them.
    own_names: Vec<(Meaning, String)>,
    /// The word that marks the optional cells, and those cells.
    pub(super) optional: Option<(String, CellSet)>,
    /// The file's `open`.
    pub(super) open: Option<usize>,
    rules: Rules,
    /// By cell; empty without a pattern.
    colours: Vec<Colour>,
}

impl Board {
    /// Takes the points in reading order; the labels' cells index them.
    pub(super) fn new(
        grid: Grid,
        size: Point,
        points: &[Point],
        labels: Vec<Label>,
        own_names: Vec<(Meaning, String)>,
    ) -> Self {
        let mut drawing = vec![None; (size.layer * size.row * size.column) as usize];
        for (at, &point) in points.iter().enumerate() {
            drawing[position(size, point)] = Some(CellId::new(at));
        }
        let mut cells: Vec<_> = points.iter().map(|&point| (point, None)).collect();
        for (at, label) in labels.iter().enumerate() {
            label.cells.iter().for_each(|cell| cells[cell.index()].1 = Some(LabelId::new(at)));
        }
        let (optional, open, rules, colours) = Default::default();
        Self { grid, size, drawing, cells, labels, own_names, optional, open, rules, colours }
    }

    pub(super) fn with_rules(self, rules: Rules) -> Self {
        let colours =
            rules.pattern.as_ref().map(|pattern| pattern.at(self.cells.iter().map(|cell| cell.0)));
        Self { colours: colours.unwrap_or_default(), rules, ..self }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Which of its ends touch.
    pub fn wrap(&self) -> Wrap {
        self.rules.wrap
    }

    /// The colour of a cell.
    pub fn colour(&self, cell: CellId) -> Colour {
        self.colours.get(cell.index()).copied().flatten()
    }

    /// The point with its row and column reduced modulo the sides that wrap.
    #[inline]
    pub fn wrapped(&self, point: Point) -> Point {
        let round = |wraps, at: i32, size| if wraps { at.rem_euclid(size) } else { at };
        let Wrap { rows, columns } = self.wrap();
        Point {
            row: round(rows, point.row, self.size.row),
            column: round(columns, point.column, self.size.column),
            ..point
        }
    }

    /// How the cells touch.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The layers of the drawing; 1 on a flat grid.
    pub fn layers(&self) -> usize {
        self.size.layer as usize
    }

    /// The rows of the drawing's longest layer, those of `.` included.
    pub fn height(&self) -> usize {
        self.size.row as usize
    }

    /// The length of the drawing's longest row, `.` included.
    pub fn width(&self) -> usize {
        self.size.column as usize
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
        let within = |at, size| (0..size).contains(&at);
        let is_inside = within(point.layer, self.size.layer)
            && within(point.row, self.size.row)
            && within(point.column, self.size.column);
        if is_inside { self.drawing[position(self.size, point)] } else { None }
    }

    /// The cell at a row and column, or in a solid at a layer, row and column.
    pub fn cell_at_coordinates(&self, coordinates: &[i32]) -> Option<CellId> {
        self.cell_at(self.grid.point(coordinates)?)
    }

    /// The cell that a name such as `r0c3` or `l1r0c3` stands for.
    pub(super) fn cell_by_coordinates(&self, name: &str) -> Option<CellId> {
        let (name, mut coordinates) = (name.to_ascii_lowercase(), Vec::new());
        let mut rest = name.as_str();
        for axis in self.grid.axes().iter().rev() {
            let (before, number) = rest.rsplit_once(&axis[..1])?;
            coordinates.insert(0, number.parse().ok()?);
            rest = before;
        }
        self.cell_at_coordinates(&coordinates).filter(|_| rest.is_empty())
    }

    /// The cells that touch a cell.
    pub fn neighbours(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        self.grid.neighbours(self.point(cell)).filter_map(|point| self.cell_at(self.wrapped(point)))
    }

    /// Every way to lay a shape on the board without turning it, in the order of its first cell.
    pub(crate) fn positions(&self, shape: &Shape) -> impl Iterator<Item = CellSet> {
        self.cells().filter_map(|anchor| self.position(shape, anchor))
    }

    /// The cells under a shape whose first point is on `anchor`, if it fits there.
    pub(super) fn position(&self, shape: &Shape, anchor: CellId) -> Option<CellSet> {
        let shift = Some(self.point(anchor) - *shape.points().first()?)
            .filter(|&shift| self.grid.kind(shift) == 0)?;
        let under = |(at, &point): (usize, &Point)| {
            let cell = self.cell_at(self.wrapped(point + shift))?;
            (self.colours.is_empty() || self.rules.fits.allow(shape.colour(at), self.colour(cell)))
                .then_some(cell)
        };
        let cells: CellSet = shape.points().iter().enumerate().map(under).collect::<Option<_>>()?;
        (!self.wrap().is_any() || cells.len() == shape.area()).then_some(cells)
    }

    /// The cells that a solution may cover or not.
    pub fn optional(&self) -> &CellSet {
        static NONE: LazyLock<CellSet> = LazyLock::new(CellSet::default);
        self.optional.as_ref().map_or(&NONE, |(_, cells)| cells)
    }

    /// The cells without a label.
    pub(crate) fn unlabelled(&self) -> CellSet {
        self.cells().filter(|&cell| self.label_of(cell).is_none()).collect()
    }

    /// The number of cells with a label.
    pub(crate) fn labelled_area(&self) -> usize {
        self.labels.iter().map(|label| label.cells.len()).sum()
    }

    /// Makes every unlabelled cell optional, as `optional = "_"` does.
    pub(super) fn make_unlabelled_optional(&mut self) {
        let cells = self.unlabelled();
        self.optional = (!cells.is_empty()).then(|| ("_".to_owned(), cells));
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
        labels.iter().map(|&label| &self.label(label).cells).collect()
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
            None if self.labels.is_empty() => {
                let ends = [0, self.area() - 1].map(|at| self.cell_name(CellId::new(at)));
                error.help(format!(
                    "this board has no labels at all; its cells run from {} to {}",
                    ends[0], ends[1]
                ))
            }
            None => error.help(format!("its labels are {}", listed(names()))),
        }
    }

    /// A name for a cell that `--with` reads back: its label, or else `r0c3`; in a solid, `l1r0c3`.
    pub fn cell_name(&self, cell: CellId) -> String {
        match self.label_of(cell).map(|label| self.label(label)) {
            Some(label) if label.cells.len() == 1 => label.name.clone(),
            _ => {
                let parts = self.grid.axes().iter().zip(self.grid.coordinates(self.point(cell)));
                parts.map(|(axis, number)| format!("{}{number}", &axis[..1])).collect()
            }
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

/// Where a point comes in the reading order of a drawing of this size.
fn position(size: Point, point: Point) -> usize {
    ((point.layer * size.row + point.row) * size.column + point.column) as usize
}
