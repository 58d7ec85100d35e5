//===- Subtargets.td - Generations, features and function modes -----------===//

// The plugin takes gfx9 to gfx1201, so no rule needs to exclude the others.
def FromGFX8 : Features<["gfx8-insts"]>;
def FromGFX9 : Features<["gfx9-insts"]>;
def FromGFX10 : Features<["gfx10-insts"]>;
def FromGFX11 : Features<["gfx11-insts"]>;
def FromGFX12 : Features<["gfx12-insts"]>;
def BeforeGFX8 : Features<[], ["gfx8-insts"]>;
def BeforeGFX9 : Features<[], ["gfx9-insts"]>;
def BeforeGFX10 : Features<[], ["gfx10-insts"]>;
def BeforeGFX11 : Features<[], ["gfx11-insts"]>;
def BeforeGFX12 : Features<[], ["gfx12-insts"]>;
def NotGFX1250 : Features<[], ["gfx1250-insts"]>;

// The generic processor has neither size's feature, and 64 lanes.
def Wave32 : Features<["wavefrontsize32"]>;
def Wave64 : Features<[], ["wavefrontsize32"]>;
def waveSize : Function<(ops), (i32 (select (has Wave32), 32, 64))>;

// The three sets of 16-bit VALU instructions. With True16 a 16-bit value takes
// half a VGPR; otherwise it takes the low half of a whole one.
def Plain16 : Features<["16-bit-insts"], ["true16"]>;
def Fake16 : Features<["true16"], ["real-true16"]>;
def True16 : Features<["true16", "real-true16"]>;

def HasInv2Pi : Features<["inv-2pi-inline-imm"]>;
def HasBitOp3 : Features<["bitop3-insts"]>;
def HasPackedMath : Features<["vop3p"]>;

// Whether the function is compiled with optimisation.
def Optimising : Predicate<"Host.optimising()">;
