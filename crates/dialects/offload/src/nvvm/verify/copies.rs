//! Copies and prefetches.

use mlirs::{Location, Result, Verify};

use super::super::*;
use super::{memory_space, require, verify_each};
use NVVMMemorySpace::{Constant, Generic, Global, Local, Shared, SharedCluster};

const NO_MULTICAST: &str = "Multicast is not supported with shared::cta mode.";

impl Verify for CpAsyncOp<'_> {
    fn verify(self) -> Result {
        use LoadCacheModifierKind::{Ca, Cg};
        let here = self.location();
        require!(here, matches!(self.modifier(), Ca | Cg), "Only CG and CA cache modifiers are supported.");
        require!(here, matches!(self.size(), 4 | 8 | 16), "expected byte size to be either 4, 8 or 16.");
        require!(
            here,
            self.modifier() == Ca || self.size() == 16,
            "CG cache modifier is only support for 16 bytes copy."
        );
        Ok(())
    }
}

impl Verify for CpAsyncBulkGlobalToSharedClusterOp<'_> {
    fn verify(self) -> Result {
        let is_local = memory_space(self.dst_mem()) == Some(Shared);
        require!(self.location(), !is_local || self.multicast_mask().is_none(), "{NO_MULTICAST}");
        Ok(())
    }
}

impl Verify for BulkStoreOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.init_val() == 0, "only 0 is supported for initVal, got {}", self.init_val() as u64);
        Ok(())
    }
}

fn check_rank(here: Location, rank: usize) -> Result {
    require!(here, (1..=5).contains(&rank), "expects coordinates between 1 to 5 dimension");
    Ok(())
}

fn check_load(here: Location, mode: TMALoadMode, rank: usize, offsets: usize) -> Result {
    check_rank(here, rank)?;
    let expected = match mode {
        TMALoadMode::Tile => 0,
        TMALoadMode::TileGather4 => {
            require!(here, rank == 5, "Gather4 mode expects 5 coordinates");
            0
        }
        _ => {
            require!(here, rank >= 3, "to use {mode} mode, the tensor has to be at least 3-dimensional");
            if mode == TMALoadMode::Im2col { rank - 2 } else { 2 }
        }
    };
    require!(here, offsets == expected, " im2col offsets expected {expected} (provided {offsets})");
    Ok(())
}

fn check_store(here: Location, mode: TMAStoreMode, rank: usize) -> Result {
    require!(here, mode != TMAStoreMode::TileScatter4 || rank == 5, "Scatter4 mode expects 5 coordinates");
    check_rank(here, rank)?;
    let fits = mode != TMAStoreMode::Im2col || rank >= 3;
    require!(here, fits, "to use im2col mode, the tensor has to be at least 3-dimensional");
    Ok(())
}

verify_each!(CpAsyncBulkTensorPrefetchOp => |op| {
    check_load(op.location(), op.mode(), op.coordinates().len(), op.im2col_offsets().len())
});

impl Verify for CpAsyncBulkTensorGlobalToSharedClusterOp<'_> {
    fn verify(self) -> Result {
        let (here, space) = (self.location(), memory_space(self.dst_mem()));
        if self.predicate().is_some() {
            require!(here, !self.is_cta_only(), "Predicate is supported only for shared::cluster mode.");
            let is_plain = matches!(self.mode(), TMALoadMode::Tile | TMALoadMode::Im2col);
            require!(here, is_plain, "Predicate is supported only for Tile and Im2col modes.");
        } else if self.is_cta_only() {
            require!(here, space == Some(Shared), "Shared::cta destination requires address-space 3.");
            require!(here, self.multicast_mask().is_none(), "{NO_MULTICAST}");
            require!(here, self.group().is_none(), "CTAGroup is not supported with shared::cta mode.");
        } else {
            require!(here, space == Some(SharedCluster), "Shared::cluster destination requires address-space 7.");
        }
        check_load(here, self.mode(), self.coordinates().len(), self.im2col_offsets().len())
    }
}

impl Verify for CpAsyncBulkTensorSharedCTAToGlobalOp<'_> {
    fn verify(self) -> Result {
        let here = self.location();
        if self.predicate().is_some() {
            require!(here, self.mode() == TMAStoreMode::Tile, "Inline-ptx lowering supported only for Tile mode.");
            require!(here, self.l2_cache_hint().is_none(), "Inline-ptx lowering unsupported with L2 cache-hint.");
        }
        check_store(here, self.mode(), self.coordinates().len())
    }
}

impl Verify for CpAsyncBulkTensorReduceOp<'_> {
    fn verify(self) -> Result {
        let here = self.location();
        require!(
            here,
            self.mode() != TMAStoreMode::TileScatter4,
            "Scatter mode unsupported for CpAsyncBulkTensorReduceOp"
        );
        check_store(here, self.mode(), self.coordinates().len())
    }
}

impl Verify for PrefetchOp<'_> {
    fn verify(self) -> Result {
        let space = memory_space(self.addr());
        match (self.tensormap(), self.cache_level()) {
            (true, Some(_)) => Err(self.error("cannot specify both tensormap and cache level")),
            (false, None) => Err(self.error("requires specification of either cache level or tensormap")),
            (false, Some(level)) => check_line_prefetch(self, level, space),
            (true, None) => {
                let is_readable = matches!(space, Some(Generic | Constant));
                require!(self, is_readable, "prefetch tensormap requires a generic or constant pointer");
                require!(
                    self,
                    self.evict_priority().is_none(),
                    "prefetch tensormap does not support eviction priority"
                );
                let fits = !self.in_param_space() || space == Some(Generic);
                require!(self, fits, "in_param_space can only be specified for a generic pointer");
                Ok(())
            }
        }
    }
}

fn check_line_prefetch(op: PrefetchOp<'_>, level: PrefetchCacheLevel, space: Option<NVVMMemorySpace>) -> Result {
    let is_cached = matches!(space, Some(Generic | Global | Local));
    require!(op, is_cached, "prefetch to cache level requires a generic, global, or local pointer");
    if op.uniform() {
        let is_first = level == PrefetchCacheLevel::L1;
        require!(op, is_first, "unsupported cache level, the only supported uniform cache level is L1");
        require!(op, space == Some(Generic), "prefetch to uniform cache requires a generic pointer");
    }
    if let Some(priority) = op.evict_priority() {
        require!(op, level == PrefetchCacheLevel::L2, "cache eviction priority supported only for cache level L2");
        require!(op, space == Some(Global), "cache eviction priority requires a global pointer");
        let is_known = matches!(priority, CacheEvictionPriority::EvictNormal | CacheEvictionPriority::EvictLast);
        require!(op, is_known, "unsupported cache eviction priority, only evict_last and evict_normal are supported");
    }
    require!(op, op.predicate().is_none(), "predicate supported only on prefetch tensormap");
    Ok(())
}
