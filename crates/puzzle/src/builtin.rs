//! The puzzles that are compiled in.

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../built-in/", $name, ".toml")))),*]
    };
}

/// The name and the file of each built-in puzzle.
pub const BUILT_IN: [(&str, &str); 10] = built_in![
    "dragonfjord",
    "jarringwords",
    "therammer",
    "creamakerspace",
    "weekday",
    "calendarium",
    "pentomino-6x10",
    "soma",
    "solid-pentominoes",
    "hexiamonds"
];

/// The puzzle that is used when none is named.
pub const DEFAULT_PUZZLE: &str = BUILT_IN[0].0;
