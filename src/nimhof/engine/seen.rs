//! The values seen so far on each line, as sparse bitsets.
//!
//! A *line* is the cells that one rule's moves connect. It keeps a bit for each value, in *words*
//! of 32. With the rule's period `s = a + b`, a step adds `s` to the antidiagonal `d = x + y` and
//! `b` to `y`. So the *class* `d mod s` and the *rank* `y - b*(d div s)` name a cell's line, and
//! the cells of an antidiagonal lie on lines of one class with consecutive ranks.
//!
//! ```text
//!                        32 consecutive ranks: a shelf, which is what a thread locks
//!                      +---------------------------------+
//!            class 0   | w w w w w w w w  ...  w w w w w |  a run: one word of 32 lines
//!   a block  class 1   | w w w w w w w w  ...  w w w w w |
//!              ...     |                                 |  a page: one word of a block
//!            class 7   | w w w w w w w w  ...  w w w w w |
//!                      +---------------------------------+
//!   the next block     |  ...
//!
//!   the words of a block:  full full full | page page full page | page empty empty ...
//!                          a group of 64  | the next group      |
//! ```
//!
//! A line's low words fill up and its high ones are empty, so only those between have a page. A
//! *group* has a mark for each full word, by which a tile skips 64 at once. A rule's shelves stand
//! in a *ring*, in which those of lines that have left the grid make room for new ones.
//!
//! A tile copies one word of its pages so that each class's runs are end to end, sweeps the copy,
//! and puts it back. Sweeping in place would need each word of all lines in one piece: that takes
//! three times the memory, and is no faster. Nor is one copy for several neighbouring tiles.

/// One bit for each of [`Word::BITS`] consecutive values.
pub(super) type Word = u32;

/// The lines in a run, and the rows in a tile. More lanes cost less bookkeeping for each cell,
/// but a larger tile draws its values from more words.
pub(super) const LANES: usize = 32;

/// The most runs in a block. Larger pages mean fewer cache misses, but a rule with a long period
/// would fetch lines that the tile does not meet.
pub(super) const BLOCK_RUNS: usize = 8;

/// Words in a group, whose marks fit one `u64`.
pub(super) const GROUP_WORDS: usize = 64;

pub(super) const GROUP_BYTES: usize = size_of::<Group>();

/// One word of each of [`LANES`] consecutive lines.
pub(super) type Run = [Word; LANES];

/// One word of each line of a block.
type WordPage = Box<[Run]>;

/// What a page takes on the heap, with the allocator's header.
pub(super) const fn page_bytes(runs: usize) -> usize {
    const ALLOCATOR_HEADER_BYTES: usize = 16;
    runs * size_of::<Run>() + ALLOCATOR_HEADER_BYTES
}

/// Pages that have just been given up, by size. They are still in the cache, unlike new ones.
#[derive(Default)]
pub(super) struct SparePages([Vec<WordPage>; BLOCK_RUNS]);

impl SparePages {
    fn take(&mut self, runs: usize) -> WordPage {
        self.0[runs - 1].pop().unwrap_or_else(|| vec![[0; LANES]; runs].into())
    }
}

struct Group {
    number: usize,
    /// A mark for each word that is full on every line. Such a word keeps no page.
    full: u64,
    pages: [Option<WordPage>; GROUP_WORDS],
}

/// The bitsets of a few runs of lines. Only a word that is neither empty nor full takes memory.
pub(super) struct Block {
    runs: usize,
    /// What an untouched word holds, if some but not all lines miss the grid. Those count as full,
    /// so that they do not keep a word from being so.
    blank: Option<WordPage>,
    /// The marks of an untouched group.
    blank_marks: u64,
    /// In order of number.
    groups: Vec<Group>,
    /// Where the group that was last sought is, or belongs.
    cursor: Result<usize, usize>,
}

impl Block {
    /// A block whose lines have seen nothing. `absent` gives the lines of each run that miss the
    /// grid, as a bit for each lane.
    pub fn new(absent: &[u32]) -> Self {
        let run = |lanes: &u32| std::array::from_fn(|lane| (lanes >> lane & 1) * Word::MAX);
        let all = |lanes: u32| absent.iter().all(|&run| run == lanes);
        Self {
            runs: absent.len(),
            blank_marks: u64::from(all(u32::MAX)) * u64::MAX,
            blank: (!all(0) && !all(u32::MAX)).then(|| absent.iter().map(run).collect()),
            groups: Vec::new(),
            cursor: Err(0),
        }
    }

