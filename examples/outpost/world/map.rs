//! The ground: walls, named places, routes and lines of sight. It never changes.

use std::collections::VecDeque;
use std::sync::LazyLock;

use gumption::prelude::*;
use serde::{Deserialize, Serialize};

/// A letter is a [`Place`].
const ROWS: [&str; 13] = [
    "###############################",
    "#C....#.......................#",
    "#.....#...#########.#######...#",
    "#.........#T......#.......#...#",
    "#...##....#.......#...V...#...#",
    "#...##....#.......#.......#...#",
    "#.........G....Y..####.####...#",
    "#.........#...............#...#",
    "#..##.....####.####.......#...#",
    "#..##.....#A......#..B....#...#",
    "#.........#################...#",
    "#.............................#",
    "###############################",
];
const WIDTH: usize = ROWS[0].len();
pub const CELLS: usize = WIDTH * ROWS.len();
/// How many steps away an agent can see.
const SIGHT: u8 = 6;

#[derive(WorldState, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Armoury,
    Barracks,
    Camp,
    Gate,
    Tower,
    Vault,
    Yard,
}

impl Place {
    const LETTERS: [(u8, Self); 7] = [
        (b'A', Self::Armoury),
        (b'B', Self::Barracks),
        (b'C', Self::Camp),
        (b'G', Self::Gate),
        (b'T', Self::Tower),
        (b'V', Self::Vault),
        (b'Y', Self::Yard),
    ];

    pub fn cell(self) -> Cell {
        SURVEY.places[self as usize]
    }
}

/// A square of the map, counted row by row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell(u16);

impl Cell {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn place(self) -> Option<Place> {
        Place::LETTERS.iter().find(|(letter, _)| *letter == self.tile()).map(|(_, place)| *place)
    }

    pub fn steps_to(self, other: Self) -> u8 {
        SURVEY.steps[other.index()][self.index()]
    }

    /// The next cell on a shortest way to `goal`.
    pub fn towards(self, goal: Self) -> Self {
        self.neighbours().find(|next| next.steps_to(goal) < self.steps_to(goal)).unwrap_or(self)
    }

    /// The cells that can be seen from here, nearest first.
    pub fn view(self) -> &'static [Self] {
        &SURVEY.views[self.index()]
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..CELLS as u16).map(Self)
    }

    fn row_and_column(self) -> (usize, usize) {
        (self.index() / WIDTH, self.index() % WIDTH)
    }

    fn tile(self) -> u8 {
        let (row, column) = self.row_and_column();
        ROWS[row].as_bytes()[column]
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        let offsets = [-1, 1, -(WIDTH as i16), WIDTH as i16].into_iter();
        let around = offsets.filter_map(move |offset| self.0.checked_add_signed(offset)).map(Self);
        around.filter(|cell| cell.index() < CELLS && cell.tile() != b'#')
    }
}

/// All that can be worked out from the map once.
struct Survey {
    places: [Cell; Place::LETTERS.len()],
    /// From each cell to each other.
    steps: Vec<[u8; CELLS]>,
    views: Vec<Vec<Cell>>,
}

static SURVEY: LazyLock<Survey> = LazyLock::new(|| {
    let find = |(letter, _)| Cell::all().find(|cell| cell.tile() == letter).expect("on the map");
    let (steps, views) = Cell::all().map(flood).unzip();
    Survey { places: Place::LETTERS.map(find), steps, views }
});

/// The steps from `start` to every cell, and the near ones that no wall lengthens the way to.
fn flood(start: Cell) -> ([u8; CELLS], Vec<Cell>) {
    let (mut steps, mut view) = ([u8::MAX; CELLS], Vec::new());
    let mut frontier = VecDeque::from([(start, 0)]);
    while let Some((cell, count)) = frontier.pop_front() {
        if steps[cell.index()] != u8::MAX {
            continue;
        }
        steps[cell.index()] = count;
        let (from, to) = (start.row_and_column(), cell.row_and_column());
        if count <= SIGHT && usize::from(count) == from.0.abs_diff(to.0) + from.1.abs_diff(to.1) {
            view.push(cell);
        }
        frontier.extend(cell.neighbours().map(|next| (next, count + 1)));
    }
    (steps, view)
}
