//! The index plays, ranked by what they gain under a ramp.

use super::response::PlanPlay;
use crate::cards::Value;
use crate::rules::Action;
use crate::simulate::{Census, Counting, Ramp, Sample};
use crate::solver::{Chart, Choice, Entry, Indices};
use crate::sorting::Arrange;

fn code(entry: &Entry) -> String {
    match entry.multiple {
        Choice::PLAIN => entry.cell.to_string(),
        multiple => format!("{} x{multiple}", entry.cell),
    }
}

pub(super) fn ranked(
    indices: &Indices,
    chart: &Chart,
    sample: &Sample<Census>,
    ramp: &Ramp,
) -> Vec<PlanPlay> {
    let gain = |place: usize| {
        sample.estimate(|census| ramp.mean(census, |at, units| units * at.gains[place]))
    };
    let headings = chart.columns.printed();
    let plays = indices.plays.iter().enumerate().filter_map(|(place, play)| {
        let (_, heading) = headings.iter().find(|(column, _)| *column == play.slot.column)?;
        let usual = chart.entry(play.slot);
        let above = play.below == *usual || (play.above != *usual && play.index >= 0.0);
        let [own, other] = if above { [play.above, play.below] } else { [play.below, play.above] };
        Some(PlanPlay {
            hand: play.slot.row.to_string(),
            dealer: heading.clone(),
            index: Counting::rounded(play.index),
            above,
            play: code(&own),
            instead_of: code(&other),
            gain: gain(place),
        })
    });
    let insurance = indices.insurance.map(|index| PlanPlay {
        hand: Action::Insurance.to_string(),
        dealer: Value::ACE.to_string(),
        index: Counting::rounded(index),
        above: indices.insures_at(index),
        play: Action::Insurance.to_string(),
        instead_of: Action::Decline.to_string(),
        gain: gain(indices.plays.len()),
    });
    let mut plays: Vec<_> = plays.chain(insurance).filter(|play| play.gain.value > 0.0).collect();
    plays.arrange_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
    plays
}
