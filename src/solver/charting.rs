//! From exact values to a chart's rows of totals, and from a chart back to a policy.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::answer::Mean;
use super::cell::{Cell, Entry};
use super::chart::{Chart, Columns, Row, Section, Slot};
use super::deals::Deal;
use super::draws::TIERS;
use super::nodes::in_lane;
use super::plan::Plan;
use super::policy::{Picks, Policy};
use super::sheet::Sheet;
use crate::rules::{Action, Actions, Chase, DealerView, Game, Spot};

/// Longer hands are too rare to change a cell.
const MOST_CARDS: u8 = 8;
/// A doubled hand is charted by those that doubled on two or three cards.
const MOST_CARDS_DOUBLED: u8 = 4;

/// Some of the hands that read one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    /// The lowest tier that has any hands decides the cell.
    Tier(u8),
    Cards(u8),
    Chasing(Chase),
}

struct Means<'a> {
    game: &'a Game,
    chart: Chart,
    by_group: HashMap<(Slot, Group), Mean>,
}

/// A chart with every cell but those of the pairs.
pub(super) fn chart_totals<const U: usize>(
    game: &Game,
    sheets: &[Sheet<'_, U>],
    deals: &[Deal],
) -> Chart {
    let mut means = Means { game, chart: Chart::new(game), by_group: HashMap::default() };
    sheets.iter().for_each(|sheet| means.add_sheet(sheet, deals));
    for section in [Section::Plain, Section::Token, Section::Doubled] {
        if !means.by_group.keys().any(|(slot, _)| slot.section == section) {
            continue;
        }
        for (row, column) in Row::totals()
            .flat_map(|row| (0..means.chart.columns.count()).map(move |c| (row, c)))
            .collect::<Vec<_>>()
        {
            let slot = Slot { section, row, column };
            let entry = means.entry(slot);
            means.chart.set(slot, entry);
        }
    }
    means.chart
}

/// How much a view counts among those that share its column.
pub(super) fn weight_in_column<const U: usize>(sheet: &Sheet<'_, U>, view: DealerView) -> f64 {
    if matches!(view, DealerView::Both(..)) { sheet.lanes.counts.chance_shown(view) } else { 1.0 }
}

impl Means<'_> {
    fn add_sheet<const U: usize>(&mut self, sheet: &Sheet<'_, U>, deals: &[Deal]) {
        let plan = &sheet.layout.plan;
        let shares = deals.iter().map(|deal| deal.share).chain([0.0]).chain(std::iter::repeat(1.0));
        let roots = plan
            .roots
            .iter()
            .zip(shares)
            .map(|(&root, share)| (root, share * sheet.draw(root).orders()));
        let has_long_hands = !self.game.bonuses.is_empty()
            || matches!(self.chart.columns, Columns::CardsHeld { .. });
        let longest = if has_long_hands { MOST_CARDS } else { MOST_CARDS_DOUBLED };
        let orders = plan.orders(roots, |state, _| plan.node(state).spot.cards < longest);
        let is_open = |&(state, ways): &(usize, f64)| {
            ways > 0.0
                && !matches!(plan.branches(state), [only] if only.choice.action == Action::Stand)
        };
        // Two cards first, so that three are weighed only where no two make the total.
        let class = |&(state, _): &(usize, f64)| {
            (plan.node(state).spot.cards > 2, plan.states[state].node, sheet.draw(state).tier())
        };
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        for hand in orders.into_iter().enumerate().filter(is_open) {
            by_class.entry(class(&hand)).or_default().push(hand);
        }
        by_class.values().for_each(|alike| self.add_alike(sheet, alike));
    }

    /// Adds some states that have one node and one tier, each with its number of orders.
    fn add_alike<const U: usize>(&mut self, sheet: &Sheet<'_, U>, alike: &[(usize, f64)]) {
        let (state, mut blend) = (alike[0].0, None);
        let node = &sheet.layout.plan.node(state).spot;
        let groups = self.groups(node, sheet.draw(state).tier());
        for (lane, view) in sheet.own_lanes().filter(|_| groups != [None; 2]) {
            let slot = self.chart.slot(&Spot { dealer: view, ..*node }, Actions::default());
            let groups = groups.map(|group| group.filter(|&group| self.is_wanted(slot, group)));
            // Against a card that the shoe lacks, values mean nothing; these rows keep their usual
            // cell there.
            let is_usual = matches!(slot.row, Row::Hard(4 | 20) | Row::Soft(12 | 20))
                && sheet.lanes.counts.chance_shown(view) == 0.0;
            if groups == [None; 2] || is_usual {
                continue;
            }
            let blend = blend.get_or_insert_with(|| sheet.blend(alike));
            let spot = sheet.spot(state, lane, false);
            let mut hand = sheet.hand(state, lane, &spot);
            hand.stating.blackjack = blend.blackjack[lane];
            let survives = if spot.peeked { 1.0 - hand.stating.blackjack } else { 1.0 };
            let weight = blend.chance[lane] * survives * weight_in_column(sheet, view);
            if weight > 0.0 {
                let answer = hand.answer(&blend.values, 0.0);
                for group in groups.into_iter().flatten() {
                    self.by_group.entry((slot, group)).or_default().add(weight, &answer);
                }
            }
        }
    }

    fn is_wanted(&self, slot: Slot, group: Group) -> bool {
        let Group::Tier(tier) = group else { return true };
        (0..tier).all(|lower| !self.by_group.contains_key(&(slot, Group::Tier(lower))))
    }

    /// The groups that a hand is in. `tier` is that of its cards.
    fn groups(&self, spot: &Spot, tier: Option<u8>) -> [Option<Group>; 2] {
        let is_by_cards = matches!(self.chart.columns, Columns::CardsHeld { .. });
        match *spot {
            Spot { doubles: 2.., .. } => [None; 2],
            Spot { cards: 3.., .. } if is_by_cards => [Some(Group::Tier(0)), None],
            Spot { doubles: 1, cards, .. } => {
                [(cards <= MOST_CARDS_DOUBLED).then_some(Group::Tier(0)), None]
            }
            Spot { cards: 2, marks, .. } if marks.chase != Chase::Nothing => [
                tier.map(|tier| Group::Tier(tier.max(1))),
                (tier == Some(0)).then_some(Group::Chasing(marks.chase)),
            ],
            Spot { cards, .. } => {
                let counts_cards = cards > 2 && !self.game.bonuses.is_empty();
                [tier.map(Group::Tier), counts_cards.then_some(Group::Cards(cards))]
            }
        }
    }

    fn entry(&self, slot: Slot) -> Entry {
        let answer = |group| {
            self.by_group.get(&(slot, group)).and_then(|mean| Some((mean.weight, mean.finish()?)))
        };
        let Some((_, usual)) = (0..TIERS).find_map(|tier| answer(Group::Tier(tier))) else {
            // No hand with this total has anything to decide, so the cell is never read.
            let draws =
                slot.section != Section::Doubled && self.game.dealer.draws(slot.row.total(), 2);
            return Entry { occurs: false, ..if draws { Cell::H } else { Cell::S }.into() };
        };
        let entry = Entry::for_answer(&usual);
        if self.game.bonuses.is_empty() {
            return entry;
        }
        let gain_of_hitting = |group| {
            let (weight, answer) = answer(group)?;
            let by_cell =
                entry.choose(&Spot::default(), answer.actions()).unwrap_or(Action::Stand.into());
            Some(weight * (answer.worth_of(Action::Hit.into())?.ev - answer.worth_of(by_cell)?.ev))
        };
        let chases = [Chase::AnySuits, Chase::OneSuit, Chase::NamedSuit];
        Entry {
            hit_from_cards: threshold(3..=MOST_CARDS, |cards| gain_of_hitting(Group::Cards(cards))),
            hit_chasing: threshold(chases.into_iter(), |chase| {
                gain_of_hitting(Group::Chasing(chase))
            }),
            ..entry
        }
    }
}

