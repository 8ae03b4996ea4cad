//! The sheets of heat maps: `Dates`, `Weekdays` and `Pairs`.

use dlx_puzzle::Calendar;
use dlx_puzzle::study::{Counts, Question};
use dlx_puzzle::text::grouped;
use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::{allow_digits_as_text, as_remark, as_title, colour, titled_sheet, write_count};
use crate::heat::{HeatMap, Scale};

/// The row of a sheet's first column headings.
pub(super) const TOP: u32 = 3;
/// The rows that a printed page has room for, and the page breaks that a sheet may have.
const PAGE_ROWS: u32 = 22;
const MOST_BREAKS: usize = 1023;

pub(super) fn add_sheets(workbook: &mut Workbook, counts: &Counts) -> Result<(), XlsxError> {
    let puzzle = counts.job().puzzle();
    let weekdays = match counts.job().question() {
        Question::Days(_) => Vec::new(),
        _ => Calendar::of(puzzle).map(|calendar| calendar.weekdays).unwrap_or_default(),
    };
    let by_weekday = weekdays.iter().filter_map(|&day| HeatMap::of_dates(counts, Some(day)));
    let sheets: [(&str, Vec<HeatMap>); 3] = [
        ("Dates", HeatMap::of_dates(counts, None).into_iter().collect()),
        ("Weekdays", by_weekday.collect()),
        ("Pairs", HeatMap::of_pairs(counts).into_iter().collect()),
    ];
    let subtitle = format!("{} · darker is more, and red is none", puzzle.name());
    for (name, maps) in sheets.iter().filter(|(_, maps)| !maps.is_empty()) {
        write_maps(titled_sheet(workbook, name, [&maps[0].title, &subtitle])?, maps, TOP, None)?;
    }
    Ok(())
}

/// Writes maps one below another, in a `shared` scale or each in its own. The first has its column
/// headings in the row `top`. If that is [`TOP`], it gets no title besides the sheet's.
pub(super) fn write_maps(
    sheet: &mut Worksheet,
    maps: &[HeatMap],
    mut top: u32,
    shared: Option<Scale>,
) -> Result<(), XlsxError> {
    let Some(first) = maps.first() else { return Ok(()) };
    if maps.len() == 1 {
        sheet.set_freeze_panes(top + 1, 1)?;
    }
    let mut breaks = Vec::new();
    for (at, map) in maps.iter().enumerate() {
        if top > TOP {
            sheet.write_string_with_format(top - 1, 0, &map.title, &as_title())?;
        }
        let end = top + 1 + map.rows.len() as u32;
        if at > 0 && end - breaks.last().unwrap_or(&0) > PAGE_ROWS {
            breaks.push(top - 1);
        }
        write_map(sheet, map, top, shared.unwrap_or_else(|| map.scale()))?;
        top = end + 2;
    }
    sheet.set_page_breaks(&breaks[..breaks.len().min(MOST_BREAKS)])?;
    let digits = maps.iter().filter_map(|map| Some(grouped(map.scale().range?.1).len()));
    let widest = first.columns.iter().map(|name| name.width()).chain(digits).max().unwrap_or(0);
    let side = first.rows.iter().map(|name| name.width()).max().unwrap_or(0);
    let last = first.columns.len() as u16;
    sheet.set_column_width(0, side as f64 + 3.0)?;
    sheet.set_column_range_width(1, last, widest.clamp(3, 100) as f64 + 1.5)?;
    allow_digits_as_text(sheet, (top, last))
}

fn write_map(
    sheet: &mut Worksheet,
    map: &HeatMap,
    top: u32,
    scale: Scale,
) -> Result<(), XlsxError> {
    let centred = |format: Format| {
        format
            .set_font_size(10)
            .set_align(FormatAlign::Center)
            .set_align(FormatAlign::VerticalCenter)
    };
    let heading = centred(as_remark().set_bold());
    sheet.write_row_with_format(top, 1, &map.columns, &heading)?;
    sheet.write_column_with_format(top + 1, 0, &map.rows, &heading)?;
    for row in 0..=map.rows.len() as u32 {
        sheet.set_row_height(top + row, 22)?;
    }
    let tile = centred(Format::new().set_num_format("#,##0"));
    let tile = tile.set_border(FormatBorder::Thin).set_border_color(Color::White);
    for (row, column, count) in map.tiles() {
        let (fill, ink) = scale.inks(count);
        let format = tile.clone().set_background_color(colour(fill)).set_font_color(colour(ink));
        write_count(sheet, (top + 1 + row as u32, 1 + column as u16), count, &format)?;
    }
    Ok(())
}
