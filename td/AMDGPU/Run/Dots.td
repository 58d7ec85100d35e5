//===- Dots.td - Dot products ---------------------------------------------===//

// The sum is exact in 64 bits, and a clamp saturates it.
multiclass IntegerDot<string name, int size, bit signed> {
  defvar value = !cast<Uninterpreted>(name # "_value");
  defvar part = !if(signed, fieldI, fieldU);
  defvar extend = !if(signed, sext, zext);
  defvar Sum = !foldl((i64 (extend (i32 $c))), !range(0, 32, size), sum, low,
    (add sum, (mul (i64 (extend (part (i32 $a), low, size))), (i64 (extend (part (i32 $b), low, size))))));
  defvar Saturated = !if(signed, (smax (smin Sum, 0x7fffffff), -2147483648), (umin Sum, 0xffffffff));
  def : RunsAs<(value $a, $b, $c, $clamp), (i32 (trunc (select (i1 $clamp), Saturated, Sum)))>;
}
defm : IntegerDot<"V_DOT2_I32_I16", 16, true>;
defm : IntegerDot<"V_DOT2_U32_U16", 16, false>;
defm : IntegerDot<"V_DOT4_I32_I8", 8, true>;
defm : IntegerDot<"V_DOT4_U32_U8", 8, false>;
defm : IntegerDot<"V_DOT8_I32_I4", 4, true>;
defm : IntegerDot<"V_DOT8_U32_U4", 4, false>;

def productOfHalves : Function<(ops $a, $b),
  (ieeeMul (f32 (ieeeConvert (f16 $a))), (f32 (ieeeConvert (f16 $b))))>;
def : RunsAs<(V_DOT2_F32_F16_value $a, $b, $c, $clamp),
  (clampIf (i32 (zext (i1 $clamp))),
           (ieeeAdd (ieeeAdd (f32 $c), (productOfHalves (slice (i32 $a), 15, 0), (slice (i32 $b), 15, 0))),
                    (productOfHalves (slice $a, 31, 16), (slice $b, 31, 16))))>;

// The short forms add to their result's register.
foreach name = [["2", "F32_F16"], ["2", "I32_I16"], ["4", "I32_I8"], ["8", "I32_I4"]] in {
  defvar value = !cast<Uninterpreted>("V_DOT" # name[0] # "_" # name[1] # "_value");
  def : LateOpcode<"V_DOT" # name[0] # "C_" # name[1] # "_e32">, VALU<VGPR_32, V3, (value $a, $b, $c, (i1 0))>;
}
