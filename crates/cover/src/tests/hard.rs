//! The searches for hard problems, each alone, so that the answer is surely its own.

use rand::seq::index::sample;
use rand::{Rng, SeedableRng};

use super::matrix::{Kind, Matrix, ONCE};
use super::random::{self, Random};
use super::{cases, finish, given, listed};
use crate::search::beam::Beam;
use crate::search::bounded::linear::Linear;
use crate::search::congruence::Congruences;
use crate::search::learning::Learning;
use crate::search::local::Local;
use crate::search::{Job, Search, Sink, Status};
use crate::{Monitor, Proof};

/// Problems with many dead ends, about half of which have no solution.
fn tight(seeds: u64) -> impl Iterator<Item = (Matrix, Vec<Vec<usize>>)> {
    (0..seeds).map(|seed| {
        let rng = &mut Random::seed_from_u64(seed);
        let mut matrix = Matrix::plain(rng.random_range(9..17), []);
        let primary = matrix.items.len();
        let bounds =
            [Kind::Primary(2, 2), Kind::Primary(1, 3), Kind::Primary(0, 2), Kind::Primary(3, 3)];
        matrix
            .items
            .iter_mut()
            .take(seed as usize % 5)
            .zip(bounds)
            .for_each(|(item, kind)| *item = kind);
        matrix.items.extend([Kind::Secondary; 3]);
        let colours = rng.random_range(2..4);
        for _ in 0..rng.random_range(2 * primary..5 * primary) {
            let size = rng.random_range(3..=3 + seed as usize % 2);
            let mut option =
                Vec::from_iter(sample(rng, primary, size).into_iter().map(|item| (item, None)));
            // The last primary items own the secondary ones.
            for at in (0..3).filter(|_| seed % 3 > 0) {
                if option.contains(&(primary - 1 - at, None)) || rng.random_bool(0.15) {
                    option.push((
                        primary + at,
                        (seed % 3 == 1 || rng.random_bool(0.9))
                            .then(|| rng.random_range(0..colours)),
                    ));
                }
            }
            matrix.options.push(option);
        }
        let solutions = matrix.solutions();
        (matrix, solutions)
    })
}

fn all(seeds: u64) -> impl Iterator<Item = (Matrix, Vec<Vec<usize>>)> {
    cases(seeds).map(|(matrix, solutions, _)| (matrix, solutions)).chain(tight(seeds))
}

#[test]
fn learning_lists_every_solution_once_however_much_it_forgets() {
    let (mut refuted, mut listings) = (0, 0);
    for (matrix, solutions) in all(400) {
        for (intervals, memory) in [([512, 1000, 600], 1 << 30), ([1, 2, 1], 0)] {
            let (problem, monitor) = (matrix.problem(), Monitor::new());
            let list = |sink: Sink| {
                let search = Learning::new(
                    given(&problem, &monitor),
                    Job::new(sink, memory, 1, &monitor),
                    intervals,
                );
                search.into_iter().for_each(|mut search| finish(&mut search));
            };
            assert_eq!(listed(list), solutions, "{matrix:?}");
            // Its nodes are its conflicts.
            refuted += usize::from(monitor.nodes() > 5 && solutions.is_empty());
            listings += usize::from(monitor.nodes() > 5 && solutions.len() > 1);
        }
    }
    assert!(refuted > 50 && listings > 50, "{refuted} and {listings}");
}

#[test]
fn guesses_are_solutions_and_never_come_twice() {
    let mut tries = [(0, 0); 2];
    for (matrix, solutions) in all(200) {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        for (is_beam, (solvable, solved)) in [false, true].into_iter().zip(&mut tries) {
            let mut has_run = false;
            let guesses = listed(|sink| {
                let (given, job) =
                    (given(&problem, &monitor), Job::new(sink, 1 << 20, 1, &monitor));
                let status = match is_beam {
                    true => Beam::new(given, job).map(|mut search| search.resume(400_000)),
                    false => Local::new(given, job).map(|mut search| search.resume(400_000)),
                };
                assert_ne!(status, Some(Status::Done));
                has_run = status.is_some();
            });
            assert!(
                guesses.is_sorted_by(|a, b| a < b)
                    && guesses.iter().all(|it| solutions.contains(it)),
                "{matrix:?}"
            );
            *solvable += usize::from(has_run && !solutions.is_empty());
            *solved += usize::from(!guesses.is_empty());
        }
    }
    assert!(
        tries.iter().all(|&(solvable, solved)| solvable > 40 && 10 * solved > 8 * solvable),
        "{tries:?}"
    );
}

