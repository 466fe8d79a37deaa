//! Each command's flags. They are read as the fields of a request, by the reader that HTTP uses.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Door;
use crate::api::{
    AdviceRequest, ChartFormat, CountRequest, Engine, OddsRequest, Request, Route, ScoreRequest,
    SettleRequest, SimulateRequest, StrategyRequest,
};
use crate::cards::Cards;
use crate::cli::rules_arg::{RulesArg, read_small_file};
use crate::cli::{Failure, Outcome};
use crate::input::{self, Fields, Json, decode_text, value_of};
use crate::problem::{At, Result};

type Flag<'a> = (&'static str, Option<&'a str>);

/// The named flags, as `Flag`s.
macro_rules! flags {
    ($args:expr; $($name:ident),*) => {[$((stringify!($name), $args.$name.as_deref())),*]};
}

fn fields<'a>(flags: impl IntoIterator<Item = Flag<'a>>) -> Result<Fields<'a>> {
    let given = flags.into_iter().filter_map(|(name, text)| Some((name, text?)));
    given.map(|(name, text)| Ok((name.into(), value_of(text.into()).at(name)?))).collect()
}

fn read<'a, R: Route>(flags: impl IntoIterator<Item = Flag<'a>>) -> Result<R> {
    R::read(&Json::Object(fields(flags)?))
}

fn switch(name: &'static str, is_on: bool) -> Flag<'static> {
    (name, is_on.then_some("true"))
}

#[derive(Debug, Args)]
struct ShoeArgs {
    /// Cards gone from the shoe, such as "5 5 K"
    #[arg(long, value_name = "CARDS")]
    seen: Option<String>,
    /// Instead of --seen: the cards left, such as '{"A": 4, "5": 2, "10": 16}'
    #[arg(long, value_name = "JSON")]
    shoe: Option<String>,
}

/// The best action for a hand
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pitboss advise 8 8 --dealer 10 --rules european\n  pitboss advise soft 18 vs 9\n  pitboss advise 10 6 --dealer K --true-count 2"
)]
pub(in crate::cli) struct Advise {
    /// The cards or a total; without --dealer, the whole question in words
    #[arg(required = true)]
    hand: Vec<String>,
    /// The up-card
    #[arg(long, value_name = "CARD")]
    dealer: Option<String>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    cards: ShoeArgs,
    /// Instead of --seen: a Hi-Lo true count
    #[arg(long, allow_negative_numbers = true, value_name = "COUNT")]
    true_count: Option<String>,
    /// How many hands the box holds, if it has split
    #[arg(long, value_name = "HANDS")]
    split_hands: Option<String>,
    /// The only actions to choose from, such as hit,stand
    #[arg(long, value_name = "ACTIONS")]
    allowed: Option<String>,
    /// Whether the dealer has already looked for a blackjack
    #[arg(long, value_name = "true|false")]
    peeked: Option<String>,
    #[command(flatten)]
    pub door: Door,
}

impl Advise {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<AdviceRequest> {
        let hand = self.hand.join(" ");
        let words = self
            .dealer
            .as_ref()
            .map_or_else(|| hand.clone(), |dealer| format!("{hand} vs {dealer}"));
        let asked = match self
            .dealer
            .as_deref()
            .filter(|_| hand.parse::<Cards>().is_ok_and(|cards| cards.len() > 1))
        {
            Some(dealer) => [("hand", Some(hand.as_str())), ("dealer", Some(dealer))],
            None => [("q", Some(words.as_str())), ("dealer", None)],
        };
        let flags = asked
            .into_iter()
            .chain(flags!(self.cards; seen, shoe))
            .chain(flags!(self; true_count, split_hands, allowed, peeked));
        Ok(AdviceRequest { rules: self.rules.spec(engine)?, ..read(flags)? })
    }
}

/// The total of some cards
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pitboss score A 6 K")]
pub(in crate::cli) struct Score {
    /// The cards, in any notation
    #[arg(required = true)]
    cards: Vec<String>,
    /// The hand came from a split, so it is no blackjack
    #[arg(long)]
    from_split: bool,
    /// What numbers mean: values (11 is an ace) or ranks (11 is a jack)
    #[arg(long, value_name = "values|ranks")]
    card_numbers: Option<String>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    pub door: Door,
}

