//! Tests of the `dlx-calendar` program, a module a topic.

#![cfg(feature = "cli")]

mod common;
mod count;
mod failures;
mod oracle;
mod properties;
mod puzzle;
mod reference_tables;
mod when;
