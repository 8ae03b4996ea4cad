//! `--verify`: the option, and what the program says of a check.

use anyhow::Result;
use clap::Args;
use dlx_cli::exit::Failed;
use dlx_cli::say;
use dlx_cover::{Error, Solver};
use dlx_puzzle::study::Verifier;

use crate::search::watched;

/// `--verify`.
#[derive(Args, Clone, Copy, Debug)]
pub struct VerifyArg {
    /// Count again by a second method, and print the result only if both agree
    #[arg(long, help_heading = "Search")]
    verify: bool,
}

impl VerifyArg {
    pub fn is_given(self) -> bool {
        self.verify
    }

    pub fn start(self) -> Option<Verifier> {
        self.verify.then(Verifier::default)
    }
}

/// Runs a check under a progress bar. If it fails, the status is 1, even for lack of time.
pub fn verifying(
    solver: &Solver,
    check: impl FnOnce(&Solver) -> Result<(), dlx_puzzle::Error>,
) -> Result<()> {
    watched("verifying", solver, check).map_err(|error| {
        Failed(match error.of_search() {
            None => return error.into(),
            Some(Error::Cancelled) => "the checker could not count the problem: time ran out; raise --time-limit".to_owned(),
            Some(Error::Unchecked(_)) => format!("{error}\nhelp: raise --memory-limit, or write the problem for a model counter with `cover --convert cnf`"),
            Some(_) => error.to_string(),
        })
        .into()
    })
}

/// Prints the line that a paper can quote, however quiet the program is.
pub fn report(verifier: &Verifier, is_distinct: bool) {
    let caveat = "; this checks the count of all solutions, and not their reduction by symmetry";
    say(format_args!("{verifier}{}", if is_distinct { caveat } else { "" }));
}
