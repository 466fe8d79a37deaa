//! Auditing a game's logs.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Engine, Route};
use crate::audit::{
    Audit, Balances, Basis, Bounds, DEFAULT_CONFIDENCE, DecimalMark, Field, Mapping, Report,
    ReportFormat, Rows, Sharing, Unmarked, limits,
};
use crate::cards::CardNumbers;
use crate::money::{Money, MoneyInput};
use crate::problem::{At, Code, Result};
use crate::rules::RulesSpec;

/// How to audit a log. Whatever is left out of how to read it is worked out from the log.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[schema(as = AuditQuery)]
#[non_exhaustive]
pub struct AuditRequest {
    /// The rules to hold the game to. Left out, each round's own `rules` are used, or `classic`.
    #[serde(default)]
    pub rules: RulesSpec,
    /// How to write the report.
    #[serde(default)]
    pub(crate) format: ReportFormat,
    /// How often a fair deal is to pass all its tests: from 0.5 to 0.999999, and 0.999 if left out.
    pub confidence: Option<f64>,
    /// A column or field to break the report down by, such as `table` or `player_id`; or `day`.
    pub by: Option<String>,
    /// Whether to check only each round's play and payout, which is quicker.
    #[serde(default)]
    pub payouts_only: bool,
    /// What the report is to call the log; `request body` if left out.
    pub(crate) name: Option<String>,
    /// How many findings to list: from 1,000, which is the default, to 10,000.
    pub max_findings: Option<usize>,
    /// Adds `overview` to the JSON report.
    #[serde(default)]
    pub overview: bool,
    /// A JSON object that gives the header or JSON path of each field that is not recognised,
    /// such as `{"bet": "Einsatz", "player": "hands[*].cards"}`.
    #[schema(value_type = Option<String>)]
    #[serde(default)]
    columns: BTreeMap<Field, String>,
    /// Whether a column such as `win` or `payout` includes the stake.
    amounts: Option<Basis>,
    /// Whether the log's amounts are in hundredths.
    #[serde(default)]
    cents: bool,
    /// The bet, for a log that has none.
    #[schema(value_type = Option<MoneyInput>)]
    stake: Option<Money>,
    /// What a card written as a number means.
    card_numbers: Option<CardNumbers>,
    /// The log's decimal mark, where an amount such as `1,250` leaves it in doubt.
    decimal: Option<DecimalMark>,
    /// The sheet of a workbook that holds several logs.
    sheet: Option<String>,
    /// The path of the array of rounds in a JSON document.
    rounds: Option<String>,
    /// The path of the array of seats in a JSON round.
    seats: Option<String>,
    /// What one row is.
    rows: Option<Rows>,
    /// Which hands may have doubled with nothing but the money to show it.
    unmarked_doubles: Option<Unmarked>,
    /// Which neighbouring rows with the same dealer's cards are seats at one deal.
    shared_dealer: Option<Sharing>,
    /// How the balances run.
    balances: Option<Balances>,
    /// The values of the `event` column that end a round.
    #[serde(default)]
    closing_events: Vec<String>,
    /// Those that do not.
    #[serde(default)]
    other_events: Vec<String>,
}

impl Route for AuditRequest {
    const NAME: &'static str = "audit";
    const SUMMARY: &'static str = "Check that a game's log was played, paid and dealt by the rules";
    const EXAMPLE: &'static str = r#"{"rules": "american"}"#;
    const IS_LOOKUP: bool = false;
}

/// A query has a mapping's settings beside its own, and `flatten` would let a misspelt one pass.
macro_rules! mapped {
    ($($setting:ident),*) => {
        impl AuditRequest {
            pub(crate) fn with_mapping(self, Mapping { $($setting),* }: Mapping) -> Self {
                Self { $($setting,)* ..self }
            }

            fn mapping(&self) -> Mapping {
                let Self { $($setting,)* .. } = self.clone();
                Mapping { $($setting),* }
            }
        }
    };
}

mapped!(
    columns,
    amounts,
    cents,
    stake,
    card_numbers,
    decimal,
    sheet,
    rounds,
    seats,
    rows,
    unmarked_doubles,
    shared_dealer,
    balances,
    closing_events,
    other_events
);

