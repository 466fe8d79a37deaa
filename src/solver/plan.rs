//! Every hand that can grow from some first hands, as a graph. It holds no counts of cards, so one
//! plan serves any shoe with the same ranks and suits known.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::draws::{DRAWS, MOST_POINTS, number_of};
use super::kept::Kept;
use super::looks::{LookId, Looks, PLAIN, needs_suit};
use super::nodes::{Branch, Layer, Node, Nodes, Step, Tabulator};
use super::stems::Threats;
use crate::cards::{Card, Cards, Pool, Total, Value};
use crate::money::Money;
use crate::rules::{DealerView, Game, Raise, Rules, Split, Spot};

const NONE: u32 = u32::MAX;

/// A hand that a plan grows from.
#[derive(Clone)]
pub(super) struct Root {
    /// The plan's `base`, then any more.
    pub cards: Cards,
    /// The cards before this place are already out of the pool; `None` to see only values.
    pub drawn_from: Option<usize>,
    /// Only how it is split or switched is read.
    pub like: Spot,
    pub raise: Raise,
}

/// What a plan is made from.
pub(super) struct Seed<'a> {
    pub game: &'a Game,
    pub views: &'a [DealerView],
    pub pool: &'a Pool,
    /// The values that every root begins with. They are out of the shoe, and in no draw.
    pub base: &'a [Card],
    pub bet: Money,
    /// One more amount for which a hand of just the base may double.
    pub other_double: Option<Money>,
}

/// The hands with one draw, stake and look.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub draw: u16,
    /// The edges of each branch that draws.
    fan: u16,
    pub node: u32,
    first_edge: u32,
}

/// One more card that does not bust a hand.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub value: u8,
    /// Of the cards of that value, the share that lead there.
    pub share: f64,
}

pub(super) struct Plan {
    /// Every edge leads to a later state.
    pub states: Vec<State>,
    edges: Vec<Edge>,
    table: Nodes,
    /// The state of each root.
    pub roots: Vec<usize>,
    /// By draw, as far as any hand goes.
    pub threats: Vec<Threats>,
    /// For one in which only values matter.
    outline: Option<Outline>,
}

/// All that decides a plan in which only values matter, besides the rules.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outline {
    base: (Total, usize),
    /// The first view if it matters, and how many there are.
    views: (Option<DealerView>, usize),
    roots: SmallVec<[Start; 2]>,
}

/// A root's draw, split, switch and raise.
type Start = (Option<usize>, Option<Split>, bool, Raise);

/// A state that an edge or a root leads to, before its turn to be listed comes.
struct Awaited {
    layer: u16,
    look: LookId,
    /// The one awaited before it with the same draw.
    earlier: u32,
    state: u32,
}

struct Queue {
    /// By draw: the last awaited.
    latest: Vec<u32>,
    awaited: Vec<Awaited>,
}

impl Queue {
    #[inline(always)]
    fn find(&mut self, draw: usize, layer: u16, look: LookId) -> u32 {
        let mut number = self.latest[draw];
        while let Some(known) = self.awaited.get(number as usize) {
            if known.layer == layer && known.look == look {
                return number;
            }
            number = known.earlier;
        }
        let earlier = std::mem::replace(&mut self.latest[draw], self.awaited.len() as u32);
        self.awaited.push(Awaited { layer, look, earlier, state: NONE });
        self.latest[draw]
    }
}

impl Plan {
    /// As `new`, but a plan in which only values matter is made once and kept. It is `like`, which
    /// is for the same views, if these rules would make just that.
    pub(super) fn shared(seed: &Seed<'_>, roots: &[Root], like: Option<&Arc<Self>>) -> Arc<Self> {
        static KEPT: LazyLock<Kept<Rules, Outline, Plan>> = LazyLock::new(|| Kept::new(8 << 20));
        let Seed { game, views, base, .. } = *seed;
        let is_plain = |root: &Root| {
            let is_particular =
                root.drawn_from.is_some() && needs_suit(game, &root.cards, &root.like).is_some();
            !is_particular && root.raise.added.is_none()
        };
        if seed.other_double.is_some() || !roots.iter().all(is_plain) {
            return Arc::new(Self::new(seed, roots));
        }
        let view = game.legality_depends_on_the_dealer().then_some(views[0]);
        let starts = roots.iter().map(|Root { cards, like, raise, .. }| {
            (number_of(&cards[base.len()..]), like.split, like.switched, *raise)
        });
        let outline = Outline {
            base: (Total::of(base), base.len()),
            views: (view, views.len()),
            roots: starts.collect(),
        };
        if let Some(like) = like.filter(|like| like.outline.as_ref() == Some(&outline))
            && like.table.are_those_of(game, views, seed.bet)
        {
            return like.clone();
        }
        KEPT.get(game, outline, |outline| {
            let mut plan = Self { outline: Some(outline.clone()), ..Self::new(seed, roots) };
            plan.edges.shrink_to_fit();
            let bytes = plan.states.capacity() * size_of::<State>()
                + size_of_val(&plan.edges[..])
                + plan.table.bytes();
            (plan, bytes)
        })
    }

    /// No root is bust.
    pub(super) fn new(seed: &Seed<'_>, roots: &[Root]) -> Self {
        Self::with_pools(seed, std::slice::from_ref(seed.pool), roots.iter().map(|root| (root, 0)))
    }

