//! Every vector path that this CPU has, against the scalar one; and work that is shared or
//! skipped, against the same work done alone and in full.

use pulp::{Scalar, Scalar128b, Scalar256b, Scalar512b, Simd};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::across::Across;
use super::counts::Counts;
use super::draws::DRAWS;
use super::kernel::{Job, Sums};
use super::stems::{Stem, Threats};
use super::terms::Program;
use super::{HouseEdge, Question, Row, Section, Slot, Solution, drift};
use crate::cards::{Decks, Pool, Shoe, Value};
use crate::rules::{Action, Catalog, Dealer22, DealerShows, DealerView, Game, Rules};

/// Every chance that the job's stems want, by contest and then by stem.
fn wanted_chances(job: &Job<'_>, simd: impl Simd) -> Vec<f64> {
    let mut by_contest = vec![Vec::new(); job.program.contests];
    job.run_with(simd, &mut |sums: Sums<'_>| {
        for (lane, stem) in job.stems[sums.stems].iter().enumerate() {
            let levels = sums.chances.chunks(job.program.views.len());
            let wanted = levels.take(stem.end_of(sums.contest).into()).skip(stem.lowest.into());
            let views = wanted.flat_map(|views| views.iter().enumerate());
            let views = views.filter(|(view, _)| stem.views >> view & 1 == 1);
            by_contest[sums.contest].extend(views.map(|(_, chances)| chances[lane]));
        }
    });
    by_contest.concat()
}

fn assert_lanes_add_up(simd: impl Simd) {
    let rising = Across::of(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
    let falling = Across::splat(simd, 9.0) - rising;
    let sums = (rising + 1.0).plus(rising, falling * 2.0);
    assert_eq!(sums.1, [1.0, 18.0, 31.0, 40.0, 45.0, 46.0, 43.0, 36.0, 25.0, 10.0]);
    assert_eq!(sums.exceeds(Across::splat(simd, 18.0)), 0b01_1111_1100);
    let mixed = rising.or_outside(0b10_0000_0110, falling);
    assert_eq!(mixed.1, [9.0, 1.0, 2.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 9.0]);
}

fn assert_matches_scalar(simd: impl Simd) {
    assert_lanes_add_up(simd);
    let counts = Counts::of(&Shoe::from_counts([7, 0, 24, 13, 19, 24, 1, 22, 24, 80]));
    let cases = [
        (Value::ACE, DealerShows::One),
        (Value::ALL[2], DealerShows::Both),
        (Value::TEN, DealerShows::One),
    ];
    for (pivot, dealer_shows) in cases {
        let (dealer_22, dealer_charlie) = (Dealer22::Push, Some(7));
        let game = Game::new(Rules { dealer_shows, dealer_22, dealer_charlie, ..Rules::default() });
        let draws = DRAWS.iter().filter(|draw| draw.counts[pivot.index()] == 0);
        let draws = draws.filter(|draw| counts.stock().can_give(draw.removed));
        // Neighbours want different views, contests and levels.
        let stems = (0..100).zip(draws).map(|(number, draw): (u8, _)| {
            let mut stem = Stem::new(draw.removed);
            for level in number % 2..2 + number % 5 {
                let contests = 0x7f << ((number + level) % 7) & 0x7f;
                stem.want(0x3ff << (number / 12), Threats([contests, 0]), level);
            }
            stem
        });
        let program = &Program::get(game.dealer, pivot, &game.deal.views()[..10], &counts, 0);
        let job = Job { program, counts, stems: &stems.collect::<Vec<_>>() };
        let (wide, scalar) = (wanted_chances(&job, simd), wanted_chances(&job, Scalar));
        assert_eq!(wide.len(), scalar.len());
        assert!(scalar.iter().any(|&chance| chance > 0.3));
        for (wide, scalar) in wide.iter().zip(scalar) {
            assert!((wide - scalar).abs() < 1e-13, "{wide} is not {scalar}");
        }
    }
}

/// Plain code with the lanes of NEON, AVX2 and AVX-512, so that each width is tested on any CPU.
#[test]
fn every_width_matches_scalar() {
    assert_matches_scalar(Scalar128b);
    assert_matches_scalar(Scalar256b);
    assert_matches_scalar(Scalar512b);
}

#[test]
fn every_instruction_set_here_matches_scalar() {
    #[cfg(target_arch = "x86_64")]
    {
        pulp::x86::V3::try_new().into_iter().for_each(assert_matches_scalar);
        pulp::x86::V4::try_new().into_iter().for_each(assert_matches_scalar);
    }
    #[cfg(target_arch = "aarch64")]
    pulp::aarch64::Neon::try_new().into_iter().for_each(assert_matches_scalar);
}

#[test]
fn games_solved_together_have_the_edges_that_they_have_alone() {
    let base = Rules { decks: Decks::Count(1), ..Rules::default() };
    let is_wanted = |other: &Rules| {
        other.for_strategy() != base.for_strategy() && other.decks == base.decks && !other.switch
    };
    let games: Vec<Game> = base.variations().into_iter().filter(is_wanted).map(Game::new).collect();
    assert!(games.len() > 60);
    for (game, together) in games.iter().zip(HouseEdge::of_games(&games).unwrap()) {
        let alone = Solution::of_full_shoe(game).unwrap();
        // To the last bit, so that a rule with no effect is said to have none.
        let change = game.differences_from(&base);
        assert_eq!((together.edge, together.caveat), (alone.house_edge, alone.caveat), "{change}");
    }
}

#[test]
fn shoes_solved_together_have_the_edges_that_they_have_alone() {
    let game = Game::new(Rules { resplit_aces: true, ..Rules::default() });
    let counts = Counts::of(&Shoe::from_counts([6, 2, 1, 5, 3, 7, 2, 4, 3, 20]));
    let pool = Pool::full(game.pack);
    let together = HouseEdge::without_each(&game, counts, &pool, &Value::ALL).unwrap();
    for (card, together) in Value::ALL.into_iter().zip(together) {
        let alone = Solution::of_counts(&game, counts.without(card, 1), &pool).unwrap();
        assert!((together.edge - alone.house_edge).abs() < 1e-13, "without {card}");
    }
}

/// What each action is worth to two cards, before any peek. A question prunes nothing.
fn asked(game: &Game, counts: Counts, hand: [Value; 2], up: Value) -> super::Answer {
    let cards = hand.map(Value::card);
    let spot = game.spot(&cards, 1, DealerView::Up(up));
    let unseen = counts.without_each(hand).without(up, 1);
    Question::new(cards[..].into(), spot, unseen, Pool::full(game.pack)).play(game).unwrap()
}

fn lopsided_shoe(random: &mut impl Rng, most: u32) -> Counts {
    let mut counts = [(); Value::COUNT].map(|()| 3 + random.next_u32() % most);
    counts[Value::TEN.index()] *= 3;
    Counts::of(&Shoe::from_counts(counts.map(|count| count as _)))
}

#[test]
fn pruned_splits_leave_the_edge_that_each_deal_has_when_solved_in_full() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(21);
    let liberal = Rules { resplit_aces: true, hit_split_aces: true, ..Rules::default() };
    let strict = Rules { double_after_split: false, ..Rules::default() };
    for (rules, most) in [&liberal, &strict].into_iter().flat_map(|r| [6, 12, 40].map(|n| (r, n))) {
        let (game, counts) = (Game::new(rules.clone()), lopsided_shoe(&mut random, most));
        let mut net = 0.0;
        for (up, low) in Value::ALL.into_iter().flat_map(|up| Value::ALL.map(|low| (up, low))) {
            for hand in Value::ALL[low.index()..].iter().map(|&high| [low, high]) {
                let chance = counts.chance(up) * counts.without(up, 1).chance_dealt(hand);
                net += chance * asked(&game, counts, hand, up).best().1.ev;
            }
        }
        let solved = Solution::of_counts(&game, counts, &Pool::full(game.pack)).unwrap();
        assert!((solved.house_edge + net).abs() < 1e-13, "{:?}", counts.by_value);
    }
}

