//! The four grids, spare pieces, optional cells and symmetry.

mod commands;
mod keys;
mod model;
mod properties;
mod published;
mod toy;