    /// Makes `group` the one that is read and written, and returns the marks of its full words.
    #[inline(always)]
    pub fn seek(&mut self, group: usize) -> u64 {
        self.cursor = self.groups.binary_search_by_key(&group, |g| g.number);
        self.marks()
    }

    #[inline(always)]
    fn marks(&self) -> u64 {
        self.cursor.map_or(self.blank_marks, |at| self.groups[at].full)
    }

    /// The page of a word in the group last sought, if it has one.
    #[inline(always)]
    pub fn page(&self, word: usize) -> Option<&[Run]> {
        self.groups[self.cursor.ok()?].pages[word % GROUP_WORDS].as_deref()
    }

    /// Whether a word of the group last sought is full in every run, in the lanes that are not 0 in
    /// `lanes`. A word without a page never counts as full here.
    #[inline(always)]
    pub fn is_full_on(&self, lanes: &Run, word: usize) -> bool {
        let free_bits =
            |run: &Run| run.iter().zip(lanes).fold(0, |free, (line, lane)| free | !line & lane);
        self.page(word).is_some_and(|page| page.iter().all(|run| free_bits(run) == 0))
    }

    /// Copies a word of the group last sought to every `step`-th run of `to`.
    #[inline(always)]
    pub fn read(&self, word: usize, to: &mut [Run], step: usize) {
        let full = self.marks() >> (word % GROUP_WORDS) & 1 == 1;
        if let Some(page) = self.page(word).or(self.blank.as_deref()).filter(|_| !full) {
            for (i, run) in page.iter().enumerate() {
                to[i * step] = *run;
            }
        } else {
            for i in 0..self.runs {
                to[i * step] = [Word::from(full) * Word::MAX; LANES];
            }
        }
    }

    /// The reverse of [`read`](Self::read). Returns the change in the bytes held.
    #[inline(always)]
    pub fn write(
        &mut self,
        word: usize,
        from: &[Run],
        step: usize,
        spare: &mut SparePages,
    ) -> isize {
        let slot = word % GROUP_WORDS;
        if self.marks() >> slot & 1 == 1 {
            return 0;
        }
        let (mut all, mut any) = ([Word::MAX; LANES], [0; LANES]);
        for i in 0..self.runs {
            for (lane, line) in from[i * step].iter().enumerate() {
                all[lane] &= line;
                any[lane] |= line;
            }
        }
        if all.iter().fold(Word::MAX, |a, b| a & b) == Word::MAX {
            return self.replace(word, None, spare);
        }
        let mut change = 0;
        if self.page(word).is_none() && any.iter().fold(0, |a, b| a | b) != 0 {
            let page = spare.take(self.runs);
            change = self.replace(word, Some(page), spare);
        }
        if let Some(page) = self.cursor.ok().and_then(|at| self.groups[at].pages[slot].as_mut()) {
            for (i, kept) in page.iter_mut().enumerate() {
                *kept = from[i * step];
            }
        }
        change
    }

    /// Stores a word's first page, or with `None` marks the word full.
    fn replace(&mut self, word: usize, page: Option<WordPage>, spare: &mut SparePages) -> isize {
        let mut change = 0;
        let at = self.cursor.unwrap_or_else(|at| {
            let group =
                Group { number: word / GROUP_WORDS, full: 0, pages: [const { None }; GROUP_WORDS] };
            self.groups.reserve_exact(1);
            self.groups.insert(at, group);
            change += GROUP_BYTES as isize;
            at
        });
        self.cursor = Ok(at);
        let group = &mut self.groups[at];
        let slot = word % GROUP_WORDS;
        let pages = isize::from(page.is_some()) - isize::from(group.pages[slot].is_some());
        group.full |= u64::from(page.is_none()) << slot;
        spare.0[self.runs - 1].extend(std::mem::replace(&mut group.pages[slot], page));
        change + pages * page_bytes(self.runs) as isize
    }

    /// The memory of a block of `runs` runs that has a page for each of `words` words, and a blank.
    pub fn max_bytes(runs: usize, words: usize) -> usize {
        let groups = words.div_ceil(GROUP_WORDS);
        size_of::<Self>() + groups * GROUP_BYTES + (words + 1) * page_bytes(runs)
    }

    pub fn bytes(&self) -> usize {
        let pages = |group: &Group| group.pages.iter().flatten().count();
        let group_bytes = |group| GROUP_BYTES + pages(group) * page_bytes(self.runs);
        size_of::<Self>() + self.groups.iter().map(group_bytes).sum::<usize>()
    }
}