#[test]
fn one_card_fewer_moves_a_hand_by_less_than_its_bound() {
    let (game, mut random) = (Game::new(Rules::default()), Xoshiro256PlusPlus::seed_from_u64(22));
    let mut nearest = 0.0_f64;
    for most in [6, 12, 40] {
        let counts = lopsided_shoe(&mut random, most).with_each(Value::ALL);
        for (up, card) in Value::ALL.into_iter().flat_map(|up| Value::ALL.map(|card| (up, card))) {
            let (hand, fewer) = ([card, Value::ALL[3]], counts.without(card, 1));
            let unseen = fewer.without_each(hand).without(up, 1);
            let chance = drift::chance_of_change(&game, card, DealerView::Up(up), &unseen);
            let stand = |counts| asked(&game, counts, hand, up).worth_of(Action::Stand.into());
            // A hand that stands wins or loses one bet.
            let moved = (stand(counts).unwrap().ev - stand(fewer).unwrap().ev).abs() / 2.0;
            nearest = nearest.max(moved / chance);
        }
    }
    assert!((0.01..1.0).contains(&nearest), "{nearest}");
}

#[test]
fn a_part_of_a_chart_has_the_cells_of_the_whole() {
    let catalog = Catalog::built_in();
    let games = catalog.sets().iter().map(|set| set.rules.game());
    for (turn, game) in games.filter(|game| game.dealer_shows != DealerShows::Both).enumerate() {
        let (views, whole) = (game.deal.views(), Solution::of_full_shoe(game).unwrap().chart);
        for (step, &view) in views.iter().enumerate() {
            let pair = Value::ALL[(turn + step) % Value::COUNT];
            let part = Solution::part_of_chart(game, view, &[pair]).unwrap();
            for section in [Section::Plain, Section::Token, Section::Doubled] {
                for (row, cards) in Row::totals().chain([Row::Pair(pair)]).zip((2..6).cycle()) {
                    let slot = Slot { section, row, column: whole.columns.place(view, cards) };
                    assert_eq!(part.entry(slot), whole.entry(slot), "set {turn}, {slot:?}");
                }
            }
        }
    }
}
