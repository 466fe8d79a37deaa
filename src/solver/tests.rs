//! Every vector path that this CPU has, against the scalar one.

use pulp::{Scalar, Scalar128b, Scalar256b, Scalar512b, Simd};

use super::kernel::Job;
use super::odds::Counts;
use super::plan::{Plan, Start};
use super::terms::Program;
use crate::cards::{Shoe, Value};
use crate::rules::Rules;

fn assert_matches_scalar(simd: impl Simd) {
    let rules = Rules { dealer_hits_soft_17: true, ..Rules::default() };
    let plan = Plan::new(&rules, Start::default(), &Value::ALL);
    let counts = Counts::of(&Shoe::from_counts([7, 0, 24, 3, 19, 24, 1, 22, 24, 80]));
    for pivot in [Value::ACE, Value::ALL[2], Value::TEN] {
        let job = Job {
            program: Program::get(&rules, pivot, &Value::ALL),
            counts,
            hands: plan.hands(),
            depths: 2,
        };
        let (wide, scalar) = (job.run_with::<10>(simd), job.run_with::<10>(Scalar));
        let rows = wide
            .iter()
            .zip(&scalar)
            .enumerate()
            .filter(|(row, _)| plan.reaches(row % (plan.node_of.len() + 1)));
        for (wide, scalar) in rows.flat_map(|(_, (wide, scalar))| wide.iter().zip(scalar)) {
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
