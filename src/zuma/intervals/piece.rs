//! The grammar of schemes: the pieces that an interval can be, and which of them join.

use super::cost::Cost;
use super::layout::{Cut, Size};
use crate::zuma::Colour;

/// What the balls of an interval have been made into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A run of a group: a pair, a single, a ball from the hand, or the ball that a relay leaves.
    Member { colour: Colour, is_pair: bool },
    /// A list that can be cleared between two balls of a colour, and then a member of that colour.
    Bridge { colour: Colour, is_pair: bool },
    /// A member, and then bridges.
    Group { colour: Colour, size: Size },
    /// A group that has been made up to three, so that it vanishes with all that it holds.
    Tree(Colour),
    /// Trees side by side.
    List { first: Colour, last: Colour, colours: Colours },
}

impl Shape {
    /// What this and the shape to its right make together.
    #[inline]
    fn then(self, right: Self) -> Option<Self> {
        match (self, right) {
            (Self::List { first, last, colours }, Self::Tree(colour)) if colour != last => {
                Some(Self::List { first, last: colour, colours: colours.with(colour) })
            }
            (Self::List { first, last, colours }, Self::Member { colour, is_pair }) => {
                let can_go = colour != first && colour != last && !colours.alternate_with(colour);
                can_go.then_some(Self::Bridge { colour, is_pair })
            }
            (Self::Group { colour, size }, Self::Bridge { colour: other, is_pair })
                if colour == other =>
            {
                Some(Self::Group { colour, size: size.with_run(is_pair)? })
            }
            _ => None,
        }
    }

    /// Whether it joins what is to its right. Every other shape joins what is to its left.
    pub fn looks_right(self) -> bool {
        matches!(self, Self::List { .. } | Self::Group { .. })
    }
}

/// The colours of a list's trees, a bit each. Any three count as all of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colours(u8);

impl Colours {
    pub fn of(colour: Colour) -> Self {
        Self(1 << colour as u8)
    }

    fn with(self, colour: Colour) -> Self {
        let shown = self.0 | Self::of(colour).0;
        Self(if shown.count_ones() < 3 { shown } else { u8::MAX })
    }

    /// Whether the list and flanks of this colour show just two colours, with several trees. Then
    /// no tree can go without joining its neighbours.
    fn alternate_with(self, flanks: Colour) -> bool {
        self.0.count_ones() == 2 && self.0 & Self::of(flanks).0 != 0
    }
}

/// What one side allows to happen first at a boundary. A relay must not be played beside a pair,
/// which could vanish too, unless a relay on that side has replaced the pair by then.
#[derive(Clone, Copy)]
pub struct End(u8);

impl End {
    const NO_RELAY: u8 = 1;
    const LEFT_RELAY: u8 = 2;
    const RIGHT_RELAY: u8 = 4;

    pub fn of_run(is_pair: bool) -> [Self; 2] {
        let beside_a_single = if is_pair { 0 } else { Self::LEFT_RELAY | Self::RIGHT_RELAY };
        [Self(Self::NO_RELAY | beside_a_single); 2]
    }

    /// The ends of a tree once it is relayed. It may go first, and what it allowed its neighbours
    /// to do before it, they still may.
    pub fn relayed([left, right]: [Self; 2]) -> [Self; 2] {
        let (on_left, on_right) = (Self::LEFT_RELAY, Self::RIGHT_RELAY);
        [Self(on_right | left.0 & on_left), Self(on_left | right.0 & on_right)]
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn allows_all_of(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// A piece's place in the chart.
pub type PieceId = u32;

/// What a piece was made from.
#[derive(Clone, Copy)]
pub enum Origin {
    Board,
    Hand,
    /// A tree that is cleared, and replaced by a ball of its colour.
    Relay(PieceId),
    Alone(PieceId),
    Joined(PieceId, PieceId),
}

/// An interval of the board, with some balls of the hand among its own, that has a shape.
#[derive(Clone, Copy)]
pub struct Piece {
    pub shape: Shape,
    pub from: Cut,
    pub to: Cut,
    pub cost: Cost,
    pub ends: [End; 2],
    pub origin: Origin,
}

impl Piece {
    /// This and the piece that starts where it ends as one, if the grammar allows that.
    #[inline]
    pub fn then(&self, right: &Self, origin: Origin) -> Option<Self> {
        let shape = self.shape.then(right.shape).filter(|_| self.ends[1].meets(right.ends[0]))?;
        let (cost, ends) = (self.cost + right.cost, [self.ends[0], right.ends[1]]);
        Some(Self { shape, from: self.from, to: right.to, cost, ends, origin })
    }

    /// Whether it serves wherever another piece of its shape and interval does.
    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        self.cost.is_within(other.cost)
            && self.ends.iter().zip(other.ends).all(|(own, other)| own.allows_all_of(other))
    }
}
