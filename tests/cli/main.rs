//! Tests of the `dlx-calendar` program, a module a topic.

#![cfg(feature = "cli")]

mod common;
mod when;
