//! Proofs of no solution. The problem is not simplified, so the weights are those of the user's
//! items.

use std::ops::ControlFlow::{Break, Continue};

use super::Settings;
use super::portfolio::{self, Ended, MemberId, Question, Setup};
use crate::search::Sink;
use crate::search::member::Style;
use crate::{Engine, Error, Problem, Proof};

/// None if every search that refutes gives up, or the budget runs out.
pub(crate) fn refute(problem: &Problem, settings: Settings) -> Result<Option<Proof>, Error> {
    let settings = Settings { engine: Engine::Auto, threads: 1, ..settings };
    let members = MemberId::all().map(|member| member.style() == Style::Refuting);
    let question = Question { members, ..Question::new(MemberId::all().map(|_| Sink::Count)) };
    let setup = Setup::new(settings.given(problem));
    match portfolio::run(&setup, settings, question, |it| {
        it.proof().cloned().map_or(Continue(()), Break)
    }) {
        Ok(Ended::Left(proof)) => Ok(Some(proof)),
        Ok(Ended::By(..)) | Err(Error::TooLong) => Ok(None),
        Err(error) => Err(error),
    }
}
