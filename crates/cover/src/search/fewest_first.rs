//! The tree that always branches on the item with the fewest options, in the form that suits a problem.

use super::dlx::{self, Dlx};
use super::dlx_rs::DlxRs;
use super::live;
use super::member::{Given, Member, Named, Start, Style, never};
use super::tree::{self, Tree};
use crate::{Engine, Error, Technique};

pub(super) const MEMBER: Member = Member {
    switch: None,
    style: Style::Backtracking,
    fee: tree::fee,
    promise: |_| 1.0,
    leads: never,
    start: Start::Tree(new),
};

pub(crate) fn new(given: Given<'_>) -> Result<Named<dyn Tree + '_>, Error> {
    let Given { problem, engine, switches, monitor } = given;
    if engine == Engine::DlxRs {
        let adapter = DlxRs::new(problem, monitor)
            .map_err(|what| Error::Unsupported { engine: "dlx-rs", what })?;
        return Ok(("the dlx-rs crate", Box::new(adapter)));
    }
    // Where most steps are forced, the links see that at once, and long bit sets do not.
    let is_mostly_forced = dlx::is_watched(problem) && problem.option_count() > 512;
    if engine != Engine::Dlx
        && !is_mostly_forced
        && switches.allow(Technique::LiveOptions)
        && let Some(tree) = live::new(problem, monitor)
    {
        return Ok(("live options", tree));
    }
    Ok(("dancing links", Box::new(Dlx(problem))))
}
