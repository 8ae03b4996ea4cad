//! A type for each kind of index, so that one cannot stand in for another.

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident($integer:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($integer);

        impl $name {
            /// The id at this position. The limits on a puzzle keep every position in range.
            pub fn new(index: usize) -> Self {
                debug_assert!(<$integer>::try_from(index).is_ok());
                Self(index as $integer)
            }

            /// The position, from 0.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type! {
    /// A cell of the board, numbered in reading order.
    CellId(u16)
}
index_type! {
    /// A label, numbered in the reading order of its first cell.
    LabelId(u16)
}
index_type! {
    /// An entry of `[pieces]`, numbered in the file's order. Its copies share the id.
    PieceId(u16)
}
index_type! {
    /// A class of interchangeable pieces, numbered in the order of its first piece.
    ClassId(u16)
}
index_type! {
    /// A placement, numbered by class, then form, then first cell.
    PlacementId(u32)
}
