//! Results as bytes: tables, boards, pictures, the workbook and the page.
//!
//! Nothing here opens a file or searches. Without features, the crate has tables as values and boards
//! as SVG; `formats` adds the rest.
#![cfg_attr(not(feature = "formats"), allow(dead_code, reason = "the formats use the rest"))]

pub mod board;
mod counts;
mod drawing;
mod table;
mod usage;

#[cfg(feature = "formats")]
mod booklet;
#[cfg(feature = "formats")]
pub mod delimited;
#[cfg(feature = "formats")]
pub mod heat;
#[cfg(feature = "formats")]
pub mod json;
#[cfg(feature = "formats")]
pub mod markdown;
#[cfg(feature = "formats")]
pub mod plot;
#[cfg(feature = "formats")]
pub mod viewer;
#[cfg(feature = "formats")]
pub mod xlsx;

pub use board::inline_svg;
#[cfg(feature = "formats")]
pub use booklet::Booklet;
pub use counts::{count_rows, count_table, label_columns};
pub use drawing::Drawing;
#[cfg(feature = "formats")]
pub use drawing::PictureFormat;
pub use table::{Table, Value};
