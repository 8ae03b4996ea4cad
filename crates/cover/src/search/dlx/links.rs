//! The linked lists of dancing links, in flat arrays.
//!
//! Node `i` heads the list of item `i`, and the nodes after the heads are the entries of the
//! options. An option that is hidden through one of its entries is unlinked everywhere but there.
//! Each operation is undone by its opposite, provided that later ones have been undone first.

use crate::{Monitor, OptionId, Problem};

/// An entry or the head of a list. Only [`Links`] makes these, and has a link for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(u32);

/// An item or the root. Only [`Links`] makes these, and has a head and a link for each.
///
/// An item has a node, but nothing turns a node into an item, so no entry can index the heads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Item(u32);

impl Item {
    /// The head of its list.
    #[inline(always)]
    pub fn node(self) -> Node {
        Node(self.0)
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Link {
    up: Node,
    down: Node,
    /// For an entry, its item and the next entry of its option, in a circle.
    item: Item,
    next: Node,
}

#[derive(Clone, Copy)]
struct Head {
    /// Neighbours in the circle of primary items that are not covered.
    before: Item,
    after: Item,
    /// The options in the item's list.
    length: u32,
    /// How many more options may cover it.
    room: u32,
}

/// Whether to watch for lists that become short, because scanning all items at each step would cost
/// too much. With few options for each item, a step does little else than that scan.
pub(crate) fn is_watched(problem: &Problem) -> bool {
    let primary = problem.primary_items().count();
    problem.item_count() > 1024 || primary > 256 && problem.entry_count() < 8 * primary
}

/// Whether plain Algorithm X serves: no colours, no multiplicities, not many items.
pub(super) fn is_plain(problem: &Problem) -> bool {
    !is_watched(problem)
        && problem.items().iter().all(|item| item.is_once() || !item.primary)
        && !problem.has_colours()
}

/// The lists. `PLAIN` leaves out the code that a problem which [`is_plain`] does not need.
pub(super) struct Links<const PLAIN: bool> {
    links: Vec<Link>,
    heads: Vec<Head>,
    /// The head after the items', which anchors the circle of primary items.
    root: Item,
    /// By node.
    options: Vec<OptionId>,
    previous: Vec<Node>,
    colours: Vec<u32>,
    /// By item: its upper bound less its lower bound, and the number of chosen options that colour
    /// it.
    slack: Vec<u32>,
    coloured: Vec<u32>,
    /// With many items: those whose lists were lately seen to be nearly empty.
    watched: Option<Vec<Item>>,
    updates: u64,
    /// The number of items that [`choose`](Self::choose) has scanned in watching mode, for the
    /// count of work.
    pub looks: u64,
}

impl<const PLAIN: bool> Links<PLAIN> {
    /// # Safety
    ///
    /// Its methods may be given only the nodes and items that it has returned, for they index without checks.
    pub unsafe fn new(problem: &Problem, monitor: &Monitor) -> Self {
        let items = problem.items();
        let root = Item(items.len() as u32);
        let heads = (0..=root.0).map(Item);
        let empty_list =
            |item: Item| Link { up: item.node(), down: item.node(), item, next: item.node() };
        let mut this = Links {
            links: heads.clone().map(empty_list).collect(),
            heads: heads.map(|at| Head { before: at, after: at, length: 0, room: 1 }).collect(),
            root,
            options: vec![OptionId(0); items.len() + 1],
            previous: vec![root.node(); items.len() + 1],
            colours: vec![0; items.len() + 1],
            slack: items.iter().map(|item| item.most - item.least).collect(),
            coloured: vec![0; items.len()],
            watched: is_watched(problem).then(Vec::new),
            updates: 0,
            looks: 0,
        };
        for (at, item) in (0..).map(Item).zip(items).filter(|(_, item)| item.primary) {
            let before = this.head(root).before;
            *this.head(at) = Head { before, after: root, length: 0, room: item.most };
            this.head(before).after = at;
            this.head(root).before = at;
        }
        let entries = problem.entry_count();
        this.links.reserve_exact(entries);
        this.options.reserve_exact(entries);
        this.previous.reserve_exact(entries);
        this.colours.reserve_exact(entries);
        for (option, _) in problem.usable(monitor) {
            this.append(problem, option);
        }
        this
    }

    fn append(&mut self, problem: &Problem, option: OptionId) {
        let entries = problem.entries(option);
        let (first, size) = (self.links.len() as u32, entries.len() as u32);
        for (at, entry) in (0..).zip(entries) {
            assert!(entry.item.0 < self.root.0, "an option names only items of its problem");
            let (node, item) = (Node(first + at), Item(entry.item.0));
            let (up, down) = (self.link(item.node()).up, item.node());
            self.links.push(Link { up, down, item, next: Node(first + (at + 1) % size) });
            self.link(up).down = node;
            self.link(down).up = node;
            self.head(item).length += 1;
            self.options.push(option);
            self.previous.push(Node(first + (at + size - 1) % size));
            self.colours.push(entry.colour);
        }
    }

    #[inline(always)]
    fn link(&mut self, node: Node) -> &mut Link {
        debug_assert!((node.0 as usize) < self.links.len());
        // SAFETY: a `Node` comes only from an `Item` or from `append`, and each has a link.
        // This is the innermost loop, where checks would make it slower than Knuth's own program.
        unsafe { self.links.get_unchecked_mut(node.0 as usize) }
    }

    #[inline(always)]
    fn head(&mut self, item: Item) -> &mut Head {
        debug_assert!((item.0 as usize) < self.heads.len());
        // SAFETY: no `Item` is past the root, and `new` makes a head for each up to there.
        unsafe { self.heads.get_unchecked_mut(item.0 as usize) }
    }

    pub fn take_updates(&mut self) -> u64 {
        std::mem::take(&mut self.updates)
    }

    pub fn option_id(&self, entry: Node) -> OptionId {
        self.options[entry.0 as usize]
    }

    pub fn below(&mut self, node: Node) -> Node {
        self.link(node).down
    }

    /// Whether the item may do without further options.
    pub fn is_satisfied(&mut self, item: Item) -> bool {
        !PLAIN && self.head(item).room <= self.slack[item.0 as usize]
    }

    /// The item's first option, if it has one and room for more.
    pub fn option_to_split_on(&mut self, item: Item) -> Option<Node> {
        let Head { room, length, .. } = *self.head(item);
        (!PLAIN && room > 1 && length > 0).then(|| self.below(item.node()))
    }

    /// The choices for the item's next option, of which "no more" may be one.
    #[inline(always)]
    fn ways(&mut self, item: Item) -> u32 {
        let Head { room, length, .. } = *self.head(item);
        match PLAIN {
            true => length,
            false => (length + 1).saturating_sub(room.saturating_sub(self.slack[item.0 as usize])),
        }
    }

    /// The uncovered primary item with the fewest ways to go on, and their number.
    #[inline(always)]
    pub fn choose(&mut self) -> Option<(Item, u32)> {
        let mut few_enough = 0;
        if !PLAIN && self.watched.is_some() {
            if let Some(forced) = self.forced() {
                return Some(forced);
            }
            few_enough = 2;
        }
        let (mut best, mut fewest) = (self.root, u32::MAX);
        let mut item = self.head(self.root).after;
        while item != self.root && fewest > few_enough {
            let ways = self.ways(item);
            if ways < fewest {
                (best, fewest) = (item, ways);
            }
            item = self.head(item).after;
            self.looks += u64::from(!PLAIN && few_enough > 0);
        }
        (best != self.root).then_some((best, fewest))
    }

    /// A watched item that leaves no choice.
    fn forced(&mut self) -> Option<(Item, u32)> {
        while let Some(item) = self.watched.as_mut()?.pop() {
            let before = self.head(item).before;
            let is_uncovered = before != item && self.head(before).after == item;
            if is_uncovered && self.ways(item) <= 1 {
                return Some((item, self.ways(item)));
            }
        }
        None
    }

    /// Starts a search with every item watched.
    pub fn watch_all(&mut self) {
        if let Some(watched) = &mut self.watched {
            *watched = (0..self.root.0).rev().map(Item).collect();
        }
    }

    /// Call this before each of several branches, so that it starts alike however its siblings
    /// went: threads that skip different branches must see the same tree.
    #[inline(always)]
    pub fn forget_watched(&mut self) {
        if !PLAIN && let Some(watched) = &mut self.watched {
            watched.clear();
        }
    }

    /// Returns the next entry of the option.
    #[inline(always)]
    fn unlink(&mut self, entry: Node) -> Node {
        let Link { up, down, item, next } = *self.link(entry);
        self.link(up).down = down;
        self.link(down).up = up;
        self.head(item).length -= 1;
        if !PLAIN
            && self.head(item).length <= 1
            && let Some(watched) = &mut self.watched
        {
            watched.push(item);
        }
        next
    }

    #[inline(always)]
    fn relink(&mut self, entry: Node) -> Node {
        let Link { up, down, item, next } = *self.link(entry);
        self.link(up).down = entry;
        self.link(down).up = entry;
        self.head(item).length += 1;
        next
    }

    /// Returns the number of entries unlinked.
    #[inline(always)]
    fn hide(&mut self, entry: Node) -> u64 {
        let (mut other, mut updates) = (self.link(entry).next, 0);
        while other != entry {
            other = self.unlink(other);
            updates += 1;
        }
        updates
    }

    #[inline(always)]
    fn unhide(&mut self, entry: Node) {
        let mut other = self.link(entry).next;
        while other != entry {
            other = self.relink(other);
        }
    }

    /// Takes an option out of all its lists.
    pub fn withdraw(&mut self, entry: Node) {
        self.updates += self.hide(entry) + 1;
        self.unlink(entry);
    }

    pub fn reinstate(&mut self, entry: Node) {
        self.relink(entry);
        self.unhide(entry);
    }

    /// Hides those options of `item` for which `clashes` holds.
    #[inline(always)]
    fn hide_options(&mut self, item: Item, clashes: impl Fn(&Self, Node) -> bool) {
        let (mut entry, mut updates) = (self.link(item.node()).down, 1);
        while entry != item.node() {
            let below = self.link(entry).down;
            if clashes(self, entry) {
                updates += self.hide(entry);
            }
            entry = below;
        }
        self.updates += updates;
    }

    #[inline(always)]
    fn unhide_options(&mut self, item: Item, clashes: impl Fn(&Self, Node) -> bool) {
        let mut entry = self.link(item.node()).up;
        while entry != item.node() {
            let above = self.link(entry).up;
            if clashes(self, entry) {
                self.unhide(entry);
            }
            entry = above;
        }
    }

    #[inline(always)]
    pub fn cover(&mut self, item: Item) {
        let Head { before, after, .. } = *self.head(item);
        self.head(before).after = after;
        self.head(after).before = before;
        self.hide_options(item, |_, _| true);
    }

    #[inline(always)]
    pub fn uncover(&mut self, item: Item) {
        self.unhide_options(item, |_, _| true);
        let Head { before, after, .. } = *self.head(item);
        self.head(before).after = item;
        self.head(after).before = item;
    }

    /// Accounts for one entry of a chosen option, which is already out of the entry's list.
    #[inline(always)]
    pub fn commit(&mut self, entry: Node) {
        let item = self.link(entry).item;
        if PLAIN {
            return self.cover(item);
        }
        let colour = self.colours[entry.0 as usize];
        if colour == 0 {
            self.head(item).room -= 1;
            if self.head(item).room == 0 {
                self.cover(item);
            }
        } else {
            self.coloured[item.0 as usize] += 1;
            if self.coloured[item.0 as usize] == 1 {
                self.hide_options(item, |this, other| this.colours[other.0 as usize] != colour);
            }
        }
    }

    #[inline(always)]
    pub fn uncommit(&mut self, entry: Node) {
        let item = self.link(entry).item;
        if PLAIN {
            return self.uncover(item);
        }
        let colour = self.colours[entry.0 as usize];
        if colour == 0 {
            if self.head(item).room == 0 {
                self.uncover(item);
            }
            self.head(item).room += 1;
        } else {
            if self.coloured[item.0 as usize] == 1 {
                self.unhide_options(item, |this, other| this.colours[other.0 as usize] != colour);
            }
            self.coloured[item.0 as usize] -= 1;
        }
    }

    /// Commits the other entries of the option that `entry` is in.
    #[inline(always)]
    pub fn commit_others(&mut self, entry: Node) {
        let mut other = self.link(entry).next;
        while other != entry {
            self.commit(other);
            other = self.link(other).next;
        }
    }

    #[inline(always)]
    pub fn uncommit_others(&mut self, entry: Node) {
        let mut other = self.previous[entry.0 as usize];
        while other != entry {
            self.uncommit(other);
            other = self.previous[other.0 as usize];
        }
    }
}
