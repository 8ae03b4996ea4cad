//! Tests of the `dlx-calendar` program, a module a topic.

#![cfg(feature = "cli")]

mod advice;
mod board;
mod caps;
mod challenge;
mod checker;
mod checkpoints;
mod common;
mod compare;
mod count;
mod cover;
mod cover_batches;
mod cover_dialects;
mod cover_questions;
mod cover_readings;
mod cover_sheets;
#[cfg(target_os = "linux")]
mod delivery;
mod design;
mod failures;
mod files;
mod hard;
mod languages;
mod manual;
mod matrix;
mod near;
mod oracle;
mod pictures;
mod polyforms;
mod properties;
mod puzzle;
mod reference_tables;
mod releases;
mod sample;
mod sequences;
mod shards;
mod signals;
mod solve;
mod solve_table;
mod solve_work;
mod stopping;
mod tour;
mod usage;
mod verify;
mod view;
mod when;
mod workbook;
