//! Leaving a cache alone while it costs more than it saves, as on a file whose types are all different.

/// By how many misses may outnumber hits: at most, and on a new trial.
const MAX_CREDIT: i32 = 2048;
const TRIAL_CREDIT: i32 = 64;
/// How many lookups are skipped before that trial.
const REST: i32 = 8192;

/// Credit while it is positive, else the lookups left to skip.
#[derive(Clone, Copy)]
pub(crate) struct HitRate(i32);

impl Default for HitRate {
    fn default() -> Self {
        Self(MAX_CREDIT)
    }
}

impl HitRate {
    /// Whether to use the cache this time. If so, [`note`](Self::note) is to follow.
    #[inline]
    pub fn is_worth_trying(&mut self) -> bool {
        if self.0 > 0 {
            return true;
        }
        self.0 = if self.0 == 0 { TRIAL_CREDIT } else { self.0 + 1 };
        false
    }

    #[inline]
    pub fn note(&mut self, is_hit: bool) {
        self.0 = match self.0 {
            ..=0 => self.0,
            _ if is_hit => (self.0 + 1).min(MAX_CREDIT),
            1 => -REST,
            credit => credit - 1,
        };
    }
}

#[test]
fn a_cache_is_mostly_skipped_while_it_misses_and_used_again_when_it_hits() {
    let mut hit_rate = HitRate::default();
    let mut tries =
        |is_hit| (0..100_000).filter(|_| hit_rate.is_worth_trying() && (hit_rate.note(is_hit), true).1).count();
    assert_eq!(tries(true), 100_000);
    assert!(tries(false) < 3000);
    assert!(tries(true) > 90_000);
}