impl Score {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<ScoreRequest> {
        let cards = self.cards.join(" ");
        let flags = [("cards", Some(cards.as_str())), switch("from_split", self.from_split)]
            .into_iter()
            .chain(flags!(self; card_numbers));
        Ok(ScoreRequest { rules: self.rules.spec(engine)?, ..read(flags)? })
    }
}

/// Check a finished round and pay it
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pitboss settle --dealer '9 9' --bet 10 --hand '8 3 K' --hand '8 A' --doubled 1\n  pitboss settle round.json"
)]
pub(in crate::cli) struct Settle {
    /// A settle request as JSON, which can say more than the flags [default: standard input]
    #[arg(conflicts_with = "dealer")]
    file: Option<PathBuf>,
    /// The dealer's cards, the up-card first
    #[arg(long, value_name = "CARDS", requires_all = ["bet", "hand"])]
    dealer: Option<String>,
    /// The original bet
    #[arg(long, value_name = "AMOUNT", requires = "dealer")]
    bet: Option<String>,
    /// A hand's cards; repeat it for a split
    #[arg(long, value_name = "CARDS", requires = "dealer")]
    hand: Vec<String>,
    /// The hands that doubled, counted from 1
    #[arg(long, value_name = "HANDS", value_delimiter = ',', num_args = 0..=1, default_missing_value = "1", requires = "dealer")]
    doubled: Vec<usize>,
    /// The hand surrendered
    #[arg(long, requires = "dealer")]
    surrendered: bool,
    /// Insurance was taken: for half the bet, or for this much
    #[arg(long, value_name = "AMOUNT", num_args = 0..=1, default_missing_value = "true", requires = "dealer")]
    insurance: Option<String>,
    /// The blackjack took even money
    #[arg(long, requires = "dealer")]
    even_money: bool,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    pub door: Door,
}

impl Settle {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<SettleRequest> {
        let request =
            if self.dealer.is_some() { self.round_in_flags()? } else { self.round_in_file()? };
        match (self.rules.is_given(), request.rules.is_left_out()) {
            (false, _) => Ok(request),
            (true, true) => Ok(SettleRequest { rules: self.rules.spec(engine)?, ..request }),
            (true, false) => {
                Err(Failure("the round names its own rules, so leave out --rules".to_owned()))
            }
        }
    }

    fn round_in_file(&self) -> Outcome<SettleRequest> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        SettleRequest::from_json(decode_text(&read_small_file(path)?).as_bytes())
            .map_err(|problem| Failure::in_file(path, problem))
    }

    fn round_in_flags(&self) -> Outcome<SettleRequest> {
        if let Some(missing) =
            self.doubled.iter().find(|&hand| !(1..=self.hand.len()).contains(hand))
        {
            return Err(Failure(format!(
                "--doubled names hand {missing}, but the hands are 1 to {}",
                self.hand.len()
            )));
        }
        let hands = (1..).zip(&self.hand).map(|(number, cards)| {
            let doubled = switch("doubled", self.doubled.contains(&number));
            fields([
                ("cards", Some(cards.as_str())),
                doubled,
                switch("surrendered", self.surrendered),
            ])
            .map(Json::Object)
        });
        let mut seat = fields(
            flags!(self; bet, insurance).into_iter().chain([switch("even_money", self.even_money)]),
        )?;
        seat.push(("hands".into(), Json::List(hands.collect::<Result<_>>()?)));
        let mut round = fields(flags!(self; dealer))?;
        round.push(("seats".into(), Json::List(vec![Json::Object(seat)])));
        Ok(Route::read(&Json::Object(round))?)
    }
}

/// The strategy chart
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pitboss chart --rules american\n  pitboss chart --rules '{\"decks\": 2}' --format svg > chart.svg"
)]
pub(in crate::cli) struct Chart {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    cards: ShoeArgs,
    /// How to write it
    #[arg(long, default_value = "text", value_parser = ["text", "json", "csv", "markdown", "html", "svg"], conflicts_with = "json")]
    format: String,
    #[command(flatten)]
    pub door: Door,
}

