//! Choosing the searches for a question, and revising the choice by counted work.
//!
//! `Engine::Auto` simplifies a problem and hands it to the [`portfolio`]. Any other engine runs
//! there alone, on the problem as it is. The numbers are in [`thresholds`], and there is a file for
//! each kind of answer.

pub(super) mod cases;
mod cheapest;
mod counting;
mod grading;
mod graphs;
mod listing;
mod part;
mod portfolio;
mod ranking;
mod refuting;
mod resuming;
mod settings;
mod symmetric;
mod thresholds;

pub(super) use grading::{count_by, tally};
pub(super) use graphs::ask;
pub(super) use listing::{first, list, tree_size, visit};
pub(super) use part::Part;
pub(super) use ranking::narrow_order;
pub(super) use refuting::refute;
pub(super) use settings::Settings;
pub(super) use symmetric::{count_all, count_orbits, visit_orbits};
