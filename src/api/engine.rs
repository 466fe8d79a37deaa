//! The named rule sets and the solved tables that requests are answered from.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::distribution::Distributions;
use super::kept::Kept;
use super::shoe::Unseen;
use crate::cards::Pool;
use crate::parallel;
use crate::problem::{At, Result};
use crate::rules::{Catalog, Game, RuleSet, Rules, RulesSpec};
use crate::solver::Solution;

/// About so many parts of a chart cost as much as all of it.
const PARTS_BEFORE_A_SOLVE: u64 = 4;
const DEFAULT_CACHE_BYTES: u64 = 32 << 20;

/// Answers requests. It solves a table when one is first needed, and keeps it. Share one engine
/// between threads rather than making several.
pub struct Engine {
    catalog: Catalog,
    /// One for each named set, never evicted.
    held: Vec<Held>,
    others: OnceLock<Kept>,
    cache_bytes: u64,
    pub(super) distributions: Distributions,
    pub(crate) table_hits: AtomicU64,
    pub(crate) table_solves: AtomicU64,
}

struct Held {
    for_strategy: Rules,
    solution: OnceLock<Result<Arc<Solution>>>,
    parts_asked_for: AtomicU64,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_catalog(Catalog::built_in(), DEFAULT_CACHE_BYTES)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("rule_sets", &self.held.len()).finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with the built-in rule sets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the named rule sets in the contents of a TOML or JSON file.
    pub fn with_rulesets(mut self, file: &[u8]) -> Result<Self> {
        self.catalog.add_file(file)?;
        Ok(Self::with_catalog(self.catalog, self.cache_bytes))
    }

    /// Bounds the memory kept for tables other than those of the named sets. The default is 32 MiB.
    #[must_use]
    pub fn with_cache_bytes(self, bytes: u64) -> Self {
        Self { others: OnceLock::new(), cache_bytes: bytes, ..self }
    }

    fn with_catalog(catalog: Catalog, cache_bytes: u64) -> Self {
        let held = catalog.sets().iter().map(|set| Held {
            for_strategy: set.rules.for_strategy(),
            solution: OnceLock::new(),
            parts_asked_for: AtomicU64::new(0),
        });
        let (held, others) = (held.collect(), OnceLock::new());
        let (distributions, table_hits, table_solves) = Default::default();
        Self { catalog, held, others, cache_bytes, distributions, table_hits, table_solves }
    }

    /// Solves every named set now, so that no request has to wait for one.
    pub fn precompute(&self) {
        // Switch is most of the work, and is spread over the threads by itself.
        let (wide, narrow): (Vec<_>, _) =
            self.held.iter().partition(|held| held.for_strategy.switch);
        parallel::map(&narrow, |held| self.held_solution(held).is_ok());
        wide.into_iter().for_each(|held| drop(self.held_solution(held)));
    }

    /// The rules that a request's `rules` field stands for.
    pub fn rules(&self, spec: &RulesSpec) -> Result<RuleSet> {
        self.catalog.resolve(spec).at("rules")
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The named set that is played just as these rules are.
    fn held(&self, rules: &RuleSet) -> Option<&Held> {
        let named = self.catalog.sets().iter().position(|set| set.rules.is(rules));
        named.map(|place| &self.held[place]).or_else(|| {
            let for_strategy = rules.for_strategy();
            self.held.iter().find(|held| held.for_strategy == for_strategy)
        })
    }

    fn held_solution(&self, held: &Held) -> Result<Arc<Solution>> {
        let solve = || Solution::of_full_shoe(&Game::new(held.for_strategy.clone())).map(Arc::new);
        let solved = held.solution.get();
        solved
            .unwrap_or_else(|| parallel::shared_solve(|| held.solution.get_or_init(solve)))
            .clone()
    }

    /// Whether to work out just the part of a named set's chart that one hand reads. The first few
    /// questions do, so that a program which has only just started need not wait for a whole table.
    pub(super) fn prefers_a_part(&self, rules: &RuleSet) -> bool {
        self.held(rules).is_some_and(|held| {
            held.solution.get().is_none()
                && held.parts_asked_for.fetch_add(1, Ordering::Relaxed) < PARTS_BEFORE_A_SOLVE
        })
    }

    pub(crate) fn full_solution(&self, rules: &RuleSet) -> Result<Arc<Solution>> {
        match self.held(rules) {
            Some(held) => self.held_solution(held),
            None => self.solution(rules, &Unseen::full(rules.game().pack)),
        }
    }

    /// Callers who miss together share one solve.
    pub(super) fn solution(&self, rules: &RuleSet, unseen: &Unseen) -> Result<Arc<Solution>> {
        let game = rules.game();
        // Where only values matter, shoes that differ in ranks and suits share a solution.
        let pool = if game.sees_only_values() { Pool::full(game.pack) } else { unseen.pool };
        let unseen = Unseen { pool, ..*unseen };
        if unseen == Unseen::full(game.pack)
            && let Some(held) = self.held(rules)
        {
            return self.held_solution(held);
        }
        let cache = self.others.get_or_init(|| Kept::within(self.cache_bytes));
        let key = (rules.for_strategy(), unseen);
        if let Some(table) = cache.get(&key) {
            self.table_hits.fetch_add(1, Ordering::Relaxed);
            return Ok(table);
        }
        let solve =
            || Solution::solve(&Game::new(key.0.clone()), &unseen.shoe, &unseen.pool).map(Arc::new);
        let (table, is_fresh) = parallel::shared_solve(|| cache.get_or_solve(&key, solve))?;
        let counter = if is_fresh { &self.table_solves } else { &self.table_hits };
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(table)
    }
}
