//===- BitOp3.td - Any function of three bits -----------------------------===//

// Bit 4a + 2b + c of the table is the result for those inputs.
def ifBit : Function<(ops $table, $n, $size),
  (select (i1 (trunc (srl $table, $n))), $size, 0)>;
def lookUp2 : Function<(ops $table, $b, $c),
  (or (ifBit $table, 0, (and (not $b), (not $c))),
      (ifBit $table, 1, (and (not $b), $c)),
      (ifBit $table, 2, (and $b, (not $c))),
      (ifBit $table, 3, (and $b, $c)))>;
def lookUp3 : Function<(ops $table, $a, $b, $c),
  (or (and (not $a), (lookUp2 $table, $b, $c)),
      (and $a, (lookUp2 (srl $table, 4), $b, $c)))>;

def V_BITOP3_B32_e64 : VALU<VGPR_32, !con(V3, (ins i32imm:$table)),
                            (lookUp3 $table, $a, $b, $c), [HasBitOp3]>;

def : Meaning<(int_amdgcn_bitop3 $a, $b, $c, $table), [(lookUp3 $table, $a, $b, $c)]>;
def : Pat<(i32 (int_amdgcn_bitop3 $a, $b, $c, timm:$table)),
          (V_BITOP3_B32_e64 $a, $b, $c, $table)>;

// A pattern together with its value on all eight inputs, which is its table.
class Formula<dag pattern, int table> {
  dag Pattern = pattern;
  int Table = table;
}
class Apply<SDNode op, Formula x, Formula y> : Formula<(op x.Pattern, y.Pattern),
  !cond(!eq(op, and): !and(x.Table, y.Table),
        !eq(op, or): !or(x.Table, y.Table),
        true: !xor(x.Table, y.Table))>;
class Invert<Formula x> : Formula<(not x.Pattern), !xor(x.Table, 0xff)>;

def BitA : Formula<(i32 $a), 0xf0>;
def BitB : Formula<(i32 $b), 0xcc>;
def BitC : Formula<(i32 $c), 0xaa>;

// An instruction that says the same by name is preferred.
class BitOp3<Formula f, int preference = -1>
    : Pat<f.Pattern, (V_BITOP3_B32_e64 $a, $b, $c, f.Table)> {
  let AddedComplexity = preference;
}

// A `not` is an `xor`, and a chain of one operation matches in every order, so
// the shapes that are left out here are other spellings of those that are in.
defvar Operations = [and, or, xor];
foreach p = Operations in
  foreach i = !range(Operations) in {
    defvar q = Operations[i];
    defvar Inner = Apply<q, BitA, BitB>;
    if !or(!ne(p, or), !eq(q, xor)) then
      def : BitOp3<Apply<p, Inner, BitC>>;
    def : BitOp3<Invert<Apply<p, Inner, BitC>>>;
    if !ne(p, xor) then {
      def : BitOp3<Apply<p, Inner, Invert<BitC>>, -2>;
      def : BitOp3<Apply<p, Invert<Inner>, BitC>, -3>;
    }
    if !and(!ne(p, q), !ne(q, xor)) then
      def : BitOp3<Apply<p, Apply<q, Invert<BitA>, BitB>, BitC>, -4>;
    foreach j = !range(Operations) in {
      defvar r = Operations[j];
      if !and(!ne(p, q), !ne(p, r)) then {
        if !le(i, j) then
          def : BitOp3<Apply<p, Inner, Apply<r, BitA, BitC>>>;
        if !not(!and(!eq(p, and), !eq(q, xor), !eq(r, xor))) then
          def : BitOp3<Apply<q, Apply<p, Apply<r, BitA, BitB>, BitC>, BitA>>;
      }
    }
  }

// The majority of three.
foreach r = [or, xor] in
  def : BitOp3<Apply<or, Apply<and, BitA, BitB>, Apply<and, BitC, Apply<r, BitA, BitB>>>, 1>;
