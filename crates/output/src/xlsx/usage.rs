//! The sheets of the pieces' usage: `Usage`, `Flips` and `Pieces`.

use dlx_puzzle::study::Usage;
use dlx_puzzle::text::counted;
use rust_xlsxwriter::{Workbook, XlsxError};

use super::{maps, titled_sheet, write_rows};
use crate::Table;
use crate::drawing::palette;
use crate::heat::{HeatMap, Scale};

pub(super) fn add_sheets(workbook: &mut Workbook, usage: &Usage) -> Result<(), XlsxError> {
    write_rows(workbook.add_worksheet().set_name("Usage")?, &Table::of_cells(usage))?;
    write_rows(workbook.add_worksheet().set_name("Flips")?, &Table::of_flips(usage))?;
    let boards: Vec<_> = usage.pieces.iter().map(|piece| HeatMap::of_usage(usage, piece)).collect();
    let subtitle = format!(
        "{} · in how many of {} it covers each row and column · darker is more",
        usage.puzzle.name(),
        counted(&usage.solutions, "solution")
    );
    let sheet = titled_sheet(workbook, "Pieces", ["Where each piece lies", &subtitle])?;
    let scale = Scale::of_usage(usage, palette::CARD_EDGE);
    maps::write_maps(sheet, &boards, maps::TOP + 1, Some(scale))
}
