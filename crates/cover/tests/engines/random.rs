//! Seeded random problems.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom, index::sample};
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::matrix::{Kind, Matrix, ONCE};

/// The number of random problems for a test: `CASES` in the environment, or else the `usual`.
pub fn case_count(usual: u64) -> u64 {
    std::env::var("CASES").map_or(usual, |cases| cases.parse().unwrap())
}

pub fn any_matrix(rng: &mut Random, kinds: &[Kind], colours: u32) -> Matrix {
    let items: Vec<Kind> =
        (0..rng.random_range(0..8)).map(|_| *kinds.choose(rng).unwrap()).collect();
    let mut matrix = Matrix { items, ..Matrix::default() };
    for _ in 0..rng.random_range(0..14) {
        let size = rng.random_range(0..=matrix.items.len().min(3));
        let members = sample(rng, matrix.items.len(), size).into_iter().map(|item| {
            let colour = rng.random_range(0..=colours).checked_sub(1);
            (item, colour.filter(|_| matrix.items[item] == Kind::Secondary))
        });
        matrix.options.push(members.collect());
    }
    if rng.random_bool(0.2) {
        matrix.hint = Some((0..matrix.items.len()).filter(|_| rng.random_bool(0.3)).collect());
    }
    matrix
}

/// A small matrix with every feature, bounds that cannot be met among them.
pub fn mixed_matrix(rng: &mut Random) -> Matrix {
    let bounds = [(0, 1), (0, 2), (1, 3), (2, 2), (0, 0), (0, u32::MAX), (2, 1)];
    let mut kinds = vec![ONCE, ONCE, Kind::Secondary];
    let bounded = bounds.iter().take(rng.random_range(0..=bounds.len()));
    kinds.extend(bounded.map(|&(least, most)| Kind::Primary(least, most)));
    let colours = rng.random_range(0..3);
    any_matrix(rng, &kinds, colours)
}

/// Pieces with copies, optional pieces and fillers, around one planted solution.
pub fn tiling(rng: &mut Random, most_pieces: usize, extra_options: usize) -> Matrix {
    let mut matrix = Matrix::default();
    let mut areas = Vec::new();
    let pieces = rng.random_range(1..=most_pieces);
    for piece in 0..pieces {
        let (area, copies) = (rng.random_range(1..4), *[1, 1, 1, 1, 2, 3].choose(rng).unwrap());
        let copies = if areas.len() > 5 { 1 } else { copies };
        matrix.items.push(Kind::Primary(copies - u32::from(rng.random_bool(0.1)), copies));
        areas.extend(vec![(Some(piece), area); copies as usize]);
    }
    let fillers = rng.random_range(0..4);
    let limiter = rng.random_bool(0.7).then(|| {
        matrix.items.push(Kind::Primary(fillers, fillers + rng.random_range(0..2)));
        pieces
    });
    areas.extend((0..fillers).map(|_| (None, *[1, 1, 1, 2].choose(rng).unwrap())));
    areas.shuffle(rng);
    let first_cell = matrix.items.len();
    for &(piece, area) in &areas {
        let start = matrix.items.len();
        matrix.items.extend(vec![ONCE; area]);
        matrix.add(piece.or(limiter).into_iter().chain(start..start + area));
    }
    // Other places that cover what a planted option of the same area does, or cells nearby.
    for _ in 0..extra_options {
        let &(piece, area) = areas.choose(rng).unwrap();
        let start = rng.random_range(first_cell..=matrix.items.len() - area);
        let window = (area + rng.random_range(0..2)).min(matrix.items.len() - start);
        let cells = sample(rng, window, area).into_iter().map(|cell| start + cell);
        matrix.add(piece.or(limiter).into_iter().chain(cells));
    }
    matrix.hint = rng.random_bool(0.8).then(|| (0..pieces).collect());
    matrix
}

/// A long, narrow problem with every feature and a few solutions: more items than fit in a word.
pub fn band(rng: &mut Random) -> Matrix {
    std::iter::repeat_with(|| any_band(rng)).find(|band| band.is_easy(3000)).unwrap()
}

