//! A proof by arithmetic, as numbers in the cells of a board.

use std::collections::BTreeMap;

use dlx_cover::Proof;

use crate::text::grouped;
use crate::{CellId, Choice, Encoding, Item};

/// A board with a number in each free cell, and one sentence that says why it cannot be filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    /// The lines of the board, with `.` where nothing is to be covered.
    pub board: Vec<String>,
    /// The argument, which a reader can check by adding up the numbers.
    pub argument: String,
}

impl Numbering {
    /// Numbers each cell with its weight in the proof. The weights of an option's items sum to 0 modulo
    /// the proof's modulus, or without one to at most 0. That gives the sum under each piece from the
    /// weight of its class.
    pub(super) fn new(encoding: &Encoding<'_>, proof: &Proof) -> Self {
        let (puzzle, problem) = (encoding.puzzle(), encoding.problem());
        let weights = BTreeMap::from_iter(
            encoding.items().iter().copied().zip(proof.weights().iter().copied()),
        );
        let number = |cell: CellId| weights.get(&Item::Cell(cell));
        let board =
            puzzle.board().with_words(|cell| number(cell).map_or(".".to_owned(), i64::to_string));
        let sum: i128 = puzzle.board().cells().filter_map(number).map(|&it| i128::from(it)).sum();

        let modulus = proof.modulus().map(i128::from);
        let reduced = |number: i128| modulus.map_or(number, |modulus| number.rem_euclid(modulus));
        let covers = |item: Item| reduced(-i128::from(weights.get(&item).copied().unwrap_or(0)));
        let mut kinds: BTreeMap<i128, Vec<&str>> = BTreeMap::new();
        for piece in puzzle.piece_ids() {
            let class = puzzle.class_of(piece);
            if encoding.unplaced(class).iter().any(|hand| *hand.end() > 0) {
                let names = kinds.entry(covers(Item::Class(class))).or_default();
                names.push(&puzzle.piece(piece).name);
            }
        }
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|(_, names)| names.len());
        let amount = |amount: i128| match modulus {
            Some(modulus) if amount == 0 => format!("a multiple of {modulus}"),
            Some(modulus) => format!("{amount} more than a multiple of {modulus}"),
            None => format!("at most {amount}"),
        };
        let claim = |(at, (sum, names)): (usize, &(i128, Vec<&str>))| {
            let who = match names[..] {
                _ if kinds.len() == 1 => "each piece".to_owned(),
                [name] => name.to_owned(),
                _ if at + 1 == kinds.len() => "each other piece".to_owned(),
                _ => format!("each of {}", names.join(" ")),
            };
            let what = if at == 0 { "numbers whose sum is " } else { "" };
            format!("{who} covers {what}{}", amount(*sum))
        };
        let mut claims = Vec::from_iter(kinds.iter().enumerate().map(claim));
        let has_gaps =
            problem.options().any(|option| matches!(encoding.choice(option), Choice::Gap(_)));
        if has_gaps {
            claims.push(format!("a cell that may stay empty has {}", amount(covers(Item::Gaps))));
        }
        let all = format!("{}{}", if sum < 0 { "-" } else { "" }, grouped(sum.abs()));
        let argument = format!(
            "wherever it lies, {}; so {} to {}, but the board's add up to {all}{}",
            claims.join(", and "),
            if has_gaps {
                "the pieces' numbers and the empty cells' add up"
            } else {
                "all the pieces' numbers add up"
            },
            amount(reduced(sum - proof.total(problem))),
            modulus.map_or(String::new(), |_| format!(", which is {}", amount(reduced(sum)))),
        );
        Numbering { board, argument }
    }
}
