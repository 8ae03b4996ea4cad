//! What the programs write: a file a format, atomic files, progress and exit statuses.

mod args;
mod board;
mod booklet;
mod delimited;
mod destination;
mod drawing;
pub mod exit;
mod heat;
mod json;
mod markdown;
pub mod part;
mod plot;
mod progress;
mod table;
pub mod viewer;
mod xlsx;

pub use args::{
    OutputArg, TableArgs, TableFormat, TableStyle, TableWriter, print_completions, use_threads,
};
pub use board::{SolutionArgs, SolutionFormat, SolutionWriter, inline_svg};
pub use booklet::Booklet;
pub use destination::Destination;
pub use drawing::{PictureFormat, escaped};
pub use heat::HeatMapWriter;
pub use plot::PlotWriter;
pub use progress::{Progress, grouped, human_time, note, set_quiet, with_progress};
pub use table::{Table, Value};
