//! The `Summary` sheet: totals, extremes, and the distribution of the counts with its chart.

use dlx_cover::Count;
use dlx_puzzle::listed;
use dlx_puzzle::study::{Counts, Extreme, Kind, Question, Summary, Which};
use dlx_puzzle::text::grouped;
use rust_xlsxwriter::{
    Chart, ChartFont, ChartFormat, ChartLegendPosition, ChartLine, ChartSolidFill, ChartType,
    Workbook, Worksheet, XlsxError,
};

use super::{
    allow_digits_as_text, as_heading, as_remark, as_text, colour, titled_sheet, write_value,
};
use crate::Value;
use crate::drawing::palette;
use crate::plot::round_numbers;

const NAME: &str = "Summary";
/// The most bars in the chart.
const MOST_BINS: f64 = 24.0;

pub(super) fn add_sheet(workbook: &mut Workbook, counts: &Counts) -> Result<(), XlsxError> {
    let (puzzle, summary) = (counts.job().puzzle(), counts.summary());
    let sheet = titled_sheet(workbook, NAME, [puzzle.name(), &conditions(counts)])?;
    for (column, width) in (0..).zip([26, 20, 30, 3]) {
        sheet.set_column_width(column, width)?;
    }
    let mut page = Page { sheet, row: 3 };
    page.block(["Figure", "Value", "Where"], figures(counts, &summary))?;
    if summary.kinds.len() > 1 {
        let kinds = summary.kinds.iter().map(|(kind, (rows, solutions))| {
            [kind.to_string().into(), (*rows).into(), solutions.clone().into()]
        });
        page.block(["Kind", "Rows", "Solutions"], kinds.collect())?;
    }

    let dates = summary.kinds.contains_key(&Kind::Date);
    let is_date = |open| dates && Kind::of(puzzle.board(), open) == Kind::Date;
    let bins = histogram(counts.rows().map(|(open, count)| (count.to_f64(), is_date(open))));
    let others = !dates || summary.kinds.len() > 1;
    let series = [("Dates", dates), (if dates { "Other rows" } else { "Rows" }, others)];
    let series: Vec<(usize, &str)> =
        (0..2).filter(|&at| series[at].1).map(|at| (at, series[at].0)).collect();
    let mut headings = ["Solutions", "", ""];
    series.iter().zip(&mut headings[1..]).for_each(|((_, name), heading)| *heading = name);
    let line = |(label, rows): &(String, [usize; 2])| {
        let value = |nth: usize| series.get(nth).map(|&(at, _)| rows[at]).into();
        [label.as_str().into(), value(0), value(1)]
    };
    let top = page.row;
    page.block(headings, bins.iter().map(line).collect())?;
    page.sheet.insert_chart(3, 4, &chart(top, bins.len() as u32, series.len() as u16))?;
    page.sheet.set_print_fit_to_pages(1, 1);
    allow_digits_as_text(page.sheet, (page.row, 2))
}

/// The rules under which the table was counted.
fn conditions(counts: &Counts) -> String {
    let puzzle = counts.job().puzzle();
    let free: Vec<_> = puzzle.pieces().iter().filter(|piece| piece.flip).map(|p| &p.name).collect();
    let mut text = match free.len() {
        0 => "No piece may be turned over".to_owned(),
        all if all == puzzle.pieces().len() => "Any piece may be turned over".to_owned(),
        _ => format!("Only {} may be turned over", listed(free)),
    };
    if counts.which() == Which::Distinct {
        text += " · up to symmetry";
    }
    for placed in counts.job().encoding().placed() {
        text += &format!(" · with {}", placed.to_text(puzzle));
    }
    text
}

fn figures(counts: &Counts, summary: &Summary) -> Vec<[Value; 3]> {
    let job = counts.job();
    let places = |rows: &[usize]| -> Value {
        let name = |&row: &usize| match job.question() {
            Question::Days(days) => days[row].to_string(),
            _ => job.puzzle().board().describe(job.row(row)),
        };
        let more = (rows.len() > 2).then(|| format!("{} more", grouped(rows.len() - 2)));
        let names: Vec<String> = rows.iter().take(2).map(name).chain(more).collect();
        if names.is_empty() { Value::Empty } else { names.join("; ").into() }
    };
    let mut sorted: Vec<f64> = counts.values().iter().map(Count::to_f64).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let (rows, unsolvable) = (sorted.len(), &summary.unsolvable);
    let median = (sorted[(rows - 1) / 2] + sorted[rows / 2]) / 2.0;
    let mut figures: Vec<[Value; 3]> = vec![
        ["Solutions".into(), summary.total.clone().into(), Value::Empty],
        ["Rows".into(), rows.into(), Value::Empty],
        ["Mean".into(), Value::Decimal(summary.total.to_f64() / rows as f64, 1), Value::Empty],
        ["Median".into(), Value::Decimal(median, 1), Value::Empty],
        ["Rows without a solution".into(), unsolvable.len().into(), places(unsolvable)],
    ];
    let noun = if summary.kinds.contains_key(&Kind::Date) { "date" } else { "row" };
    for (title, extreme) in [("Hardest solvable", &summary.hardest), ("Easiest", &summary.easiest)]
    {
        if let Some(Extreme { solutions, rows }) = extreme {
            let title = format!("{title} {noun}");
            figures.push([title.into(), solutions.clone().into(), places(rows)]);
        }
    }
    figures
}

