; Functions that fire rules whose conditions are too particular to meet by trial.

; llc -mcpu=gfx900

define i32 @bytes_of_one_register(i32 %x) {
  %raised = shl i32 %x, 24
  %low = and i32 %x, u0xff00
  %r = or i32 %raised, %low
  ret i32 %r
}

define i32 @field_as_index(i32 %x) {
  %moved = lshr i32 %x, 18
  %field = and i32 %moved, 63
  %r = shl i32 %field, 2
  ret i32 %r
}
