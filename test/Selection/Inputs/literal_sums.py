"""Prints two functions with 40 sums of two values and a literal: one with a loop, one without."""

ENDS = {
    "straight": "br label %done",
    "looping": "%again = icmp ult i32 %v40, %w\nbr i1 %again, label %body, label %done",
}

for name, end in ENDS.items():
    print(f"define i32 @{name}(i32 %v, i32 %w) {{\nstart:\nbr label %body\nbody:")
    print("%v0 = phi i32 [%v, %start]" + ", [%v40, %body]" * (name == "looping"))
    for i in range(40):
        print(f"%product{i} = mul i32 %v{i}, %v{i}")
        print(f"%turned{i} = call i32 @llvm.bitreverse.i32(i32 %product{i})")
        print(f"%sum{i} = add i32 %turned{i}, %v{i}")
        print(f"%v{i + 1} = add i32 %sum{i}, {1000 + i}")
    print(f"{end}\ndone:\nret i32 %v40\n}}")
