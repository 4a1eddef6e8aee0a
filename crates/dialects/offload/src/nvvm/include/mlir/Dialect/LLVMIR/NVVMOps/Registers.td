// The special registers.

class NVVM_Register<string name, string what, list<Trait> traits = [Pure], string type = "i32">
    : NVVM_Instruction<"read.ptx.sreg." # name, "Reads " # what, (ins), (outs LLVM_Type:$res),
                       "attr-dict `:` type($res)", ": " # type, traits>;

let hasVerifier = 1 in
class NVVM_BoundedRegister<string name, string what, list<Trait> traits = []>
    : NVVM_Instruction<"read.ptx.sreg." # name, "Reads " # what # ". `range` promises bounds for it",
                       (ins OptionalAttr<LLVM_ConstantRangeAttr>:$range), (outs LLVM_Type:$res),
                       "(`range` $range^)? attr-dict `:` type($res)", "range <i32, 0, 1024> : i32",
                       !listconcat([Pure]<Trait>, traits)>;

def NVVM_LaneIdOp : NVVM_BoundedRegister<"laneid", "the thread's position in its warp">;
def NVVM_WarpSizeOp : NVVM_BoundedRegister<"warpsize", "how many threads a warp has">;
def NVVM_WarpIdOp : NVVM_BoundedRegister<"warpid", "the id of the warp">;
def NVVM_WarpDimOp : NVVM_BoundedRegister<"nwarpid", "how many ids of warps there are">;
def NVVM_SmIdOp : NVVM_BoundedRegister<"smid", "the id of the multiprocessor">;
def NVVM_SmDimOp : NVVM_BoundedRegister<"nsmid", "how many ids of multiprocessors there are">;
def NVVM_GridIdOp : NVVM_BoundedRegister<"gridid", "the number of the launch">;
def NVVM_ClusterRankOp
    : NVVM_BoundedRegister<"cluster.ctarank", "the block's linear position in its cluster", [NVVM_Since<90>]>;
def NVVM_ClusterSizeOp : NVVM_BoundedRegister<"cluster.nctarank", "how many blocks a cluster has in all">;

foreach axis = ["x", "y", "z"] in {
  defvar suffix = !toupper(axis) # "Op";
  defvar along = ", along " # axis;
  defvar hopper = [NVVM_Since<90>]<Trait>;
  def NVVM_ThreadId # suffix : NVVM_BoundedRegister<"tid." # axis, "the thread's position in its block" # along>;
  def NVVM_BlockDim # suffix : NVVM_BoundedRegister<"ntid." # axis, "how many threads a block has" # along>;
  def NVVM_BlockId # suffix : NVVM_BoundedRegister<"ctaid." # axis, "the block's position in the grid" # along>;
  def NVVM_GridDim # suffix : NVVM_BoundedRegister<"nctaid." # axis, "how many blocks the grid has" # along>;
  def NVVM_ClusterId # suffix : NVVM_BoundedRegister<"clusterid." # axis, "the cluster's position in the grid" # along,
                                                     !if(!eq(axis, "x"), hopper, [])>;
  def NVVM_ClusterDim # suffix : NVVM_BoundedRegister<"nclusterid." # axis, "how many clusters the grid has" # along>;
  def NVVM_BlockInClusterId # suffix
      : NVVM_BoundedRegister<"cluster.ctaid." # axis, "the block's position in its cluster" # along, hopper>;
  def NVVM_ClusterDimBlocks # suffix
      : NVVM_BoundedRegister<"cluster.nctaid." # axis, "how many blocks a cluster has" # along,
                             !if(!eq(axis, "z"), [], hopper)>;
}

foreach relation = [["Eq", "equal to"], ["Le", "at most"], ["Lt", "below"], ["Ge", "at least"], ["Gt", "above"]] in
  def NVVM_LaneMask # relation[0] # Op
      : NVVM_Register<"lanemask." # !tolower(relation[0]), "a mask of the lanes " # relation[1] # " the thread's own">;

def NVVM_TotalSmemSizeOp : NVVM_Register<"total.smem.size", "the bytes of shared memory that the block asked for">;
def NVVM_DynamicSmemSizeOp : NVVM_Register<"dynamic.smem.size", "the bytes of shared memory that the launch added">;
def NVVM_AggrSmemSizeOp : NVVM_Register<"aggr.smem.size", "the bytes of shared memory, with what the system reserves",
                                        [Pure, NVVM_Since<90>]>;

def NVVM_ClockOp : NVVM_Register<"clock", "the low half of the cycle counter", []>;
def NVVM_Clock64Op : NVVM_Register<"clock64", "the cycle counter", [], "i64">;
def NVVM_GlobalTimerOp : NVVM_Register<"globaltimer", "the device's time in nanoseconds", [], "i64">;
def NVVM_GlobalTimerLoOp : NVVM_Register<"globaltimer.lo", "the low half of the device's time", []>;

foreach index = !range(32) in
  def NVVM_EnvReg # index # Op : NVVM_Register<"envreg" # index, "a word that the driver sets before a launch">;