impl Chart {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<StrategyRequest> {
        Ok(StrategyRequest {
            rules: self.rules.spec(engine)?,
            ..read(flags!(self.cards; seen, shoe))?
        })
    }

    /// `None` for the terminal's own.
    pub(super) fn format(&self) -> Result<Option<ChartFormat>> {
        (self.format != "text")
            .then(|| input::read(&Json::Text(self.format.as_str().into())))
            .transpose()
    }
}

/// The house edge and the dealer's odds
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pitboss odds --rules single-deck --seen '5 5 6'")]
pub(in crate::cli) struct Odds {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    cards: ShoeArgs,
    #[command(flatten)]
    pub door: Door,
}

impl Odds {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<OddsRequest> {
        Ok(OddsRequest { rules: self.rules.spec(engine)?, ..read(flags!(self.cards; seen, shoe))? })
    }
}

/// The count after some cards, the exact edge now and a Kelly bet
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  pitboss count 2 3 4 5 5 6 6 K --rules vegas-downtown --bankroll 10000"
)]
pub(in crate::cli) struct Count {
    /// The cards seen
    cards: Vec<String>,
    /// The cards seen, as one argument
    #[arg(long, value_name = "CARDS", conflicts_with = "cards")]
    seen: Option<String>,
    /// hi-lo, ko, hi-opt-1, hi-opt-2, omega-2, zen, or tags as JSON [default: hi-lo]
    #[arg(long)]
    system: Option<String>,
    /// The money that there is to bet with
    #[arg(long, value_name = "AMOUNT")]
    bankroll: Option<String>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    pub door: Door,
}

impl Count {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<CountRequest> {
        let seen = self.seen.clone().unwrap_or_else(|| self.cards.join(" "));
        let flags =
            flags!(self; system, bankroll).into_iter().chain([("seen", Some(seen.as_str()))]);
        Ok(CountRequest { rules: self.rules.spec(engine)?, ..read(flags)? })
    }
}

/// Simulate play with a cut card, other seats and a bet ramp
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pitboss simulate --rounds 100000000 --penetration 0.75\n  pitboss simulate --penetration 0.8 --strategy indices --bet-ramp '{\"2\": 4, \"4\": 12}'\n  pitboss simulate --strategy my-chart.json"
)]
pub(in crate::cli) struct Simulate {
    /// How many to deal [default: 1000000]
    #[arg(long)]
    rounds: Option<String>,
    /// Any text; the same seed gives the same answer
    #[arg(long, default_value = "", hide_default_value = true)]
    seed: String,
    /// The fraction dealt before a shuffle [default: 0, a shuffle every round]
    #[arg(long, value_name = "FRACTION")]
    penetration: Option<String>,
    /// Seats in play; the last is measured [default: 1]
    #[arg(long)]
    seats: Option<String>,
    /// chart, exact, indices, or your own chart as JSON or a file [default: chart]
    #[arg(long)]
    strategy: Option<String>,
    /// Units to bet from each true count up
    #[arg(long, value_name = "JSON")]
    bet_ramp: Option<String>,
    /// The counting system [default: hi-lo]
    #[arg(long)]
    system: Option<String>,
    /// For the risk of ruin [default: 1000]
    #[arg(long, value_name = "UNITS")]
    bankroll: Option<String>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    pub door: Door,
}

impl Simulate {
    pub(super) fn request(&self, engine: &Engine) -> Outcome<SimulateRequest> {
        let is_path =
            |text: &&str| text.contains(['.', '/', '\\']) && !text.trim_start().starts_with('{');
        let file = self
            .strategy
            .as_deref()
            .filter(is_path)
            .map(|path| read_small_file(Path::new(path)))
            .transpose()?;
        let chart = file.as_deref().map(decode_text);
        let strategy = [("strategy", chart.as_deref().or(self.strategy.as_deref()))];
        let flags = flags!(self; rounds, penetration, seats, bet_ramp, system, bankroll)
            .into_iter()
            .chain(strategy);
        Ok(SimulateRequest {
            rules: self.rules.spec(engine)?,
            seed: self.seed.clone(),
            ..read(flags)?
        })
    }
}
