//! For any N, every solution is in exactly one shard.

use std::ops::ControlFlow::Continue;

use dlx_cover::shard::Shard;
use dlx_cover::{Engine, Monitor, OptionId, Solver, Tally};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::known::{partitions, queens};
use crate::matrix::{Kind, Matrix, indices};
use crate::random::mixed_matrix;

fn shards(total: u32) -> impl Iterator<Item = Shard> {
    (1..=total).map(move |number| format!("{number}/{total}").parse().unwrap())
}

#[test]
fn shards_have_the_solutions_of_a_brute_force() {
    let (solver, mut divided) = (Solver::new().threads(1), 0);
    for seed in 0..1500 {
        let mut rng = Random::seed_from_u64(seed);
        let matrix = mixed_matrix(&mut rng);
        let (problem, total) = (matrix.problem(), [1, 2, 3, 5, 8, 41][seed as usize % 6]);
        let marked: Vec<_> = problem.options().filter(|_| rng.random_bool(0.4)).collect();
        let add = |found: &mut Vec<_>, solution: &[OptionId]| {
            found.push(indices(solution));
            Continue(())
        };
        let (mut found, mut tally, mut leaves) = (Vec::new(), Tally::new(), 0);
        for leaf in shards(total).flat_map(|shard| {
            shard.leaves(&problem, &Default::default()).unwrap().map(Result::unwrap)
        }) {
            leaves += 1;
            found.extend(leaf.fold(&solver, Vec::new, add).unwrap().concat());
            for (key, count) in leaf.tally(&solver, &marked).unwrap() {
                *tally.entry(key).or_default() += &count;
            }
        }
        found.sort();
        assert_eq!(found, matrix.solutions(), "{total} shards of {matrix:?}");
        assert_eq!(tally, solver.tally(&problem, &marked).unwrap(), "{total} shards of {matrix:?}");
        divided += u32::from(leaves > 2);
    }
    assert!(divided > 200, "only {divided} problems were divided");
}

/// The nodes of dancing links in each shard.
fn work(matrix: &Matrix, total: u32) -> Vec<u64> {
    let problem = matrix.problem();
    let nodes = |shard: Shard| {
        let monitor = Monitor::new();
        let solver = Solver::new().engine(Engine::Dlx).threads(1).monitor(&monitor);
        shard
            .leaves(&problem, &Default::default())
            .unwrap()
            .map(Result::unwrap)
            .for_each(|leaf| drop(solver.count(leaf.problem()).unwrap()));
        monitor.nodes()
    };
    shards(total).map(nodes).collect()
}

#[test]
fn shards_are_even_and_add_little_work() {
    let subsets =
        Matrix { items: vec![Kind::Primary(3, 3)], ..Matrix::plain(1, vec![vec![0]; 50]) };
    for matrix in [queens(10), partitions(9), subsets] {
        let whole = work(&matrix, 1)[0];
        for total in [4, 7, 16] {
            let nodes = work(&matrix, total);
            let (sum, most) = (nodes.iter().sum::<u64>(), nodes.iter().max().unwrap());
            assert!(sum < whole + whole / 5, "{nodes:?} for {whole}");
            assert!(most * u64::from(total) < 2 * sum, "{nodes:?}");
        }
    }
}

#[test]
fn a_long_chain_of_forced_options_is_followed() {
    let mut matrix = Matrix::plain(100_000, (0..100_000).map(|item| vec![item]));
    matrix.add([77]);
    let problem = matrix.problem();
    let leaves: Vec<_> = shards(3)
        .flat_map(|shard| shard.leaves(&problem, &Default::default()).unwrap().map(Result::unwrap))
        .collect();
    assert_eq!(leaves.iter().map(|leaf| leaf.problem().item_count()).collect::<Vec<_>>(), [0, 0]);
}
