//===- ConstantBus.td - How many scalars an instruction may read ----------===//
//
// This is the only statement of the limits. No pattern counts operands.
//
//===----------------------------------------------------------------------===//

def ConstantBus : Budget<[SGPRBank, VCCBank], VGPRBank, [VCC, M0], [
  // Lane accesses take their scalars by paths of their own.
  Limit<"V_{READ,WRITE}LANE_B32", [FromGFX10], 2, 1>,
  Limit<"V_{READ,WRITE}LANE_B32", [], 2, 0>,
  // This becomes a move for each half.
  Limit<"V_MOV_B64_PSEUDO", [], 1, 1>,

  Limit<"V_{LSHL,LSHR,ASHR}REV_[BI]64*", [FromGFX10], 1, 1>,
  Limit<"V_*_{sdwa,dpp,dpp8}", [FromGFX10], 2, 0>,
  Limit<"V_*", [FromGFX10], 2, 1>,
  Limit<"V_*_e32", [], 1, 1>,
  Limit<"V_{MAD,FMA}{AK,MK}_*", [], 1, 1>,
  Limit<"V_*", [], 1, 0>,

  // The scalar unit reads any number of registers, but has room for one literal.
  Limit<"S_*", [], 4, 1>,
]>;

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

def isInlineInteger : Function<(ops $k), (inRange $k, -16, 64)>;

class InlineFloats<ValueType type, int inv2Pi> : Function<(ops $k),
  (or (isInlineInteger $k),
      (oneOf (fabs (type (resize $k))), "0.5", "1.0", "2.0", "4.0"),
      (and (has HasInv2Pi), (seteq $k, inv2Pi)))>;
def isInline16 : InlineFloats<i16, 0x3118>;
def isInline32 : InlineFloats<i32, 0x3e22f983>;
def isInline64 : InlineFloats<i64, 0x3fc45f306dc9c882>;

def anyConstant : Function<(ops $k), (seteq $k, $k)>;
def noConstant : Function<(ops $k), (setne $k, $k)>;
// A literal has 32 bits. They are the high half of a double. Instructions differ
// in how they extend them to a 64-bit integer.
def isLiteralF64 : Function<(ops $k), (seteq (and $k, 0xffffffff), 0)>;
def isLiteralI64 : Function<(ops $k), (fitsUnsigned $k, 31)>;

//===----------------------------------------------------------------------===//
// Operands that take a register or a constant
//===----------------------------------------------------------------------===//

def SSrc32 : Source<SReg_32, isInline32, anyConstant>;
def SSrc64 : Source<SReg_64, isInline64, isLiteralI64>;

def Src32 : Source<VGPR_32, isInline32, anyConstant>;
def SrcI64 : Source<VReg_64, isInline64, isLiteralI64>;
def AnySrc64 : Source<VReg_64, isInline64, anyConstant>;
def SrcF64 : Source<VReg_64, isInline64, isLiteralF64>;
