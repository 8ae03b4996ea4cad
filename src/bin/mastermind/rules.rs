//! The game's vocabulary: sizes, codes and answers, and how they are written.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// The most slots; the grader looks the number of hits up in a 16-byte table.
pub const MAX_SLOTS: usize = 15;
/// The most colours: 1 to 9, then A to Z.
pub const MAX_COLOURS: usize = 35;
/// The most codes, all of which are held in memory.
const MAX_CODES: usize = 10_000_000;

/// The limits, in words.
pub fn limits() -> String {
    format!(
        "The limits are 1 to {MAX_SLOTS} slots, 1 to {MAX_COLOURS} colours and {} million codes \
         (colours^slots).",
        MAX_CODES / 1_000_000
    )
}

/// A code, as the number that its pegs spell in base `colours`.
pub type Code = u32;

/// The colour in each slot, from 0; unused slots hold 0.
pub type Pegs = [u8; MAX_SLOTS];

/// A size, code or answer that the game does not have.
#[derive(Debug, Error)]
#[error("{0}")]
pub struct Illegal(String);

/// A number of slots and of colours, within the limits.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub slots: usize,
    pub colours: usize,
}

impl Size {
    pub fn new(slots: usize, colours: usize) -> Result<Self, Illegal> {
        let size = Self { slots, colours };
        let fits = (1..=MAX_SLOTS).contains(&slots)
            && (1..=MAX_COLOURS).contains(&colours)
            && colours.checked_pow(slots as u32).is_some_and(|codes| codes <= MAX_CODES);
        fits.then_some(size)
            .ok_or_else(|| Illegal(format!("cannot play with {size}. {}", limits())))
    }

    /// How many codes there are.
    pub fn codes(self) -> Code {
        (self.colours as Code).pow(self.slots as u32)
    }

    /// The answer that ends the game.
    pub fn win(self) -> Answer {
        Answer { black: self.slots, white: 0 }
    }

    /// Every answer in the order of [`Answer::index`], the win last. The one before
    /// it, a single white among blacks, never occurs.
    pub fn answers(self) -> impl Iterator<Item = Answer> {
        (0..=self.slots)
            .flat_map(|hits| (0..=hits).map(move |black| Answer { black, white: hits - black }))
    }

    pub fn pegs(self, mut code: Code) -> Pegs {
        let mut pegs = Pegs::default();
        for peg in pegs[..self.slots].iter_mut().rev() {
            *peg = (code % self.colours as Code) as u8;
            code /= self.colours as Code;
        }
        pegs
    }

    pub fn code(self, pegs: impl IntoIterator<Item = u8>) -> Code {
        pegs.into_iter().fold(0, |code, peg| code * self.colours as Code + Code::from(peg))
    }

    /// The first guesses that differ by more than the naming of slots and colours: one
    /// for each partition of the slots, in ascending order.
    pub fn openers(self) -> Vec<Code> {
        fn extend(size: Size, pegs: &[u8], longest_run: usize, found: &mut Vec<Code>) {
            let colour = pegs.last().map_or(0, |last| last + 1);
            if pegs.len() == size.slots {
                found.push(size.code(pegs.iter().copied()));
            } else if usize::from(colour) < size.colours {
                for run in (1..=longest_run.min(size.slots - pegs.len())).rev() {
                    extend(size, &[pegs, &vec![colour; run]].concat(), run, found);
                }
            }
        }
        let mut found = Vec::new();
        extend(self, &[], self.slots, &mut found);
        found
    }

    /// Writes a code as Knuth does.
    pub fn write(self, code: Code) -> String {
        self.pegs(code)[..self.slots].iter().map(|&peg| symbol(peg.into())).collect()
    }

    /// Reads a code in either letter case; spaces and commas may separate its pegs.
    pub fn read(self, text: &str) -> Result<Code, Illegal> {
        let refuse = |fault: String| {
            Illegal(format!(
                "{text:?} is not a code of {self}: {fault}; codes run from {} to {}",
                self.write(0),
                self.write(self.codes() - 1)
            ))
        };
        let mut pegs = Vec::new();
        for letter in text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',') {
            match letter.to_digit(36).filter(|&colour| colour as usize <= self.colours) {
                Some(0) => return Err(refuse("colours count from 1".into())),
                Some(colour) => pegs.push(colour as u8 - 1),
                None => return Err(refuse(format!("there is no colour {letter:?}"))),
            }
        }
        if pegs.len() != self.slots {
            return Err(refuse(format!("it has {}", counted(pegs.len(), "peg", "pegs"))));
        }
        Ok(self.code(pegs))
    }

    /// Reads an answer, and refuses one that no guess of this many slots can get.
    pub fn read_answer(self, text: &str) -> Result<Answer, Illegal> {
        let Answer { black, white } = text.parse()?;
        let fault = if black.saturating_add(white) > self.slots {
            format!("a code has only {}", counted(self.slots, "peg", "pegs"))
        } else if (black, white) == (self.slots - 1, 1) {
            "when all other pegs are in place, the last has nowhere else to go".into()
        } else {
            return Ok(Answer { black, white });
        };
        Err(Illegal(format!("no guess gets the answer {black},{white}: {fault}")))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slots = counted(self.slots, "slot", "slots");
        write!(f, "{slots} and {}", counted(self.colours, "colour", "colours"))
    }
}

fn symbol(colour: usize) -> char {
    b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[colour].into()
}

/// A number with its noun.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// How many pegs of a guess are in place (black), and how many belong elsewhere (white).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub black: usize,
    pub white: usize,
}

impl Answer {
    /// The answer to `guess` by the definition. It shares nothing with the vectorised
    /// grader, which it serves to check.
    pub fn of(guess: &[u8], secret: &[u8]) -> Self {
        let black = guess.iter().zip(secret).filter(|(ours, theirs)| ours == theirs).count();
        let mut unmatched = [0_u8; MAX_COLOURS];
        for &colour in secret {
            unmatched[usize::from(colour)] += 1;
        }
        let mut hits = 0;
        for &colour in guess {
            if unmatched[usize::from(colour)] > 0 {
                unmatched[usize::from(colour)] -= 1;
                hits += 1;
            }
        }
        Self { black, white: hits - black }
    }

    /// Numbers the answers by their hits (black and white together), then by blacks.
    pub const fn index(self) -> usize {
        let hits = self.black + self.white;
        hits * (hits + 1) / 2 + self.black
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.black, self.white)
    }
}

impl FromStr for Answer {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let number = |digits: &str| digits.trim().parse().ok();
        text.split_once(',')
            .and_then(|(black, white)| Some(Self { black: number(black)?, white: number(white)? }))
            .ok_or_else(|| Illegal(format!("{text:?} is not an answer: write BLACK,WHITE, as 1,0")))
    }
}
