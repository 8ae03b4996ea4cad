//! The shortest linear recurrence of a sequence that is known to have one.
//!
//! The Berlekamp-Massey algorithm finds it modulo several primes, and the Chinese remainder theorem
//! combines the coefficients. That gives only a guess. But if the sequence satisfies some
//! recurrence of order `n`, so does the error of the guess, and `n` zeros in a row then prove that
//! the error is always zero. Those are checked in exact integers.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use crate::{Count, Error, Monitor};

/// A quotient of two polynomials with whole coefficients, in lowest terms. The denominator starts with 1.
///
/// It displays on one line that PARI and SymPy read, such as `(1 - x^2)/(1 - 4*x^2 + x^4)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratingFunction {
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
}

/// Finds the generating function of a sequence that satisfies a recurrence of at most this `order`,
/// from its first term on.
pub(super) fn find(
    mut sequence: impl Iterator<Item = Result<Count, Error>>,
    order: usize,
    monitor: &Monitor,
) -> Result<GeneratingFunction, Error> {
    let (mut terms, mut length) = (Vec::<BigInt>::new(), 0);
    let mut primes = (1 << 30..1u64 << 31)
        .rev()
        .filter(|&number| (2..1 << 16).all(|factor| number % factor != 0));
    // The coefficients so far, modulo the product of the primes that gave the greatest length.
    let (mut guess, mut product) = (Vec::<BigInt>::new(), BigInt::from(1));
    loop {
        let prime = primes.next().expect("the primes outlast any memory");
        while terms.len() < order + length + 1 {
            terms.push(sequence.next().expect("the sequence has no end")?.to_big().into());
        }
        let residues = monitor
            .paced_by(terms.iter(), |term| 1 + term.bits() as usize / 64)
            .map(|term| residue(term.magnitude(), prime));
        let found = monitor.catch(|| shortest(&Vec::from_iter(residues), prime, monitor))?;
        if found.len() > length + 1 {
            (length, guess, product) = (found.len() - 1, Vec::new(), 1.into());
            continue;
        } else if found.len() <= length {
            continue;
        }
        guess.resize(found.len(), BigInt::ZERO);
        let inverse = power(residue(product.magnitude(), prime), prime - 2, prime);
        let mut is_settled = true;
        for (sum, wanted) in guess.iter_mut().zip(found) {
            let own = residue(sum.magnitude(), prime);
            let missing = (wanted + if sum.sign() == Sign::Minus { own } else { prime - own })
                * inverse
                % prime;
            *sum +=
                &product * (missing as i64 - if 2 * missing > prime { prime as i64 } else { 0 });
            is_settled &= missing == 0;
        }
        product *= prime;
        let error = |at: usize| -> BigInt {
            monitor.spend(length * (1 + terms[at].bits() as usize / 64));
            guess.iter().zip(terms[..=at].iter().rev()).map(|(factor, term)| factor * term).sum()
        };
        let proved = || {
            (length..length + order)
                .all(|at| error(at) == BigInt::ZERO)
                .then(|| (0..length).map(error).collect())
        };
        if is_settled && let Some(numerator) = monitor.catch(proved)? {
            return Ok(GeneratingFunction { numerator, denominator: guess });
        }
    }
}

fn residue(number: &BigUint, prime: u64) -> u64 {
    number.iter_u32_digits().rev().fold(0, |rest, digit| (rest << 32 | u64::from(digit)) % prime)
}

fn power(base: u64, exponent: u64, prime: u64) -> u64 {
    (0..32).rev().fold(1, |power, bit| {
        power * power % prime * if exponent >> bit & 1 == 1 { base } else { 1 } % prime
    })
}

/// The coefficients of the shortest recurrence modulo a prime, from 1 on. There is one more than its length.
fn shortest(terms: &[u64], prime: u64, monitor: &Monitor) -> Vec<u64> {
    // The recurrence before the last change of length, the inverse of its error, and the terms since.
    let (mut current, mut earlier, mut inverse, mut gap) = (vec![1], vec![1], 1, 0);
    for at in monitor.paced_by(0..terms.len(), |&at| at) {
        gap += 1;
        let products = current
            .iter()
            .zip(terms[..=at].iter().rev())
            .map(|(factor, term)| u128::from(factor * term));
        let error = (products.sum::<u128>() % u128::from(prime)) as u64;
        if error == 0 {
            continue;
        }
        let (before, scale) = (current.clone(), (prime - error) * inverse % prime);
        current.resize(current.len().max(at + 3 - before.len()), 0);
        current[gap..]
            .iter_mut()
            .zip(&earlier)
            .for_each(|(own, other)| *own = (*own + scale * other) % prime);
        if current.len() > before.len() {
            (earlier, inverse, gap) = (before, power(error, prime - 2, prime), 0);
        }
    }
    current
}

impl fmt::Display for GeneratingFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [numerator, denominator] = [&self.numerator, &self.denominator].map(|all| spelled(all));
        match (numerator.contains(' '), denominator == "1") {
            (_, true) => f.write_str(&numerator),
            (true, _) => write!(f, "({numerator})/({denominator})"),
            (false, _) => write!(f, "{numerator}/({denominator})"),
        }
    }
}

fn spelled(coefficients: &[BigInt]) -> String {
    let mut text = String::new();
    for (degree, coefficient) in
        coefficients.iter().enumerate().filter(|(_, it)| it.sign() != Sign::NoSign)
    {
        text += match (text.is_empty(), coefficient.sign()) {
            (true, Sign::Minus) => "-",
            (true, _) => "",
            (false, Sign::Minus) => " - ",
            (false, _) => " + ",
        };
        let size = coefficient.magnitude().to_string();
        let factor = if size == "1" { String::new() } else { format!("{size}*") };
        text += &match degree {
            0 => size,
            1 => format!("{factor}x"),
            _ => format!("{factor}x^{degree}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
