//! The options that are left of each item, as sparse sets.
//!
//! The entries of an item are contiguous, with the live ones first. An entry is removed by swapping
//! it with the last live one and lowering the count. So undoing the latest removals only has to
//! raise the counts again.

use crate::lists::Lists;
use crate::{Monitor, OptionId, Problem};

#[derive(Clone, Copy)]
struct Item {
    /// Its row of `members` starts here, and the first `left` are left.
    start: u32,
    left: u32,
    /// How many more options it needs, which is negative once it has more than enough, and how many
    /// more it can take.
    need: i32,
    room: i32,
}

#[derive(Clone, Copy)]
struct Entry {
    item: u32,
    /// Its place in `members`.
    place: u32,
}

/// An entry, and its option.
#[derive(Clone, Copy, Default)]
struct Member {
    entry: u32,
    option: u32,
}

/// How many options had been removed and taken at some point, and how many items were open.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    removed: usize,
    taken: usize,
    open: usize,
}

/// Options have the problem's numbers.
pub(super) struct Sets {
    items: Vec<Item>,
    /// Option `o` has the entries from `starts[o]` to the next.
    entries: Vec<Entry>,
    starts: Vec<u32>,
    /// By entry.
    colours: Vec<u32>,
    members: Vec<Member>,
    /// The primary items, first the `open` ones, which have room; and by item its place here.
    primary: Vec<u32>,
    primary_places: Vec<u32>,
    open: usize,
    removed: Vec<u32>,
    taken: Vec<u32>,
    /// Items that were seen to have no option to spare, and one that has too few.
    tight: Vec<u32>,
    starved: Option<u32>,
    pub updates: u64,
}

impl Sets {
    pub fn new(problem: &Problem, monitor: &Monitor) -> Self {
        let (mut entries, mut starts) = (Vec::with_capacity(problem.entry_count()), vec![0]);
        let mut colours = Vec::with_capacity(problem.entry_count());
        let mut usable = problem.usable_options().peekable();
        for (option, _) in problem.pass(problem.options(), monitor) {
            for entry in
                usable.next_if_eq(&option).map_or(&[][..], |option| problem.entries(option))
            {
                entries.push(Entry { item: entry.item.0, place: 0 });
                colours.push(entry.colour);
            }
            starts.push(entries.len() as u32);
        }
        let members_of = |(option, ends): (u32, &[u32])| {
            (ends[0]..ends[1]).map(move |entry| Member { entry, option })
        };
        let members = (0..).zip(starts.windows(2)).flat_map(members_of);
        let rows = Lists::grouped(
            problem.item_count(),
            monitor.paced(members).map(|m| (entries[m.entry as usize].item, m)),
        );
        (0..)
            .zip(monitor.paced(rows.values().iter()))
            .for_each(|(place, member)| entries[member.entry as usize].place = place);
        let (mut items, mut start) = (Vec::new(), 0);
        for (item, row) in problem.items().iter().zip(rows.iter()) {
            let [need, room] =
                [item.least, item.most].map(|bound| bound.min(row.len() as u32 + 1) as i32);
            items.push(Item { start, left: row.len() as u32, need, room });
            start += row.len() as u32;
        }
        let primary = Vec::from_iter(problem.primary_items().map(|item| item as u32));
        let mut primary_places = vec![u32::MAX; items.len()];
        (0..).zip(&primary).for_each(|(place, &item)| primary_places[item as usize] = place);
        Sets {
            starved: problem.items().iter().position(|it| it.least > it.most).map(|at| at as u32),
            members: rows.into_parts().0,
            open: primary.len(),
            tight: primary.clone(),
            removed: Vec::new(),
            taken: Vec::new(),
            updates: 0,
            items,
            entries,
            starts,
            colours,
            primary,
            primary_places,
        }
    }

    fn entries_of(&self, option: u32) -> std::ops::Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    pub fn open_count(&self) -> usize {
        self.open
    }

    /// The primary items that can take an option, each with its number of branches. That number is
    /// huge for an item that needs no option, so that it is chosen last.
    #[inline(always)]
    pub fn open_items(&self) -> impl Iterator<Item = (u32, f32)> {
        let items = self.primary[..self.open].iter().map(|&item| (item, self.items[item as usize]));
        let ways = |item: Item| {
            if item.need > 0 { (item.left as i32 - item.need + 1) as f32 } else { 1e15 }
        };
        items.filter(|(_, item)| item.left > 0).map(move |(at, item)| (at, ways(item)))
    }

