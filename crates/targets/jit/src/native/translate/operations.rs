//! What each op of the `llvm` dialect does. An op that is not here cannot be compiled.

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm;
use mlirs_ir::OpName;

pub(in crate::native) type Operations = HashMap<OpName, Operation>;

#[derive(Clone, Copy)]
pub(in crate::native) enum Operation {
    Alloca,
    AtomicUpdate,
    Bitcast,
    Branch,
    Call,
    CompareExchange,
    Copy,
    Coroutine(CoroutineOp),
    DebugTrap,
    Deinterleave,
    ElementAddress,
    Exception,
    ExtractElement,
    ExtractValue,
    ExtractVector,
    Fence,
    Fill,
    /// A hint, which may be ignored.
    Ignore,
    InsertElement,
    InsertValue,
    InsertVector,
    Interleave,
    /// The same for each lane.
    Lanewise(ScalarOp),
    Load,
    /// The picked lanes are next to each other in memory if it `is_packed`.
    Masked {
        is_packed: bool,
    },
    NamedIntrinsic,
    /// It gives its first operand.
    PassThrough,
    Reduce(ScalarOp),
    RestoreStack,
    Return,
    SaveStack,
    Select,
    Shuffle,
    SinCos,
    SplitExponent,
    StepVector,
    Store,
    Trap,
    VaArg,
    VaCopy,
    VaStart,
    WithOverflow(Checked, Sign),
    /// Zero is always a right result.
    Zero,
}

#[derive(Clone, Copy)]
pub(in crate::native) enum ScalarOp {
    Integer(IntegerOp),
    Float(FloatOp),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::native) enum Sign {
    Signed,
    Unsigned,
}

/// Its operands and result are integers or pointers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::native) enum IntegerOp {
    Abs,
    Add,
    And,
    Compare,
    Convert(Sign),
    CountOnes,
    Divide(Sign),
    FunnelLeft,
    FunnelRight,
    LeadingZeros,
    MaskPointer,
    Max(Sign),
    Min(Sign),
    Mul,
    Or,
    Order(Sign),
    Remainder(Sign),
    ReverseBits,
    ReverseBytes,
    Saturating(Checked, Sign),
    ShiftLeft,
    ShiftRight(Sign),
    Sub,
    TrailingZeros,
    Xor,
}

/// What can overflow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::native) enum Checked {
    Add,
    Sub,
    Mul,
    ShiftLeft,
}

/// It has a float among its operands, or as its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::native) enum FloatOp {
    Abs,
    Add,
    Ceil,
    Classify,
    Compare,
    Convert,
    CopySign,
    Div,
    Floor,
    FromInteger(Sign),
    FusedMulAdd,
    /// The maths library's function of this name.
    Library(&'static str),
    Maximum,
    MaxNumber,
    Minimum,
    MinNumber,
    Mul,
    MulAdd,
    Nearest,
    NearestInteger,
    Negate,
    Power,
    RoundToInteger,
    Scale,
    Sqrt,
    Sub,
    ToInteger(Sign),
    Truncate,
}

#[derive(Clone, Copy)]
pub(in crate::native) enum CoroutineOp {
    Align,
    Begin,
    End,
    Free,
    Id,
    Promise,
    Resume,
    Save,
    Size,
    Suspend,
}

macro_rules! table {
    ($($($op:ident)|+ => $meaning:expr,)*) => {
        [$($((llvm::$op::op_name(), $meaning),)+)*]
    };
}

