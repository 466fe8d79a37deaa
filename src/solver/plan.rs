//! The answers of `rules`, tabulated for every hand that can grow from a given start.

use super::draws::{DRAWS, MOST_POINTS, NOWHERE};
use super::kernel::Hands;
use super::terms::TOTALS;
use crate::cards::{Total, Value};
use crate::rules::{
    Action, DealerFinish, Finish, LateBlackjack, Loss, Outcome, Rules, Split, Spot,
};

/// The actions that a pass chooses between, besides standing.
pub(super) const MOVES: [Action; 4] =
    [Action::Hit, Action::Double, Action::Surrender, Action::HalfWin];

/// For each of `MOVES`, a set of lanes as bits.
pub(super) type MoveLanes = [u16; MOVES.len()];

/// What a finished hand nets, apart from how the dealer's standing totals compare with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaf {
    /// Against a dealer bust.
    pub clear: f64,
    /// Against a late blackjack, if some other hand bears any single original bet.
    pub blackjack: f64,
    /// 1 if it would bear that bet, were no other hand to.
    pub bears: f64,
}

impl Leaf {
    fn new(rules: &Rules, finish: Finish, stake: f64) -> Self {
        let clear = stake * net(rules, finish, DealerFinish::Bust);
        if rules.outcome(finish, DealerFinish::Blackjack) != Outcome::Lose {
            return Self {
                clear,
                blackjack: stake * net(rules, finish, DealerFinish::Blackjack),
                bears: 0.0,
            };
        }
        let mut dealer = LateBlackjack::new(rules);
        let [first, later] = [(); 2].map(|()| match dealer.collect(finish) {
            Loss::Everything => stake,
            Loss::OriginalBet => 1.0,
            Loss::Nothing => 0.0,
        });
        Self { clear, blackjack: -later, bears: first - later }
    }

    #[inline(always)]
    pub(super) fn less(self, other: Self) -> Self {
        Self {
            clear: self.clear - other.clear,
            blackjack: self.blackjack - other.blackjack,
            bears: self.bears - other.bears,
        }
    }
}

/// The net for one unit staked.
pub(super) fn net(rules: &Rules, hand: Finish, dealer: DealerFinish) -> f64 {
    rules.payout(rules.outcome(hand, dealer)).net_per_unit()
}

/// All the hands with one total and number of cards.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub total: Total,
    pub cards: usize,
    pub legal: MoveLanes,
    pub stand: Leaf,
    /// If a double brought the hand here.
    pub doubled: Leaf,
    pub surrender: Leaf,
}

/// The hand that a plan grows from.
#[derive(Clone, Copy, Default)]
pub(super) struct Start {
    pub total: Total,
    pub cards: usize,
    pub split: Option<Split>,
}

pub(super) struct Plan {
    pub start: Start,
    /// For each draw that fits, its node; node 0 stands for hands that no play reaches.
    pub node_of: Vec<u16>,
    pub nodes: Vec<Node>,
    /// For each node, how much better each dealer total is for it than a dealer bust.
    weights: Vec<[f64; TOTALS]>,
    first_total: Vec<u8>,
    pub bust: Leaf,
    pub doubled_bust: Leaf,
    pub half_win: Leaf,
}

impl Plan {
    pub(super) fn new(rules: &Rules, start: Start, ups: &[Value]) -> Self {
        let room = MOST_POINTS - usize::from(start.total.low());
        let draws = &DRAWS[..DRAWS.partition_point(|draw| usize::from(draw.points) <= room)];
        let mut plan = Self {
            start,
            node_of: vec![0; draws.len()],
            nodes: vec![Node::default()],
            weights: vec![[0.0; TOTALS]],
            first_total: vec![TOTALS as u8],
            bust: Leaf::new(rules, Finish::Bust, 1.0),
            doubled_bust: Leaf::new(rules, Finish::Bust, 2.0),
            half_win: Leaf::new(rules, Finish::HalfWin, 1.0),
        };
        // Draws come in order of points, so only the nodes with the current points are kept.
        let (mut points, mut known) = (0, [[0; MOST_POINTS + 1]; 2]);
        plan.node_of[0] = NOWHERE;
        let mut reached = 0;
        for (number, draw) in draws.iter().enumerate() {
            if plan.node_of[number] == 0 {
                continue;
            }
            if draw.points != points {
                (points, known) = (draw.points, Default::default());
            }
            let total = draw.added_to(start.total);
            let node = &mut known[usize::from(total.is_soft())][usize::from(draw.cards)];
            if *node == 0 {
                *node = plan.add_node(rules, total, start.cards + usize::from(draw.cards), ups);
            }
            (plan.node_of[number], reached) = (*node, number + 1);
            let [hit, double, ..] = plan.nodes[usize::from(*node)].legal;
            if hit | double != 0 {
                for &next in draw.next.iter().take(room - usize::from(draw.points)) {
                    plan.node_of[usize::from(next)] = NOWHERE;
                }
            }
        }
        plan.node_of.truncate(reached);
        plan
    }

    fn add_node(&mut self, rules: &Rules, total: Total, cards: usize, ups: &[Value]) -> u16 {
        let finish = rules.finish(total, cards, self.start.split.is_some());
        let mut node = Node {
            total,
            cards,
            legal: MoveLanes::default(),
            stand: Leaf::new(rules, finish, 1.0),
            doubled: Leaf::new(rules, finish, 2.0),
            surrender: Leaf::new(
                rules,
                Finish::Surrender { early: rules.surrender_is_early(cards) },
                1.0,
            ),
        };
        for (lane, &up) in ups.iter().enumerate() {
            let legal = rules.legal_actions(&self.spot(rules, &node, up));
            for (lanes, action) in node.legal.iter_mut().zip(MOVES) {
                let is_legal =
                    if cards < 2 { action == Action::Hit } else { legal.contains(action) };
                *lanes |= u16::from(is_legal) << lane;
            }
        }
        let weights = DealerFinish::TOTALS.map(|dealers| {
            if cards < 2 {
                0.0
            } else {
                net(rules, finish, DealerFinish::Standing(dealers)) - node.stand.clear
            }
        });
        self.first_total
            .push(weights.iter().position(|&weight| weight != 0.0).unwrap_or(TOTALS) as u8);
        self.weights.push(weights);
        self.nodes.push(node);
        self.nodes.len() as u16 - 1
    }

    /// Where a node stands once any peek is over. Splitting is valued apart, so it is no pair.
    #[inline]
    pub(super) fn spot(&self, rules: &Rules, node: &Node, up: Value) -> Spot {
        let Node { total, cards, .. } = *node;
        Spot {
            total,
            cards,
            pair: false,
            split: self.start.split,
            up,
            peeked: rules.peeks_under(up),
        }
    }

    #[inline(always)]
    pub(super) fn node(&self, draw: usize) -> &Node {
        &self.nodes[usize::from(self.node_of[draw])]
    }

    pub(super) fn reaches(&self, draw: usize) -> bool {
        self.node_of.get(draw).is_some_and(|&node| node != 0)
    }

    pub(super) fn hands(&self) -> Hands<'_> {
        Hands { rows: &self.node_of, weights: &self.weights, first_total: &self.first_total }
    }
}
