//! The headers that logs use, in small letters with only letters and digits kept.

use crate::audit::Field;

/// A field, the headers that surely mean it, and those that do if no sure one is there.
type Spellings = (Field, &'static str, &'static str);

#[rustfmt::skip]
pub(super) const FIELDS: [Spellings; Field::COUNT] = [
    (Field::Id, "id roundid gameid handid",
        "round roundno roundnumber game gameno gamenumber handno handnumber"),
    (Field::Bet, "bet stake wager betamount stakeamount wageramount betsize initialbet originalbet \
        mainbet basebet", ""),
    (Field::Player, "playercards playerhand playerhands playerfinal playerscards playershand \
        playerfinalhand finalplayerhand", "player hand hands cards"),
    (Field::Dealer, "dealercards dealerhand dealerfinal dealerscards dealershand dealerfinalhand \
        finaldealerhand housecards househand", "dealer house croupier"),
    (Field::DealerUp, "dealerup dealerupcard upcard", ""),
    (Field::Dealt, "dealt initialhand", ""),
    (Field::Actions, "actions actionstaken playeractions moves decisions", ""),
    (Field::Doubled, "doubled double doubledown doubleddown isdoubled isdouble diddouble",
        "doubleamount doublebet dd"),
    (Field::Surrendered, "surrendered surrender issurrendered issurrender didsurrender", ""),
    (Field::HalfWin, "halfwin", ""),
    (Field::Insurance, "insuranceamount insurancebet insurancestake",
        "insurance insured tookinsurance isinsured"),
    (Field::EvenMoney, "evenmoney", ""),
    (Field::PerfectPairs, "perfectpairs perfectpairsbet", ""),
    (Field::TwentyOnePlusThree, "twentyoneplusthree 21plus3 213", ""),
    (Field::LuckyLadies, "luckyladies luckyladiesbet", ""),
    (Field::Buster, "buster busterbet", ""),
    (Field::Net, "net netwin netresult netamount netprofit netpayout netwinnings paidnet profit \
        profitloss pnl", "pl"),
    (Field::Returned, "returned totalreturn totalreturned amountreturned paidreturned gross \
        grosswin grosspayout grossreturn", "return"),
    (Field::Refused, "refused", ""),
];

/// Headers of what was paid that do not say whether the stake is in it: sure, then possible.
pub(super) const PAID: [&str; 2] = [
    "win winnings won payout paid payoff prize winamount amountwon payoutamount totalwin \
     totalpayout plwinamt",
    "result winloss amount",
];

/// What comes before the number where each card has a column.
pub(super) const PLAYER_CARD: &str = "card playercard pcard player pc p";
pub(super) const DEALER_CARD: &str = "dealercard dealcard dcard dealer dc d";

/// The columns that mark the layout of the blackjack-simulator data set: its `win` is the net,
/// and every bet is 1.
pub(super) const SIMULATOR: [&str; 4] = ["playerfinal", "dealerfinal", "actionstaken", "win"];

/// The line on what a test case checks.
pub(super) const ABOUT: &str = "about";

pub(super) fn is_among(spellings: &str, key: &str) -> bool {
    spellings.split(' ').any(|spelling| spelling == key)
}