    /// Each root draws from one of `pools`, in place of the seed's. Hands share their states once
    /// only values matter.
    pub(super) fn with_pools<'a>(
        seed: &Seed<'_>,
        pools: &[Pool],
        roots: impl Iterator<Item = (&'a Root, usize)>,
    ) -> Self {
        let (base, base_cards) = (Total::of(seed.base), seed.base.len() as u8);
        let room = MOST_POINTS - usize::from(base.low());
        let draws = &DRAWS[..DRAWS.partition_point(|draw| usize::from(draw.points) <= room)];
        let mut table = Tabulator::new(seed.game, seed.views, seed.bet, room);
        let mut looks = Looks::new(seed.game, pools);
        let usual = draws.len() + 16;
        let mut queue =
            Queue { latest: vec![NONE; draws.len()], awaited: Vec::with_capacity(usual) };
        let awaited_roots = roots.map(|(root, pool)| {
            let draw = number_of(&root.cards[seed.base.len()..]).unwrap_or_default();
            let look =
                root.drawn_from.map_or(PLAIN, |from| looks.of(&root.cards, from, pool, &root.like));
            queue.find(draw, table.layer(&root.like, root.raise), look) as usize
        });
        let mut roots: Vec<usize> = awaited_roots.collect();
        let (mut states, mut edges) = (Vec::with_capacity(usual), Vec::with_capacity(4 * usual));
        let mut threats = vec![Threats::default(); draws.len()];
        for (number, draw) in draws.iter().enumerate() {
            let mut next = queue.latest[number];
            while let Some(awaited) = queue.awaited.get_mut(next as usize) {
                let Awaited { layer, look, .. } = *awaited;
                (awaited.state, next) = (states.len() as u32, awaited.earlier);
                let hand = (draw.added_to(base), base_cards + draw.cards, looks.marks(look));
                let node = table.node(layer, hand, seed.other_double.filter(|_| number == 0));
                let Node { spot, threats: own, .. } = &table.made.nodes[node as usize];
                if *own != Threats::default() {
                    threats[number] = *own;
                }
                let values = &Value::ALL[..Value::COUNT.min(room - usize::from(draw.points))];
                let (first_edge, mut fan, mut growths) = (edges.len(), values.len(), None);
                for branch in table.made.branches_of(node) {
                    let Step::Draws { layer, .. } = branch.step else { continue };
                    let mut edge = |value: Value, look, share| {
                        let to = queue.find(draw.next[value.index()].into(), layer, look);
                        edges.push(Edge { to, value: value.index() as u8, share });
                    };
                    if look == PLAIN {
                        values.iter().for_each(|&value| edge(value, PLAIN, 1.0));
                    } else {
                        let growths = growths.get_or_insert_with(|| looks.grow(look, spot, values));
                        growths.iter().for_each(|&(value, look, share)| edge(value, look, share));
                        fan = growths.len();
                    }
                }
                let (draw, fan, first_edge) = (number as u16, fan as u16, first_edge as u32);
                states.push(State { draw, fan, node, first_edge });
            }
        }
        edges.iter_mut().for_each(|edge| edge.to = queue.awaited[edge.to as usize].state);
        roots.iter_mut().for_each(|root| *root = queue.awaited[*root].state as usize);
        threats.truncate(states.last().map_or(0, |state| usize::from(state.draw) + 1));
        Self { states, edges, table: table.made, roots, threats, outline: None }
    }

    #[inline(always)]
    pub(super) fn node(&self, state: usize) -> &Node {
        &self.table.nodes[self.states[state].node as usize]
    }

    #[inline(always)]
    pub(super) fn layer(&self, state: usize) -> &Layer {
        self.layer_of(self.node(state))
    }

    #[inline(always)]
    pub(super) fn layer_of(&self, node: &Node) -> &Layer {
        &self.table.layers[usize::from(node.layer)]
    }

    #[inline(always)]
    pub(super) fn branches(&self, state: usize) -> &[Branch] {
        self.table.branches_of(self.states[state].node)
    }

    /// Whether the dealer's draws decide a state that stands. That is then its first branch, and no
    /// other is contested.
    #[inline(always)]
    pub(super) fn is_contested(&self, state: usize) -> bool {
        self.node(state).threats != Threats::default()
    }

    pub(super) fn all_branches(&self) -> &[Branch] {
        &self.table.branches
    }

    /// Each node, with its branches.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (&Node, &[Branch])> {
        (0..).zip(&self.table.nodes).map(|(number, node)| (node, self.table.branches_of(number)))
    }

    /// Where one of a state's branches leads: nowhere, if it ends the hand.
    #[inline(always)]
    pub(super) fn edges(&self, state: usize, branch: &Branch) -> &[Edge] {
        let Step::Draws { fan: which, .. } = branch.step else { return &[] };
        let State { fan, first_edge, .. } = self.states[state];
        let start = first_edge as usize + usize::from(which) * usize::from(fan);
        &self.edges[Range { start, end: start + usize::from(fan) }]
    }

    /// In how many orders each state is reached from some first ones, by the branches that `takes`
    /// accepts. An order that needs particular suits or ranks counts for its share.
    pub(super) fn orders(
        &self,
        first: impl IntoIterator<Item = (usize, f64)>,
        takes: impl Fn(usize, usize) -> bool,
    ) -> Vec<f64> {
        let mut orders = vec![0.0; self.states.len()];
        first.into_iter().for_each(|(state, ways)| orders[state] += ways);
        for state in 0..orders.len() {
            let ways = orders[state];
            let branches = self.branches(state).iter().enumerate();
            for (_, branch) in branches.filter(|&(which, _)| ways > 0.0 && takes(state, which)) {
                for edge in self.edges(state, branch) {
                    orders[edge.to as usize] += ways * edge.share;
                }
            }
        }
        orders
    }
}