fn any_band(rng: &mut Random) -> Matrix {
    let (length, width) = (rng.random_range(70..200), rng.random_range(2..9));
    let mut matrix = Matrix::plain(length, []);
    let mut start = 0;
    while start < length {
        let end = length.min(start + rng.random_range(1..=width));
        matrix.add(start..end);
        // Now and then the same in two steps, or a rival that seldom leads anywhere.
        if end - start > 1 && rng.random_range(0..length) < 12 {
            matrix.add(start..start + 1);
            matrix.add(start + 1..end);
        }
        let near = start.saturating_sub(1)..length.min(end + width);
        let size = rng.random_range(1..=near.len().min(4));
        matrix.add(sample(rng, near.len(), size).into_iter().map(|at| near.start + at));
        start = end;
    }
    // Other items, each on a few neighbouring options, or on options anywhere.
    for _ in 0..rng.random_range(0..30) {
        let kinds = [
            Kind::Secondary,
            Kind::Secondary,
            Kind::Primary(0, 2),
            Kind::Primary(1, 4),
            Kind::Primary(1, 99),
            Kind::Primary(2, 5),
        ];
        let (kind, item) = (*kinds.choose(rng).unwrap(), matrix.items.len());
        let span = if rng.random_bool(0.9) { 8 } else { matrix.options.len() };
        let first = rng.random_range(0..=matrix.options.len() - span);
        let (colours, uses) = (rng.random_range(1..8), if kind == Kind::Secondary { 3 } else { 6 });
        matrix.items.push(kind);
        for at in sample(rng, span, uses) {
            let colour = (kind == Kind::Secondary && rng.random_bool(0.95))
                .then(|| if rng.random_bool(0.85) { 0 } else { rng.random_range(0..colours) });
            matrix.options[first + at].push((item, colour));
        }
        if kind != Kind::Secondary && rng.random_bool(0.15) {
            matrix.add([item]);
        }
    }
    matrix
}

/// Polyominoes on a board of about `cells` cells, some of which stay open as on a calendar. The
/// pieces are cut from the board, so there is a solution.
pub fn board(rng: &mut Random, cells: usize) -> Matrix {
    let (width, open) = (rng.random_range(3..7), rng.random_range(0..4));
    let height = cells as i32 / width;
    let mut left: Vec<(i32, i32)> =
        (0..height * width).map(|at| (at / width, at % width)).collect();
    let holes: Vec<_> = (0..open).map(|_| left.remove(rng.random_range(0..left.len()))).collect();
    let mut planted = Vec::new();
    let mut shapes: BTreeMap<Vec<(i32, i32)>, u32> = BTreeMap::new();
    while !left.is_empty() {
        let mut piece = vec![left.remove(0)];
        for _ in 1..rng.random_range(2 + cells / 16..5 + cells / 12) {
            let touches = |at: &usize| {
                piece.iter().any(|p| (p.0 - left[*at].0).abs() + (p.1 - left[*at].1).abs() == 1)
            };
            let near: Vec<usize> = (0..left.len()).filter(touches).collect();
            piece.extend(near.choose(rng).map(|&at| left.remove(at)));
        }
        piece.sort_unstable();
        planted.push(piece.clone());
        *shapes
            .entry(piece.iter().map(|p| (p.0 - piece[0].0, p.1 - piece[0].1)).collect())
            .or_default() += 1;
    }
    let mut matrix = Matrix {
        items: shapes.values().map(|&n| Kind::Primary(n, n)).collect(),
        ..Matrix::default()
    };
    matrix.hint = Some((0..shapes.len()).collect());
    matrix.items.extend(vec![ONCE; (height * width) as usize]);
    let item = |(y, x): (i32, i32)| {
        ((0..height).contains(&y) && (0..width).contains(&x))
            .then(|| shapes.len() + (y * width + x) as usize)
    };
    for (piece, shape) in shapes.keys().enumerate() {
        for (at, sign) in (0..height * width).flat_map(|at| [(at, 1), (at, -1)]) {
            let cells =
                shape.iter().map(|p| item((at / width + sign * p.0, at % width + sign * p.1)));
            cells
                .collect::<Option<Vec<_>>>()
                .into_iter()
                .for_each(|cells| matrix.add([piece].into_iter().chain(cells)));
        }
    }
    // Either one open cell of each group, or any cells; and some may not stay open at all.
    let (first_group, groups) =
        (matrix.items.len(), if rng.random_bool(0.7) { open } else { open.min(1) });
    let times = (open / groups.max(1)) as u32;
    matrix.items.extend(vec![Kind::Primary(times, times); groups]);
    for cell in (0..height * width).map(|at| (at / width, at % width)).filter(|_| groups > 0) {
        let group = holes
            .iter()
            .position(|&hole| hole == cell)
            .or_else(|| rng.random_bool(0.7).then(|| rng.random_range(0..groups)));
        group
            .into_iter()
            .for_each(|group| matrix.add([first_group + group % groups, item(cell).unwrap()]));
    }
    // Other placements are dropped at random, until the brute force can cope.
    let cells_of = |piece: &[(i32, i32)]| {
        Vec::from_iter(piece.iter().map(|&cell| (item(cell).unwrap(), None)))
    };
    let planted: Vec<_> =
        planted.iter().map(|piece| cells_of(piece)).chain(holes.chunks(1).map(cells_of)).collect();
    while !matrix.is_easy(1500) {
        matrix.options.retain(|option| {
            rng.random_bool(0.7) || planted.iter().any(|cells| option[1..] == *cells)
        });
    }
    matrix
}