    pub fn options_of(&self, item: u32) -> impl Iterator<Item = u32> {
        let Item { start, left, .. } = self.items[item as usize];
        self.members[start as usize..][..left as usize].iter().map(|member| member.option)
    }

    /// Whether a usable option is left.
    pub fn has(&self, option: u32) -> bool {
        let Entry { item, place } = self.entries[self.starts[option as usize] as usize];
        place < self.items[item as usize].start + self.items[item as usize].left
    }

    /// How many more options an item needs, and can take.
    pub fn bounds(&self, item: u32) -> (i32, i32) {
        let Item { need, room, .. } = self.items[item as usize];
        (need.max(0), room.max(0))
    }

    /// The items that an option would fill, and the options that each has.
    pub fn rivals(&self, option: u32) -> impl Iterator<Item = (u32, u32)> {
        let items = self.entries[self.entries_of(option)]
            .iter()
            .map(|e| (e.item, self.items[e.item as usize]));
        items.filter(|(_, item)| item.room == 1).map(|(at, item)| (at, item.left))
    }

    pub fn taken(&self) -> Vec<OptionId> {
        self.taken.iter().map(|&option| OptionId(option)).collect()
    }

    pub fn mark(&self) -> Mark {
        Mark { removed: self.removed.len(), taken: self.taken.len(), open: self.open }
    }

    pub fn has_taken_since(&self, mark: Mark) -> bool {
        self.taken.len() > mark.taken
    }

    /// Takes every option that is forced, or names an item that has too few.
    pub fn settle(&mut self) -> Result<(), u32> {
        while self.starved.is_none()
            && let Some(at) = self.tight.pop()
        {
            let Item { start, left, need, .. } = self.items[at as usize];
            if need > left as i32 {
                self.starved = Some(at);
            } else if need > 0 && need == left as i32 {
                self.take(self.members[start as usize].option);
            }
        }
        self.starved.map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub fn rule_out(&mut self, option: u32) {
        let entries = self.entries_of(option);
        self.updates += entries.len() as u64;
        self.removed.push(option);
        for entry in entries {
            let Entry { item: at, place } = self.entries[entry];
            let item = &mut self.items[at as usize];
            item.left -= 1;
            let last = item.start + item.left;
            let other = self.members[last as usize];
            self.members[place as usize] = other;
            self.members[last as usize] = Member { entry: entry as u32, option };
            self.entries[other.entry as usize].place = place;
            self.entries[entry].place = last;
            if item.left as i32 <= item.need && item.need > 0 {
                match (item.left as i32) < item.need {
                    true => self.starved = self.starved.or(Some(at)),
                    false => self.tight.push(at),
                }
            }
        }
    }

    /// Stops early at a starved item, after which only [`undo`](Self::undo) makes sense.
    pub fn take(&mut self, option: u32) {
        self.taken.push(option);
        for entry in self.entries_of(option) {
            let item = &mut self.items[self.entries[entry].item as usize];
            (item.need, item.room) = (item.need - 1, item.room - 1);
        }
        self.rule_out(option);
        for entry in self.entries_of(option) {
            let (at, colour) = (self.entries[entry].item, self.colours[entry]);
            let Item { start, left, room, .. } = self.items[at as usize];
            if room != 0 {
                continue;
            }
            self.close(at);
            for place in (start..start + left).rev() {
                let rival = self.members[place as usize];
                if self.starved.is_some() {
                    return;
                } else if colour == 0 || colour != self.colours[rival.entry as usize] {
                    self.rule_out(rival.option);
                }
            }
        }
    }

    fn close(&mut self, item: u32) {
        let place = self.primary_places[item as usize];
        if place != u32::MAX {
            self.open -= 1;
            self.primary_places.swap(item as usize, self.primary[self.open] as usize);
            self.primary.swap(place as usize, self.open);
        }
    }

    pub fn undo(&mut self, mark: Mark) {
        for at in mark.removed..self.removed.len() {
            for entry in &self.entries[self.entries_of(self.removed[at])] {
                self.items[entry.item as usize].left += 1;
            }
        }
        for at in mark.taken..self.taken.len() {
            for entry in &self.entries[self.entries_of(self.taken[at])] {
                let item = &mut self.items[entry.item as usize];
                (item.need, item.room) = (item.need + 1, item.room + 1);
            }
        }
        self.removed.truncate(mark.removed);
        self.taken.truncate(mark.taken);
        self.tight.clear();
        (self.open, self.starved) = (mark.open, None);
    }
}