#[test]
fn a_beam_fills_random_boards() {
    // Most placements of these boards are missing, so it cannot always tell which cells are neighbours.
    let is_filled = |&seed: &u64| {
        let (matrix, monitor) =
            (random::board(&mut Random::seed_from_u64(seed), 72), Monitor::new());
        let problem = matrix.problem();
        let found = listed(|sink| {
            Beam::new(given(&problem, &monitor), Job::new(sink, 1 << 20, 1, &monitor))
                .unwrap()
                .resume(5_000_000);
        });
        assert!(found.iter().all(|solution| matrix.allows(solution, true)), "{seed}");
        !found.is_empty()
    };
    assert!((0..20).filter(is_filled).count() > 12);
}

/// The argument of a proof, with none of its code.
fn holds(proof: &Proof, matrix: &Matrix) -> bool {
    let bounds = |item: usize| match matrix.items[item] {
        Kind::Primary(least, most) => [least, most].map(i128::from),
        Kind::Secondary => [0, 1],
    };
    let weight = |item: usize| i128::from(proof.weights()[item]);
    let is_usable = |option: &&Vec<(usize, _)>| {
        option.iter().any(|it| matrix.items[it.0] != Kind::Secondary)
            && option.iter().all(|it| bounds(it.0)[1] > 0)
    };
    let options = matrix.options.iter().filter(is_usable);
    let mut sums = options.map(|option| {
        option.iter().filter(|it| it.1.is_none()).map(|it| weight(it.0)).sum::<i128>()
    });
    let ends = (0..matrix.items.len()).map(|item| bounds(item).map(|times| times * weight(item)));
    let least: i128 = ends.clone().map(|[a, b]| a.min(b)).sum();
    match proof.modulus().map(i128::from) {
        Some(modulus) => {
            least % modulus != 0
                && { ends }.all(|[a, b]| a == b)
                && sums.all(|sum| sum % modulus == 0)
        }
        None => least > sums.map(|sum| sum.max(0)).sum(),
    }
}

#[test]
fn arithmetic_refutes_only_what_has_no_solution() {
    let mut moduli = std::collections::BTreeMap::new();
    for (matrix, solutions) in all(600) {
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let (given, job) = (given(&problem, &monitor), Job::new(Sink::Count, 1 << 30, 1, &monitor));
        let searches: [Option<Box<dyn Search>>; 2] = [
            Congruences::new(given, job).map(|it| Box::new(it) as _),
            Linear::new(given, job).map(|it| Box::new(it) as _),
        ];
        for mut search in searches.into_iter().flatten() {
            finish(&mut *search);
            if let Some(proof) = search.proof() {
                assert!(solutions.is_empty() && holds(proof, &matrix), "{proof:?} {matrix:?}");
                *moduli.entry(proof.modulus()).or_insert(0) += 1;
            }
        }
    }
    assert!(
        [None, Some(2), Some(3)].iter().all(|modulus| moduli.contains_key(modulus)),
        "{moduli:?}"
    );
}

#[test]
fn congruences_find_the_least_modulus() {
    // Each option is an arc of a circle, and the circle is `common` cells too long.
    for (arc, common, modulus) in [(2, 1, 2), (16, 8, 2), (9, 3, 3), (25, 5, 5), (7, 1, 7)] {
        let cells = 3 * arc + common;
        let mut matrix = Matrix { items: vec![ONCE; cells], ..Matrix::default() };
        (0..cells).for_each(|start| matrix.add((start..start + arc).map(|cell| cell % cells)));
        let (problem, monitor) = (matrix.problem(), Monitor::new());
        let mut search = Congruences::new(
            given(&problem, &monitor),
            Job::new(Sink::Count, 1 << 30, 1, &monitor),
        )
        .unwrap();
        finish(&mut search);
        assert!(
            search
                .proof()
                .is_some_and(|proof| proof.modulus() == Some(modulus) && holds(proof, &matrix)),
            "{arc}"
        );
    }
}

#[test]
fn wrong_weights_make_no_proof() {
    let (problem, monitor) = (Matrix::plain(2, [vec![0, 1]]).problem(), Monitor::new());
    for (weights, modulus) in
        [([1, 1], Some(2)), ([1, 0], Some(2)), ([1, -1], None), ([1, 1], None)]
    {
        assert_eq!(Proof::checked(&problem, weights.into(), modulus, &monitor), None);
    }
}
