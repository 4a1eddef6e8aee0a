//! What each op is in LLVM IR, and where its properties are: worked out once for each op name.

use mlirs_ir::{Attribute, Op, OpName};

use super::intrinsics::Intrinsic;
use crate::record::number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// No instruction: its value is written at each use.
    Constant,
    Binary,
    Compare,
    Cast,
    /// The op's name, then each operand with its type.
    Plain,
    Shuffle,
    ExtractValue,
    InsertValue,
    Alloca,
    Address,
    Load,
    Store,
    AtomicUpdate,
    CompareExchange,
    Fence,
    Call,
    Invoke,
    NamedIntrinsic,
    Intrinsic,
    Assembly,
    LandingPad,
    VaArg,
    DebugRecord,
    Branch,
    ConditionalBranch,
    Switch,
    IndirectBranch,
    Return,
    BlockTag,
    Foreign,
}

macro_rules! properties {
    ($($case:ident $name:literal)*) => {
        /// The properties that common instructions have.
        #[derive(Clone, Copy)]
        pub(crate) enum Property { $($case),* }
        const PROPERTY_NAMES: &[&str] = &[$($name),*];
    };
}
properties! {
    Overflow "overflowFlags" Exact "isExact" Disjoint "isDisjoint" NonNegative "nonNeg" Fastmath "fastmathFlags"
    NoWrap "noWrapFlags" Predicate "predicate" Position "position" Alignment "alignment" ElementType "elem_type"
    Inalloca "inalloca" Volatile "volatile_" Ordering "ordering" SyncScope "syncscope" Callee "callee"
    CalleeType "var_callee_type" Convention "CConv" TailCall "TailCallKind" ArgumentAttributes "arg_attrs"
    ResultAttributes "res_attrs" BundleTags "op_bundle_tags"
}

/// How a property is attached to an instruction as metadata.
#[derive(Clone, Copy)]
pub(super) enum Attachment {
    /// The same node whatever the property holds.
    Mark(&'static str, &'static str),
    Node(&'static str),
    List(&'static str),
    AccessGroups,
    Tbaa,
    Weights,
    Dereferenceable,
}

pub(crate) struct Plan {
    pub kind: Kind,
    pub name: &'static str,
    slots: [Option<u8>; PROPERTY_NAMES.len()],
    pub(super) attachments: Vec<(usize, Attachment)>,
    pub(super) intrinsic: Option<Intrinsic>,
}

impl Plan {
    #[inline]
    pub fn of(op: Op<'_>) -> &Self {
        op.context().derived_for_op(op.name(), || Self::new(op.name()))
    }

    fn new(name: OpName) -> Self {
        let properties = || name.property_names().iter().map(|property| property.as_str());
        let is_known = name.is_registered() && name.namespace() == "llvm";
        let kind = if is_known { kind(name.short_name()) } else { Kind::Foreign };
        Self {
            kind,
            name: name.short_name(),
            slots: std::array::from_fn(|index| {
                properties().position(|own| own == PROPERTY_NAMES[index]).map(|slot| slot as u8)
            }),
            attachments: properties().enumerate().filter_map(|(slot, own)| Some((slot, attachment(own)?))).collect(),
            intrinsic: (kind == Kind::Intrinsic).then(|| Intrinsic::new(name)),
        }
    }
}

fn kind(name: &str) -> Kind {
    match name {
        "mlir.constant"
        | "mlir.zero"
        | "mlir.undef"
        | "mlir.poison"
        | "mlir.none"
        | "mlir.addressof"
        | "dso_local_equivalent"
        | "blockaddress" => Kind::Constant,
        "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "and" | "or" | "xor" | "shl" | "lshr" | "ashr"
        | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => Kind::Binary,
        "icmp" | "fcmp" => Kind::Compare,
        "bitcast" | "sext" | "zext" | "trunc" | "inttoptr" | "ptrtoint" | "addrspacecast" | "sitofp" | "uitofp"
        | "fptosi" | "fptoui" | "fpext" | "fptrunc" => Kind::Cast,
        "fneg" | "select" | "freeze" | "extractelement" | "insertelement" | "resume" | "unreachable" => Kind::Plain,
        "shufflevector" => Kind::Shuffle,
        "extractvalue" => Kind::ExtractValue,
        "insertvalue" => Kind::InsertValue,
        "alloca" => Kind::Alloca,
        "getelementptr" => Kind::Address,
        "load" => Kind::Load,
        "store" => Kind::Store,
        "atomicrmw" => Kind::AtomicUpdate,
        "cmpxchg" => Kind::CompareExchange,
        "fence" => Kind::Fence,
        "call" => Kind::Call,
        "invoke" => Kind::Invoke,
        "call_intrinsic" => Kind::NamedIntrinsic,
        "inline_asm" => Kind::Assembly,
        "landingpad" => Kind::LandingPad,
        "va_arg" => Kind::VaArg,
        "br" => Kind::Branch,
        "cond_br" => Kind::ConditionalBranch,
        "switch" => Kind::Switch,
        "indirectbr" => Kind::IndirectBranch,
        "return" => Kind::Return,
        "blocktag" => Kind::BlockTag,
        _ if name.starts_with("intr.dbg.") => Kind::DebugRecord,
        _ if name.starts_with("intr.") => Kind::Intrinsic,
        _ => Kind::Foreign,
    }
}

pub(super) fn attachment(property: &str) -> Option<Attachment> {
    Some(match property {
        "nontemporal" => Attachment::Mark(", !nontemporal ", "!{i32 1}"),
        "invariant" => Attachment::Mark(", !invariant.load ", "!{}"),
        "invariantGroup" => Attachment::Mark(", !invariant.group ", "!{}"),
        "loop_annotation" => Attachment::Node(", !llvm.loop "),
        "alias_scopes" => Attachment::List(", !alias.scope "),
        "noalias_scopes" => Attachment::List(", !noalias "),
        "access_groups" => Attachment::AccessGroups,
        "tbaa" => Attachment::Tbaa,
        "branch_weights" => Attachment::Weights,
        "dereferenceable" => Attachment::Dereferenceable,
        _ => return None,
    })
}

/// An op, with what is needed to read its properties quickly.
#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub op: Op<'a>,
    pub plan: &'a Plan,
    pub properties: &'a [Option<Attribute>],
}

impl<'a> Instruction<'a> {
    pub fn new(op: Op<'a>, plan: &'a Plan) -> Self {
        Self { op, plan, properties: op.properties() }
    }

    #[inline]
    pub fn get(self, property: Property) -> Option<Attribute> {
        self.properties[usize::from(self.plan.slots[property as usize]?)]
    }

    #[inline]
    pub fn has(self, property: Property) -> bool {
        self.get(property).is_some()
    }

    #[inline]
    pub fn number(self, property: Property) -> u64 {
        self.get(property).map_or(0, number)
    }
}
