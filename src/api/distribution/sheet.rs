//! The one-page sheet for a test lab.

use maud::{Markup, html};

use super::response::{Distribution, NetChance};
use super::wording::{chance, net, one_in, percent};
use crate::api::SideBetOdds;
use crate::api::page::{headlines, page, table};
use crate::plot::{Axis, Ink, Plot};
use crate::rules::Rules;
use crate::sorting::Arrange;

/// As many nets as the page has room for, and the tables that they are set in.
const MOST_NETS: usize = 33;
const NET_TABLES: usize = 3;
/// The plot goes down to this power of ten.
const LEAST_POWER: i32 = -8;
const SPREAD_95: f64 = 1.96;

pub(super) fn write(all: &Distribution) -> String {
    let frequencies = all.frequencies();
    let (general, bonuses) =
        frequencies.split_at(frequencies.partition_point(|table| table.0 != "bonus"));
    let body = html! {
        (rules(&all.rules))
        (headlines(&all.headlines()))
        p { (all.basis()) }
        h2 { "The net of a round" }
        (plot(&all.outcomes))
        div.beside { (nets(&all.outcomes)) }
        h2 { "How often" }
        div.beside {
            @for (name, rows) in general { (how_often(name, rows)) }
        }
        div.beside {
            @for (name, rows) in bonuses {
                @for rows in rows.chunks(rows.len().div_ceil(NET_TABLES)) { (how_often(name, rows)) }
            }
        }
        h2 { "The return over many rounds" }
        (ranges(all))
        h2 { "Side bets" }
        @if all.side_bets.is_empty() {
            p { "None is priced: that takes a full shoe or the cards seen, and a bet on offer." }
        } @else {
            div.bets { (table(["bet", "pays", "wins", "house edge"], all.side_bets.iter().map(side_bet))) }
        }
        footer { "Worked out by pitboss " (env!("CARGO_PKG_VERSION")) "." }
    };
    page("Blackjack: return and volatility", include_str!("sheet.css"), body)
}

/// Every rule, with those that tell the game apart first.
fn rules(rules: &Rules) -> Markup {
    let summary = rules.summary();
    let fields = Rules::FIELDS.iter().filter(|&&field| field != "side_bets");
    let is_said = |phrase: &String| format!(", {summary},").contains(&format!(", {phrase},"));
    let others: Vec<String> =
        fields.filter_map(|field| rules.phrase(field)).filter(|phrase| !is_said(phrase)).collect();
    html! {
        p { b { "Rules: " } (summary) "." }
        p { small { "Also: " (others.join(", ")) "." } }
    }
}

fn plot(outcomes: &[NetChance]) -> Markup {
    let least = 10_f64.powi(LEAST_POWER);
    let shown: Vec<&NetChance> = outcomes.iter().filter(|own| own.probability > least).collect();
    let gaps = shown.windows(2).map(|pair| pair[1].net - pair[0].net);
    let width = 0.8 * gaps.fold(0.5, f64::min);
    let across = Axis::around(shown.iter().flat_map(|own| [own.net - width, own.net + width]));
    let label = |power| match power {
        0 => "1".to_owned(),
        _ if power % 2 == 0 => format!("1e{power}"),
        _ => String::new(),
    };
    let up = Axis::powers(LEAST_POWER, 0, label);
    let mut plot = Plot::sized([860.0, 160.0], across.ticked(|at, _| net(at)), up);
    for own in shown {
        let ink = if own.net < 0.0 { Ink::Contrast } else { Ink::Main };
        let tip = format!("{}: {}", net(own.net), chance(own.probability));
        plot.bar(ink, own.net, width, [least, own.probability], &tip);
    }
    plot.figure("The chance of each net", "The chance of each net, on a logarithmic scale.")
}

/// The likeliest nets, in rising order, and one row for the rest.
fn nets(outcomes: &[NetChance]) -> Markup {
    let mut likeliest = outcomes.to_vec();
    likeliest.arrange_by(|a, b| b.probability.total_cmp(&a.probability));
    let rest = likeliest.split_off(if outcomes.len() > MOST_NETS {
        MOST_NETS - 1
    } else {
        outcomes.len()
    });
    likeliest.arrange_by(|a, b| a.net.total_cmp(&b.net));
    let mut rows: Vec<_> = likeliest.iter().map(|own| (net(own.net), own.probability)).collect();
    if !rest.is_empty() {
        rows.push((format!("{} others", rest.len()), rest.iter().map(|own| own.probability).sum()));
    }
    html! {
        @for rows in rows.chunks(rows.len().div_ceil(NET_TABLES).max(1)) {
            (table(["net", "chance", "one in"], rows.iter().map(row)))
        }
    }
}

fn row((name, per_round): &(String, f64)) -> [String; 3] {
    [name.clone(), chance(*per_round), one_in(*per_round)]
}

fn how_often(name: &str, rows: &[(String, f64)]) -> Markup {
    table([name, "per round", "one in"], rows.iter().map(row))
}

fn ranges(all: &Distribution) -> Markup {
    let range = |rounds: f64| {
        let margin = SPREAD_95 * all.standard_deviation / f64::from(all.seats) / rounds.sqrt();
        format!("{:.2} to {:.2}%", (all.rtp - margin) * 100.0, (all.rtp + margin) * 100.0)
    };
    let [a, b, c, d, e] = [1e3, 1e4, 1e5, 1e6, 1e7].map(range);
    let heads = ["rounds", "1,000", "10,000", "100,000", "1,000,000", "10,000,000"];
    table(heads, [["95% range, by the normal approximation".to_owned(), a, b, c, d, e]])
}

fn side_bet(bet: &SideBetOdds) -> [String; 4] {
    let lines = bet.outcomes.iter().map(|line| format!("{} {}", line.name, line.pays));
    let wins = bet.outcomes.iter().fold(0.0, |sum, line| sum + line.probability);
    let pays = lines.collect::<Vec<_>>().join(", ").replace('_', " ");
    [bet.name.to_string(), pays, percent(wins), percent(bet.house_edge)]
}
