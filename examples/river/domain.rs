//! Missionaries and cannibals must cross a river in one boat. Cannibals may never outnumber
//! missionaries, on either bank or in the boat.
//!
//! Nothing here remembers where the search has been. The planner notices loops by itself.

use std::fmt;
use std::time::Duration;

use gumption::prelude::*;

#[derive(WorldState, Clone, Copy, Debug, PartialEq)]
pub struct Party {
    pub missionaries: u16,
    pub cannibals: u16,
}

impl Party {
    pub const NOBODY: Self = Self { missionaries: 0, cannibals: 0 };

    pub fn is_safe(self) -> bool {
        self.missionaries == 0 || self.missionaries >= self.cannibals
    }

    pub fn with(self, others: Self) -> Self {
        Self {
            missionaries: self.missionaries + others.missionaries,
            cannibals: self.cannibals + others.cannibals,
        }
    }

    /// Who is left when `others` go, if they are all here.
    pub fn without(self, others: Self) -> Option<Self> {
        Some(Self {
            missionaries: self.missionaries.checked_sub(others.missionaries)?,
            cannibals: self.cannibals.checked_sub(others.cannibals)?,
        })
    }
}

#[derive(WorldState, Clone, Copy, Debug, PartialEq)]
pub struct River {
    pub near: Party,
    pub aboard: Party,
    pub far: Party,
    pub boat_is_near: bool,
    #[state(constant)]
    pub seats: u16,
}

impl River {
    pub fn new(pairs: u16, seats: u16) -> Self {
        let near = Party { missionaries: pairs, cannibals: pairs };
        Self { near, aboard: Party::NOBODY, far: Party::NOBODY, boat_is_near: true, seats }
    }

    pub fn is_crossed(&self) -> bool {
        self.near == Party::NOBODY && self.aboard == Party::NOBODY
    }

    /// Those on the bank where the boat is.
    fn ashore(&self) -> Party {
        if self.boat_is_near { self.near } else { self.far }
    }

    fn set_ashore(&mut self, party: Party) {
        *if self.boat_is_near { &mut self.near } else { &mut self.far } = party;
    }

    /// Every party on this bank that fits in the boat.
    fn parties(&self) -> impl Iterator<Item = Party> {
        let (ashore, seats) = (self.ashore(), self.seats);
        (0..ashore.missionaries.min(seats) + 1).flat_map(move |missionaries| {
            let cannibals =
                u16::from(missionaries == 0)..ashore.cannibals.min(seats - missionaries) + 1;
            cannibals.map(move |cannibals| Party { missionaries, cannibals })
        })
    }

    fn load(&mut self, party: Party) {
        self.set_ashore(self.ashore().without(party).expect("`when` has checked"));
        self.aboard = party;
    }

    fn unload(&mut self) {
        self.set_ashore(self.ashore().with(self.aboard));
        self.aboard = Party::NOBODY;
    }
}

#[derive(Operator, Clone, Copy, Debug, PartialEq)]
#[operator(state = River)]
pub enum Act {
    #[operator(
        when = |s| party.is_safe() && s.ashore().without(party).is_some_and(Party::is_safe),
        effect = |s| s.load(party),
        cost = 0,
    )]
    Load { party: Party },

    #[operator(
        when = |s| s.aboard != Party::NOBODY,
        effect = |s| s.boat_is_near = !s.boat_is_near,
        timeout = Duration::from_secs(60),
    )]
    Move,

    #[operator(when = |s| s.ashore().with(s.aboard).is_safe(), effect = River::unload, cost = 0)]
    Unload,
}

#[derive(Task, Clone, Copy, Debug, PartialEq)]
#[task(operators = Act)]
pub enum Goal {
    #[method(everyone_across, when = River::is_crossed, then = [])]
    #[method(disembark, when = |s| s.aboard != Party::NOBODY, then = [Unload, Cross])]
    #[method(
        another_trip,
        when = |s| s.aboard == Party::NOBODY,
        each = River::parties,
        then = |_, party| [Transport { party }, Cross],
    )]
    Cross,

    #[method(by_boat, then = [Load { party }, Move, Unload])]
    Transport { party: Party },
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}M {}C", self.missionaries, self.cannibals)
    }
}

impl fmt::Display for River {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { near, aboard, far, .. } = self;
        if self.boat_is_near {
            write!(f, "{near} | \\{aboard}/ ~~~~~~ | {far}")
        } else {
            write!(f, "{near} | ~~~~~~ \\{aboard}/ | {far}")
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load { party } => f.pad(&format!("Load {party}")),
            Self::Move => f.pad("Move"),
            Self::Unload => f.pad("Unload"),
        }
    }
}