impl AuditRequest {
    /// The HTTP route.
    pub const PATH: &str = "/v1/audit";

    /// Reads logs as the contents of a TOML or JSON mapping file say.
    pub fn with_mapping_file(self, file: &[u8]) -> Result<Self> {
        Ok(self.with_mapping(Mapping::from_file(file)?))
    }

    /// Audits a log in any format. A round that cannot be read is a finding; a log in which no
    /// round can be found, or that can be read in two ways, is a problem.
    ///
    /// ```
    /// use pitboss::api::{AuditRequest, Engine};
    ///
    /// let log = "bet,player,dealer,net\n10,A K,9 9,12\n";
    /// let report = AuditRequest::default().audit(&Engine::new(), log.as_bytes())?;
    /// assert_eq!((report.mismatched, report.underpaid), (1, "3".parse()?));
    /// # Ok::<(), pitboss::Problem>(())
    /// ```
    pub fn audit(&self, engine: &Engine, log: impl Read) -> Result<Report> {
        self.audit_all(engine, [("log".to_owned(), log)])
    }

    /// Audits several logs as one, each with the name that the report is to give it.
    pub fn audit_all<R: Read>(
        &self,
        engine: &Engine,
        logs: impl IntoIterator<Item = (String, R), IntoIter: ExactSizeIterator>,
    ) -> Result<Report> {
        self.audit_within(Bounds::LOCAL, engine, logs.into_iter())
    }

    /// Refuses what is wrong whatever the log.
    pub(crate) fn check(&self, engine: &Engine) -> Result<()> {
        self.stake.map(Money::as_stake).transpose().at("stake")?;
        if self.confidence.is_some_and(|confidence| !(0.5..=0.999_999).contains(&confidence)) {
            let detail = "the confidence is from 0.5 to 0.999999, such as 0.99";
            return Err(Code::InvalidField.because(detail).at("confidence"));
        }
        let listable = limits::LISTED_FINDINGS..=limits::MOST_LISTED_FINDINGS;
        if self.max_findings.is_some_and(|most| !listable.contains(&most)) {
            let detail = "a report lists from 1,000 to 10,000 findings";
            return Err(Code::InvalidField.because(detail).at("max_findings"));
        }
        engine.rules(&self.rules).map(drop)
    }

    pub(crate) fn audit_within<R: Read>(
        &self,
        bounds: Bounds,
        engine: &Engine,
        logs: impl ExactSizeIterator<Item = (String, R)>,
    ) -> Result<Report> {
        let mapping = self.mapping();
        let audit = self.setting(bounds, engine, &mapping)?;
        let mut report = audit.run(logs, &|rules| engine.full_solution(rules).ok())?;
        if let Some(returns) = report.returns.as_mut().filter(|_| !self.payouts_only) {
            let rules = &report.rules;
            returns.prefer_enumerated(rules.game(), || engine.rough_distribution(rules, None).ok());
        }
        if self.overview {
            report.add_overview();
        }
        Ok(report)
    }

    /// A log's own columns, within a server's bounds.
    pub(crate) fn preview(&self, engine: &Engine, log: impl Read) -> Result<crate::audit::Preview> {
        self.setting(Bounds::SHARED, engine, &self.mapping())?.preview(log)
    }

    fn setting<'a>(
        &'a self,
        bounds: Bounds,
        engine: &'a Engine,
        mapping: &'a Mapping,
    ) -> Result<Audit<'a>> {
        self.check(engine)?;
        Ok(Audit {
            rules: (!self.rules.is_left_out()).then(|| engine.rules(&self.rules)).transpose()?,
            catalog: engine.catalog(),
            mapping,
            bounds,
            payouts_only: self.payouts_only,
            confidence: self.confidence.unwrap_or(DEFAULT_CONFIDENCE),
            by: self.by.as_deref(),
            most_listed: self.max_findings.unwrap_or(limits::LISTED_FINDINGS),
            glimpse: None,
        })
    }
}
