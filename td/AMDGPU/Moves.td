//===- Moves.td - Constants, copies, and values made of parts -------------===//

def S_MOV_B32 : SALU<SReg_32, S1, (i32 $a)>;
def V_MOV_B32_e32 : VALU<VGPR_32, V1, (i32 $a)>;

def : Pat<(i32 imm:$k), (S_MOV_B32 $k)>;
def : Pat<(i32 imm:$k), (V_MOV_B32_e32 $k)>;
