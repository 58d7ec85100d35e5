//===- Graphics.td - A shader's inputs and outputs ------------------------===//

class Pipeline<dag outputs, dag inputs, list<Predicate> where = []>
    : Machine<outputs, inputs, where>, Unproved<"the graphics pipeline">;

//===----------------------------------------------------------------------===//
// Interpolation
//===----------------------------------------------------------------------===//

def Interpolates : Features<["gfx9-insts"], ["gfx90a-insts", "gfx11-insts"]>;
defvar Attribute = (ins i32imm:$attribute, i32imm:$channel);

let Uses = [M0] in {
  def V_INTERP_P1_F32
      : Pipeline<(outs VGPR_32:$dst), !con((ins VGPR_32:$i), Attribute), [Interpolates]>;
  def V_INTERP_P2_F32
      : Pipeline<(outs VGPR_32:$dst), !con((ins VGPR_32:$sum, VGPR_32:$j), Attribute), [Interpolates]>;
  def V_INTERP_MOV_F32
      : Pipeline<(outs VGPR_32:$dst), !con((ins i32imm:$vertex), Attribute), [Interpolates]>;
  def LDS_PARAM_LOAD
      : Pipeline<(outs VGPR_32:$dst), !con(Attribute, (ins Off:$wait)), [FromGFX11, BeforeGFX12]>;
  def DS_PARAM_LOAD
      : Pipeline<(outs VGPR_32:$dst), !con(Attribute, (ins Off:$wait, Optional<1>:$sources)),
                 [FromGFX12]>;
}

def : Pat<(int_amdgcn_interp_p1 $i, timm:$channel, timm:$attribute, (i32 M0)),
          (V_INTERP_P1_F32 $i, $attribute, $channel)>;
def : Pat<(int_amdgcn_interp_p2 $sum, $j, timm:$channel, timm:$attribute, (i32 M0)),
          (V_INTERP_P2_F32 $sum, $j, $attribute, $channel)>;
def : Pat<(int_amdgcn_interp_mov timm:$vertex, timm:$channel, timm:$attribute, (i32 M0)),
          (V_INTERP_MOV_F32 $vertex, $attribute, $channel)>;
foreach load = [LDS_PARAM_LOAD, DS_PARAM_LOAD] in
  def : Pat<(int_amdgcn_lds_param_load timm:$channel, timm:$attribute, (i32 M0)),
            (load $attribute, $channel)>;

// LLVM lowers the count of loads that may still be outstanding as far as it must.
def InVGPR : WithMods<f32, VGPR_32>;
foreach step = ["p10", "p2"] in {
  defvar Name = "V_INTERP_" # !toupper(step) # "_F32_inreg";
  def Name : Pipeline<(outs VGPR_32:$dst),
    (ins InVGPR:$a, InVGPR:$b, InVGPR:$c, Off:$clamp, Optional<7>:$wait), [FromGFX11]>;
  def : Pat<(!cast<Intrinsic>("int_amdgcn_interp_inreg_" # step)
               NegForms<f32>:$a, NegForms<f32>:$b, NegForms<f32>:$c),
            (!cast<Instruction>(Name) $a, $b, $c)>;
}

//===----------------------------------------------------------------------===//
// Exports
//===----------------------------------------------------------------------===//

def Exports : Features<["gfx9-insts"], ["gfx90a-insts"]>;
defvar Unused = (i32 (IMPLICIT_DEF));

foreach done = [false, true] in {
  defvar Name = !if(done, "EXP_DONE", "EXP");
  def Name : Pipeline<(outs),
    (ins i32imm:$target, VGPR_32:$a, VGPR_32:$b, VGPR_32:$c, VGPR_32:$d, i32imm:$valid,
         i32imm:$packed, i32imm:$enabled), [Exports]>;
  defvar Export = !cast<Instruction>(Name);
  defvar Applies = !if(done, (setne $done, 0), (seteq $done, 0));

  def : Pat<(int_amdgcn_exp timm:$target, timm:$enabled, i32:$a, i32:$b, i32:$c, i32:$d,
                            timm:$done, timm:$valid),
            (Export $target, $a, $b, $c, $d, (Calc (i32 (zext $valid))), 0, $enabled)>,
        Where<Applies>;
  let Predicates = [BeforeGFX11] in
  def : Pat<(int_amdgcn_exp_compr timm:$target, timm:$enabled, v2i16:$a, v2i16:$b,
                                  timm:$done, timm:$valid),
            (Export $target, $a, $b, Unused, Unused, (Calc (i32 (zext $valid))), 1, $enabled)>,
        Where<Applies>;
}

//===----------------------------------------------------------------------===//
// Cube maps, and products in which zero beats infinity
//===----------------------------------------------------------------------===//

def HasCubes : Features<["cube-insts"]>;
foreach part = ["id", "sc", "tc", "ma"] in {
  def cube#part : Uninterpreted;
  defvar value = (!cast<Uninterpreted>("cube" # part) $a, $b, $c);
  defvar intrinsic = !cast<Intrinsic>("int_amdgcn_cube" # part);
  def : Meaning<(intrinsic $a, $b, $c), [value]>;
  def V_CUBE#!toupper(part)#_F32_e64 : FloatOp<F32, F32.Ins3, value, [HasCubes]>;
  def : Ternary<intrinsic, "V_CUBE" # !toupper(part), F32>;
}

def legacyProduct : Function<(ops $a, $b),
  (select (or (isZero (flush $a)), (isZero (flush $b))), 0, (fmul $a, $b))>;
def : Meaning<(int_amdgcn_fmul_legacy $a, $b), [(legacyProduct $a, $b)]>;
def V_MUL_LEGACY_F32_e64 : FloatOp<F32, F32.Ins2, (legacyProduct $a, $b)>;
def : Binary<int_amdgcn_fmul_legacy, "V_MUL_LEGACY", F32>;