/// A tiling in which some items may stay uncovered, and perhaps a counter that only just binds.
pub fn packing(rng: &mut Random) -> Matrix {
    std::iter::repeat_with(|| any_packing(rng)).find(|packing| packing.is_easy(1500)).unwrap()
}

fn any_packing(rng: &mut Random) -> Matrix {
    let mut matrix = if rng.random_bool(0.5) { board(rng, 14) } else { tiling(rng, 5, 12) };
    matrix.hint = matrix.hint.filter(|_| rng.random_bool(0.4));
    let pieces: Vec<usize> = matrix.options.iter().map(|option| option[0].0).collect();
    let share = *[0.2, 0.7, 1.0].choose(rng).unwrap();
    for item in 0..matrix.items.len() {
        let chance = if pieces.contains(&item) { 0.1 } else { share };
        if matrix.items[item] == ONCE && rng.random_bool(chance) {
            match rng.random_range(0..8) {
                0 => matrix.add([item]),
                1 => matrix.items[item] = Kind::Primary(0, 1),
                _ => matrix.items[item] = Kind::Secondary,
            }
        }
    }
    pieces.choose(rng).filter(|_| rng.random_bool(0.3)).into_iter().for_each(|&p| matrix.add([p]));
    let coloured = rng.random_range(0..3 * matrix.items.len());
    if matrix.items.get(coloured) == Some(&Kind::Secondary) {
        let entries = matrix.options.iter_mut().flatten().filter(|entry| entry.0 == coloured);
        entries.for_each(|entry| entry.1 = rng.random_range(0..3u32).checked_sub(1));
    }
    if rng.random_bool(0.5) {
        let (counter, share) = (matrix.items.len(), *[0.5, 1.0].choose(rng).unwrap());
        matrix.items.push(Kind::Primary(rng.random_range(0..3), rng.random_range(2..10)));
        let counted = matrix.options.iter_mut().filter(|_| rng.random_bool(share));
        counted.for_each(|option| option.insert(0, (counter, None)));
    }
    matrix
}

/// Two matrices side by side.
pub fn beside(mut whole: Matrix, part: Matrix) -> Matrix {
    let first = whole.items.len();
    whole.items.extend(part.items);
    whole.options.extend(
        part.options.iter().map(|option| option.iter().map(|e| (first + e.0, e.1)).collect()),
    );
    Matrix { hint: None, ..whole }
}

/// The symmetries of a polygon, on rings of items round it, pairs that reflections swap, and centres.
pub fn symmetric(rng: &mut Random) -> (Matrix, Vec<Vec<usize>>) {
    let (sides, mirrors) = (rng.random_range(2..5), rng.random_range(1..3));
    let (mut matrix, mut group) = (Matrix::default(), vec![Vec::new(); sides * mirrors]);
    for ring in 0..rng.random_range(1..5) {
        let kinds = [
            ONCE,
            ONCE,
            ONCE,
            Kind::Secondary,
            Kind::Primary(0, 9),
            Kind::Primary(2, 2),
            Kind::Primary(1, 3),
        ];
        let (first, shape) =
            (matrix.items.len(), if ring < 2 { 0 } else { rng.random_range(0..3) });
        let size = [sides, 2, 1][shape];
        matrix.items.extend(vec![*kinds.choose(rng).unwrap(); size]);
        for (number, images) in group.iter_mut().enumerate() {
            let (turn, mirror) = (number % sides, number / sides);
            let image = |at| {
                [(turn + if mirror == 1 { sides - at % sides } else { at }) % sides, at ^ mirror, 0]
                    [shape]
            };
            images.extend((0..size).map(|at| first + image(at)));
        }
    }
    let mut options = BTreeSet::new();
    while options.len() < 10.min(matrix.items.len() + 2) {
        let size = rng.random_range(1..=matrix.items.len().min(3));
        let items = rand::seq::index::sample(rng, matrix.items.len(), size).into_vec();
        let entries = Vec::from_iter(items.into_iter().map(|item| {
            (
                item,
                (matrix.items[item] == Kind::Secondary && rng.random())
                    .then(|| rng.random_range(0..2)),
            )
        }));
        options.extend(group.iter().map(|images| {
            BTreeSet::from_iter(entries.iter().map(|&(item, colour)| (images[item], colour)))
        }));
        if rng.random_bool(0.1) {
            break;
        }
    }
    matrix.options = options.into_iter().map(Vec::from_iter).collect();
    matrix.hint = rng.random_bool(0.3).then(|| (0..matrix.items.len().min(3)).collect());
    (matrix, group)
}
