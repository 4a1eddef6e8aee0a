//! Barriers and fences.

use mlirs::{Op, Result, Verify};

use super::super::*;
use super::{memory_space, require, verify_each};

impl Verify for BarrierOp<'_> {
    fn verify(self) -> Result {
        let has_id = self.barrier_id().is_some();
        let (has_operation, has_predicate) = (self.reduction_op().is_some(), self.reduction_predicate().is_some());
        require!(
            self,
            has_id || self.number_of_threads().is_none(),
            "barrier id is missing, it should be set between 0 to 15"
        );
        require!(self, !has_id || !(has_operation || has_predicate), "reduction are only available when id is 0");
        require!(
            self,
            has_operation == has_predicate,
            "reduction predicate and reduction operation must be specified together"
        );
        Ok(())
    }
}

fn is_remote(op: Op<'_>) -> bool {
    memory_space(op.operand(0)) == Some(NVVMMemorySpace::SharedCluster)
}

fn check_mbarrier(op: Op<'_>, scope: MemScopeKind) -> Result {
    let is_near = matches!(scope, MemScopeKind::Cta | MemScopeKind::Cluster);
    require!(op.location(), is_near, "mbarrier scope must be either CTA or Cluster");
    let can_answer = !is_remote(op) || op.results().is_empty();
    require!(op.location(), can_answer, "mbarrier in shared_cluster space cannot return any value");
    Ok(())
}

verify_each!(
    MBarrierExpectTxOp, MBarrierCompleteTxOp, MBarrierArriveOp, MBarrierArriveDropOp, MBarrierArriveDropExpectTxOp,
    MBarrierTestWaitOp, MBarrierTryWaitOp => |op| check_mbarrier(*op, op.scope())
);

impl Verify for MBarrierArriveExpectTxOp<'_> {
    fn verify(self) -> Result {
        if self.predicate().is_some() {
            let here = self.location();
            require!(here, self.scope() == MemScopeKind::Cta, "mbarrier scope must be CTA when using predicate");
            require!(here, !is_remote(*self), "mbarrier in shared_cluster space is not supported when using predicate");
            require!(here, self.res().is_none(), "return-value is not supported when using predicate");
            require!(here, !self.relaxed(), "mbarrier with relaxed semantics is not supported when using predicate");
        }
        check_mbarrier(*self, self.scope())
    }
}

fn check_one_way(op: Op<'_>, order: MemOrderKind) -> Result {
    let is_one_way = matches!(order, MemOrderKind::Acquire | MemOrderKind::Release);
    require!(op, is_one_way, "only acquire and release semantics are supported");
    Ok(())
}

verify_each!(FenceSyncRestrictOp => |op| check_one_way(*op, op.order()));

impl Verify for FenceProxySyncRestrictOp<'_> {
    fn verify(self) -> Result {
        check_one_way(*self, self.order())?;
        require!(self, self.from_proxy() == ProxyKind::Generic, "only generic is support for from_proxy attribute");
        require!(self, self.to_proxy() == ProxyKind::Async, "only async is supported for to_proxy attribute");
        Ok(())
    }
}

impl Verify for FenceProxyOp<'_> {
    fn verify(self) -> Result {
        let problem = match (self.kind(), self.space()) {
            (ProxyKind::Tensormap, _) => "tensormap proxy is not a supported proxy kind",
            (ProxyKind::Generic, _) => "generic proxy not a supported proxy kind",
            (ProxyKind::AsyncShared, None) => "async_shared fence requires space attribute",
            (ProxyKind::AsyncShared, Some(_)) | (_, None) => return Ok(()),
            (_, Some(_)) => "only async_shared fence can have space attribute",
        };
        Err(self.error(problem))
    }
}

fn check_tensor_map_fence(op: Op<'_>, from: ProxyKind, to: ProxyKind) -> Result {
    require!(op, from == ProxyKind::Generic, "uni-directional proxies only support generic for from_proxy attribute");
    require!(op, to == ProxyKind::Tensormap, "uni-directional proxies only support tensormap for to_proxy attribute");
    Ok(())
}

verify_each!(FenceProxyAcquireOp, FenceProxyReleaseOp => |op| check_tensor_map_fence(*op, op.from_proxy(), op.to_proxy()));