pub(in crate::native) fn operations() -> Operations {
    use Sign::{Signed, Unsigned};
    let integers = table! {
        AbsOp => IntegerOp::Abs,
        AddOp => IntegerOp::Add,
        AndOp => IntegerOp::And,
        AShrOp => IntegerOp::ShiftRight(Signed),
        BitReverseOp => IntegerOp::ReverseBits,
        ByteSwapOp => IntegerOp::ReverseBytes,
        CountLeadingZerosOp => IntegerOp::LeadingZeros,
        CountTrailingZerosOp => IntegerOp::TrailingZeros,
        CtPopOp => IntegerOp::CountOnes,
        FshlOp => IntegerOp::FunnelLeft,
        FshrOp => IntegerOp::FunnelRight,
        ICmpOp => IntegerOp::Compare,
        LShrOp => IntegerOp::ShiftRight(Unsigned),
        MulOp => IntegerOp::Mul,
        OrOp => IntegerOp::Or,
        PtrMaskOp => IntegerOp::MaskPointer,
        SAddSatOp => IntegerOp::Saturating(Checked::Add, Signed),
        SCmpOp => IntegerOp::Order(Signed),
        SDivOp => IntegerOp::Divide(Signed),
        SExtOp => IntegerOp::Convert(Signed),
        ShlOp => IntegerOp::ShiftLeft,
        SMaxOp => IntegerOp::Max(Signed),
        SMinOp => IntegerOp::Min(Signed),
        SRemOp => IntegerOp::Remainder(Signed),
        SShlSatOp => IntegerOp::Saturating(Checked::ShiftLeft, Signed),
        SSubSatOp => IntegerOp::Saturating(Checked::Sub, Signed),
        SubOp => IntegerOp::Sub,
        TruncOp | ZExtOp | PtrToIntOp | IntToPtrOp => IntegerOp::Convert(Unsigned),
        UAddSatOp => IntegerOp::Saturating(Checked::Add, Unsigned),
        UCmpOp => IntegerOp::Order(Unsigned),
        UDivOp => IntegerOp::Divide(Unsigned),
        UMaxOp => IntegerOp::Max(Unsigned),
        UMinOp => IntegerOp::Min(Unsigned),
        URemOp => IntegerOp::Remainder(Unsigned),
        UShlSatOp => IntegerOp::Saturating(Checked::ShiftLeft, Unsigned),
        USubSatOp => IntegerOp::Saturating(Checked::Sub, Unsigned),
        XOrOp => IntegerOp::Xor,
    };
    let floats = table! {
        ACosOp => FloatOp::Library("acos"),
        ASinOp => FloatOp::Library("asin"),
        ATan2Op => FloatOp::Library("atan2"),
        ATanOp => FloatOp::Library("atan"),
        CopySignOp => FloatOp::CopySign,
        CoshOp => FloatOp::Library("cosh"),
        CosOp => FloatOp::Library("cos"),
        Exp10Op => FloatOp::Library("exp10"),
        Exp2Op => FloatOp::Library("exp2"),
        ExpOp => FloatOp::Library("exp"),
        FAbsOp => FloatOp::Abs,
        FAddOp => FloatOp::Add,
        FCeilOp => FloatOp::Ceil,
        FCmpOp => FloatOp::Compare,
        FDivOp => FloatOp::Div,
        FFloorOp => FloatOp::Floor,
        FMAOp => FloatOp::FusedMulAdd,
        FMulAddOp => FloatOp::MulAdd,
        FMulOp => FloatOp::Mul,
        FNegOp => FloatOp::Negate,
        FPExtOp | FPTruncOp => FloatOp::Convert,
        FPToSIOp => FloatOp::ToInteger(Signed),
        FPToUIOp => FloatOp::ToInteger(Unsigned),
        FRemOp => FloatOp::Library("fmod"),
        FSubOp => FloatOp::Sub,
        FTruncOp => FloatOp::Truncate,
        IsFPClassOp => FloatOp::Classify,
        LdexpOp => FloatOp::Scale,
        Log10Op => FloatOp::Library("log10"),
        Log2Op => FloatOp::Library("log2"),
        LogOp => FloatOp::Library("log"),
        LrintOp | LlrintOp => FloatOp::NearestInteger,
        LroundOp | LlroundOp => FloatOp::RoundToInteger,
        MaximumOp => FloatOp::Maximum,
        MaxNumOp => FloatOp::MaxNumber,
        MinimumOp => FloatOp::Minimum,
        MinNumOp => FloatOp::MinNumber,
        PowIOp => FloatOp::Power,
        PowOp => FloatOp::Library("pow"),
        RoundEvenOp | RintOp | NearbyintOp => FloatOp::Nearest,
        RoundOp => FloatOp::Library("round"),
        SinhOp => FloatOp::Library("sinh"),
        SinOp => FloatOp::Library("sin"),
        SIToFPOp => FloatOp::FromInteger(Signed),
        SqrtOp => FloatOp::Sqrt,
        TanhOp => FloatOp::Library("tanh"),
        TanOp => FloatOp::Library("tan"),
        UIToFPOp => FloatOp::FromInteger(Unsigned),
    };
    let reductions = table! {
        VectorReduceAddOp => ScalarOp::Integer(IntegerOp::Add),
        VectorReduceAndOp => ScalarOp::Integer(IntegerOp::And),
        VectorReduceFAddOp => ScalarOp::Float(FloatOp::Add),
        VectorReduceFMaximumOp => ScalarOp::Float(FloatOp::Maximum),
        VectorReduceFMaxOp => ScalarOp::Float(FloatOp::MaxNumber),
        VectorReduceFMinimumOp => ScalarOp::Float(FloatOp::Minimum),
        VectorReduceFMinOp => ScalarOp::Float(FloatOp::MinNumber),
        VectorReduceFMulOp => ScalarOp::Float(FloatOp::Mul),
        VectorReduceMulOp => ScalarOp::Integer(IntegerOp::Mul),
        VectorReduceOrOp => ScalarOp::Integer(IntegerOp::Or),
        VectorReduceSMaxOp => ScalarOp::Integer(IntegerOp::Max(Signed)),
        VectorReduceSMinOp => ScalarOp::Integer(IntegerOp::Min(Signed)),
        VectorReduceUMaxOp => ScalarOp::Integer(IntegerOp::Max(Unsigned)),
        VectorReduceUMinOp => ScalarOp::Integer(IntegerOp::Min(Unsigned)),
        VectorReduceXorOp => ScalarOp::Integer(IntegerOp::Xor),
    };
    let coroutines = table! {
        CoroAlignOp => CoroutineOp::Align,
        CoroBeginOp => CoroutineOp::Begin,
        CoroEndOp => CoroutineOp::End,
        CoroFreeOp => CoroutineOp::Free,
        CoroIdOp => CoroutineOp::Id,
        CoroPromiseOp => CoroutineOp::Promise,
        CoroResumeOp => CoroutineOp::Resume,
        CoroSaveOp => CoroutineOp::Save,
        CoroSizeOp => CoroutineOp::Size,
        CoroSuspendOp => CoroutineOp::Suspend,
    };
    let others = table! {
        AllocaOp => Operation::Alloca,
        AssumeOp | BlockTagOp | PrefetchOp | VaEndOp | VarAnnotationOp | NoAliasScopeDeclOp => Operation::Ignore,
        AtomicCmpXchgOp => Operation::CompareExchange,
        AtomicRMWOp => Operation::AtomicUpdate,
        BitcastOp => Operation::Bitcast,
        BrOp | CondBrOp | SwitchOp | IndirectBrOp | UnreachableOp => Operation::Branch,
        CallIntrinsicOp => Operation::NamedIntrinsic,
        CallOp => Operation::Call,
        DbgDeclareOp | DbgValueOp | DbgLabelOp => Operation::Ignore,
        DebugTrapOp => Operation::DebugTrap,
        ExpectOp | ExpectWithProbabilityOp | AnnotationOp | PtrAnnotationOp => Operation::PassThrough,
        ExtractElementOp => Operation::ExtractElement,
        ExtractValueOp => Operation::ExtractValue,
        FenceOp => Operation::Fence,
        FreezeOp | AddrSpaceCastOp | SSACopyOp | ThreadlocalAddressOp => Operation::PassThrough,
        FrexpOp => Operation::SplitExponent,
        GEPOp => Operation::ElementAddress,
        InsertElementOp => Operation::InsertElement,
        InsertValueOp => Operation::InsertValue,
        InvokeOp | LandingpadOp | ResumeOp => Operation::Exception,
        IsConstantOp | InvariantStartOp => Operation::Zero,
        LaunderInvariantGroupOp | StripInvariantGroupOp => Operation::PassThrough,
        LifetimeStartOp | LifetimeEndOp | InvariantEndOp => Operation::Ignore,
        LoadOp => Operation::Load,
        MaskedExpandLoadOp | MaskedCompressStoreOp => Operation::Masked { is_packed: true },
        MaskedLoadOp | MaskedStoreOp | MaskedGatherOp | MaskedScatterOp => Operation::Masked { is_packed: false },
        MemcpyOp | MemcpyInlineOp | MemmoveOp => Operation::Copy,
        MemsetOp | MemsetInlineOp => Operation::Fill,
        ReturnOp => Operation::Return,
        SAddWithOverflowOp => Operation::WithOverflow(Checked::Add, Signed),
        SelectOp => Operation::Select,
        ShuffleVectorOp => Operation::Shuffle,
        SincosOp => Operation::SinCos,
        SMulWithOverflowOp => Operation::WithOverflow(Checked::Mul, Signed),
        SSubWithOverflowOp => Operation::WithOverflow(Checked::Sub, Signed),
        StackRestoreOp => Operation::RestoreStack,
        StackSaveOp => Operation::SaveStack,
        StepVectorOp => Operation::StepVector,
        StoreOp => Operation::Store,
        TrapOp | UBSanTrapOp => Operation::Trap,
        UAddWithOverflowOp => Operation::WithOverflow(Checked::Add, Unsigned),
        UMulWithOverflowOp => Operation::WithOverflow(Checked::Mul, Unsigned),
        USubWithOverflowOp => Operation::WithOverflow(Checked::Sub, Unsigned),
        VaArgOp => Operation::VaArg,
        VaCopyOp => Operation::VaCopy,
        VaStartOp => Operation::VaStart,
        VectorDeinterleave2Op => Operation::Deinterleave,
        VectorExtractOp => Operation::ExtractVector,
        VectorInsertOp => Operation::InsertVector,
        VectorInterleave2Op => Operation::Interleave,
    };
    let mut all = Operations::from(others);
    all.extend(integers.map(|(name, op)| (name, Operation::Lanewise(ScalarOp::Integer(op)))));
    all.extend(floats.map(|(name, op)| (name, Operation::Lanewise(ScalarOp::Float(op)))));
    all.extend(reductions.map(|(name, op)| (name, Operation::Reduce(op))));
    all.extend(coroutines.map(|(name, op)| (name, Operation::Coroutine(op))));
    all
}
