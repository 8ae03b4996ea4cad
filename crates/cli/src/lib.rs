//! What the two programs share as processes: files, signals, threads, the heap, progress and exit
//! statuses, and the options for those.

mod args;
mod claims;
mod destination;
pub mod exit;
mod general;
pub mod heap;
mod input;
mod progress;
mod replace;
mod signal;
mod tables;
mod threads;

pub use args::{OutputArg, TableArgs, TableFormat, TableStyle};
pub use claims::declare_input;
pub use destination::Destination;
pub use general::{GeneralArgs, MemoryArg, TimeArg, parse_time, print_completions};
pub use input::Input;
pub use progress::{Progress, forecast, human_time, note, say, warn, with_progress};
pub use signal::{catch_interrupt, defer_signals, release_interrupt, release_signals};
pub use tables::TableWriter;