/// Ranges of a round width, each with how many dates and how many other rows fall in it.
fn histogram(rows: impl Iterator<Item = (f64, bool)> + Clone) -> Vec<(String, [usize; 2])> {
    let most = rows.clone().map(|(count, _)| count).fold(0.0, f64::max);
    let width = round_numbers().find(|width| most / width < MOST_BINS).unwrap_or(f64::INFINITY);
    let label = |bin: usize| match (bin as f64 * width, (bin + 1) as f64 * width) {
        (from, _) if width == 1.0 => format!("{from}"),
        (from, to @ ..1e12) => format!("{}–{}", grouped(from), grouped(to - 1.0)),
        (from, _) => format!("from {from:.2e}"),
    };
    let mut bins: Vec<_> = (0..=(most / width) as usize).map(|bin| (label(bin), [0, 0])).collect();
    rows.for_each(|(count, is_date)| bins[(count / width) as usize].1[usize::from(!is_date)] += 1);
    bins
}

/// Stacked columns for the block whose headings are in row `top`.
fn chart(top: u32, bins: u32, series: u16) -> Chart {
    let mut chart = Chart::new(ChartType::ColumnStacked);
    for (column, (ink, _)) in (1..=series).zip([palette::HEAT[7], palette::HEAT[3]]) {
        chart
            .add_series()
            .set_name((NAME, top, column))
            .set_categories((NAME, top + 1, 0, top + bins, 0))
            .set_values((NAME, top + 1, column, top + bins, column))
            .set_format(ChartSolidFill::new().set_color(colour(ink)))
            .set_gap(15);
    }
    let (mut quiet, mut rule) = (ChartFont::new(), ChartLine::new());
    quiet.set_size(9).set_color(colour(palette::MUTED)).unset_bold();
    rule.set_color(colour(palette::CARD_EDGE));
    chart
        .title()
        .set_name("Distribution of the counts")
        .set_font(ChartFont::new().set_size(13).set_bold());
    chart
        .x_axis()
        .set_name("Solutions")
        .set_name_font(&quiet)
        .set_font(&quiet)
        .set_format(&mut rule);
    chart.y_axis().set_name("Rows").set_name_font(&quiet).set_font(&quiet);
    chart.y_axis().set_major_gridlines_line(&rule).set_format(ChartFormat::new().set_no_line());
    chart.chart_area().set_format(ChartFormat::new().set_border(&rule));
    match series {
        1 => chart.legend().set_hidden(),
        _ => chart.legend().set_position(ChartLegendPosition::Top).set_font(&quiet),
    };
    chart.set_alt_text("How many rows have how many solutions").set_width(720).set_height(420);
    chart
}

/// A sheet that is filled from the top.
struct Page<'s> {
    sheet: &'s mut Worksheet,
    row: u32,
}

impl Page<'_> {
    /// Writes a small table and leaves an empty row after it.
    fn block(&mut self, headings: [&str; 3], lines: Vec<[Value; 3]>) -> Result<(), XlsxError> {
        self.sheet.set_row_height(self.row, 20)?;
        for (column, name) in (0..).zip(headings).filter(|(_, name)| !name.is_empty()) {
            let is_count = |line: &[Value; 3]| matches!(line[usize::from(column)], Value::Count(_));
            let format = as_heading(lines.iter().any(is_count));
            self.sheet.write_string_with_format(self.row, column, name, &format)?;
        }
        for (row, line) in (self.row + 1..).zip(&lines) {
            for (column, value) in (0..).zip(line) {
                let text = if column == 0 { as_text() } else { as_remark() };
                write_value(self.sheet, (row, column), value, &text.set_indent(1))?;
            }
        }
        self.row += lines.len() as u32 + 2;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::histogram;

    #[test]
    fn bins_have_a_round_width_and_hold_every_row() {
        let bins = histogram([(0.0, false), (9.0, true), (10.0, true), (216.0, true)].into_iter());
        assert_eq!(bins.len(), 22);
        assert_eq!(bins[0], ("0–9".to_owned(), [1, 1]));
        assert_eq!(bins[21], ("210–219".to_owned(), [1, 0]));
        assert_eq!(histogram([(0.0, true)].into_iter()), [("0".to_owned(), [1, 0])]);
        assert_eq!(histogram([(3e40, true)].into_iter()).last().unwrap().1, [1, 0]);
    }
}
