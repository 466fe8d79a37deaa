//! Rounding winnings to the smallest chip.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Money, MoneyInput, Ratio};

/// Which way a fraction of the unit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RoundingMode {
    /// To the house.
    Down,
    /// To the player.
    Up,
    /// To the nearer unit; an exact half goes to the player.
    HalfUp,
    /// To the nearer unit; an exact half goes to the even one.
    HalfEven,
}

/// How winnings at odds other than 1:1 are rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Rounding {
    /// The smallest amount that the table pays.
    #[schema(value_type = MoneyInput)]
    pub unit: Money,
    /// Which way a fraction of the unit goes.
    pub mode: RoundingMode,
}

impl Default for Rounding {
    fn default() -> Self {
        Self { unit: Money::SMALLEST, mode: RoundingMode::Down }
    }
}

impl Rounding {
    /// What `stake` wins at `odds`. Even odds are never rounded.
    pub(crate) fn winnings(self, stake: Money, odds: Ratio) -> Money {
        if odds == Ratio::EVENS {
            return stake;
        }
        let (won, staked) = odds.terms();
        let dividend = stake.units() * i128::from(won);
        let divisor = self.unit.units() * i128::from(staked);
        let (whole, rest) = (dividend / divisor, dividend % divisor);
        let up = match self.mode {
            RoundingMode::Down => false,
            RoundingMode::Up => rest > 0,
            RoundingMode::HalfUp => 2 * rest >= divisor,
            RoundingMode::HalfEven => 2 * rest > divisor || (2 * rest == divisor && whole % 2 == 1),
        };
        Money::from_units((whole + i128::from(up)) * self.unit.units())
    }
}
