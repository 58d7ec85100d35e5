//===- Encodings.td - What SDWA and DPP add to an instruction -------------===//
//
// The _e32, _sdwa and _dpp forms of an instruction, and each half of a V_DUAL,
// compute what its _e64 form does. wavesel-run passes their operands and results
// through these functions, which it knows by name.
//
//===----------------------------------------------------------------------===//

// The register of a 16-bit result. On gfx9, an instruction that cannot name a half
// clears the upper one.
def resultInWholeRegister : Function<(ops $x, $namesHalves),
  (join (select (or (has FromGFX10), (i1 $namesHalves)), (i16 undef), 0), (i16 $x))>;

// Selectors 0 to 3 name a byte, 4 and 5 a half, and 6 the whole word.
def sdwaSize : Function<(ops $part),
  (i32 (select (setult (i32 $part), 4), 8, (select (setult $part, 6), 16, 32)))>;
def sdwaShift : Function<(ops $part), (and (mul (i32 $part), (sdwaSize $part)), 31)>;

def sdwaSource : Function<(ops $x, $part, $signed),
  (select (i1 $signed), (fieldI (i32 $x), (sdwaShift $part), (sdwaSize $part)),
          (fieldU $x, (sdwaShift $part), (sdwaSize $part)))>;

// The rest of the register is cleared, takes the sign, or is kept.
def sdwaResult : Function<(ops $x, $old, $part, $rest),
  (or (shl (select (seteq (i32 $rest), 1), (fieldI (i32 (zext $x)), 0, (sdwaSize $part)),
                   (fieldU (i32 (zext $x)), 0, (sdwaSize $part))), (sdwaShift $part)),
      (select (seteq $rest, 2),
              (and $old, (not (shl (lowMask (sdwaSize $part)), (sdwaShift $part)))), 0))>;

// The lane that a DPP control reads, or -1.
def laneOfRow : Function<(ops $n), (or (and laneId, -16), (and $n, 15))>;
def withinRow : Function<(ops $n), (select (setult $n, 16), (laneOfRow $n), -1)>;
def dppLane : Function<(ops $control),
  (select (setult (i32 $control), 0x100), (laneOfQuad $control),
  (select (seteq (srl:$kind $control, 4), 0x10),
          (withinRow (add (and:$column laneId, 15), (and:$n $control, 15))),
  (select (seteq $kind, 0x11), (withinRow (sub $column, $n)),
  (select (seteq $kind, 0x12), (laneOfRow (sub $column, $n)),
  (select (seteq $control, 0x130), (add laneId, 1),
  (select (seteq $control, 0x134), (laneOfWave (add laneId, 1)),
  (select (seteq $control, 0x138), (sub laneId, 1),
  (select (seteq $control, 0x13c), (laneOfWave (sub laneId, 1)),
  (select (seteq $control, 0x140), (xor laneId, 15),
  (select (seteq $control, 0x141), (xor laneId, 7),
  (select (seteq $control, 0x142), (sub (laneOfRow 0), 1),
  (select (seteq $control, 0x143), (select (setult laneId, 32), -1, 31),
  (select (seteq $kind, 0x15), (laneOfRow $n),
  (select (seteq $kind, 0x16), (xor laneId, $n), undef))))))))))))))>;

def dppSource : Function<(ops $x, $control), (fromActiveLane $x, (dppLane $control))>;

// Whether the lane takes part. One that does not keeps its register's value.
def dppEnables : Function<(ops $control, $rows, $banks, $zeroMissing),
  (and (i1 (trunc (srl (i32 $rows), (srl laneId, 4)))),
       (i1 (trunc (srl (i32 $banks), (and (srl laneId, 2), 3)))),
       (or (isActiveLane (dppLane $control)), (setne (i32 $zeroMissing), 0)))>;