/// The level from which upwards the gains add up to the most, if they come to anything.
fn threshold<T: Copy>(
    levels: impl DoubleEndedIterator<Item = T>,
    gain: impl Fn(T) -> Option<f64>,
) -> Option<T> {
    let (mut sum, mut best) = (0.0, (0.0, None));
    for (level, gain) in levels.rev().filter_map(|level| Some((level, gain(level)?))) {
        sum += gain;
        if sum > best.0 {
            best = (sum, Some(level));
        }
    }
    best.1
}

/// How the chart plays each hand of a plan.
pub(super) fn policy(game: &Game, chart: &Chart, plan: &Plan, views: &[DealerView]) -> Policy {
    let by_node = plan.nodes().map(|(node, branches)| {
        let mut picks = Picks::default();
        if let [only] = branches {
            picks[0] = only.lanes;
            return picks;
        }
        for (lane, &view) in views.iter().enumerate() {
            let legal = branches.iter().filter(|branch| branch.lanes >> lane & 1 == 1);
            let legal: Actions = legal.map(|branch| branch.choice.action).collect();
            let choice = chart.choice(game, &in_lane(game, &node.spot, view), legal);
            let taken = branches.iter().position(|branch| branch.choice == choice);
            picks[taken.unwrap_or_default()] |= 1 << lane;
        }
        picks
    });
    let by_node: Vec<Picks> = by_node.collect();
    Policy { picks: plan.states.iter().map(|state| by_node[state.node as usize]).collect() }
}
