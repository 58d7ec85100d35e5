//===- Types.td - Groups of IR types --------------------------------------===//

defvar AnyLength = [1, 2, 3, 4, 5, 6, 7, 8, 16];

// LLVM mishandles 5 to 7 elements of 64 bits.
class VectorsOf<list<string> elements, list<int> lengths = AnyLength> {
  list<string> All = !listflatten(!foreach(element, elements,
    !foreach(length, !if(!or(!eq(element, "i64"), !eq(element, "double")), !listremove(lengths, [5, 6, 7]), lengths),
             "<" # length # " x " # element # ">")));
}
class AndVectorsOf<list<string> elements, list<int> lengths = AnyLength> {
  list<string> All = elements # VectorsOf<elements, lengths>.All;
}

def IRTypes {
  list<string> WholeIntegers = ["i8", "i16", "i32", "i64"];
  list<string> OddIntegers = !foreach(width, [2, 3, 4, 5, 6, 7, 9, 12, 15, 17, 24, 31, 33, 40, 48, 56, 63],
                                      "i" # width);
  list<string> Regular = AndVectorsOf<["i1"] # WholeIntegers>.All;
  list<string> UpTo64Bits = Regular # OddIntegers;
  list<string> Integers = UpTo64Bits # ["i128"];

  list<string> IEEEFloats = AndVectorsOf<["half", "float", "double"]>.All;
  list<string> UpToFloat = AndVectorsOf<["half", "float"]>.All;
  list<string> BFloats = AndVectorsOf<["bfloat"], [2, 3, 4, 5, 6, 7, 8, 16]>.All;
  list<string> Floats = IEEEFloats # BFloats;

  list<string> Flat = ["ptr"];
  list<string> Global = ["ptr addrspace(1)"];
  list<string> Local = ["ptr addrspace(3)"];
  list<string> Constant = ["ptr addrspace(4)"];
  list<string> Private = ["ptr addrspace(5)"];
  list<string> Shared = Flat # Global # Local;
  list<string> Writable = Shared # Private;
  list<string> Pointers = Writable # Constant;
  list<string> Descriptor = ["ptr addrspace(8)"];

  // These are moved about, but not computed with.
  list<string> PointerVectors = VectorsOf<Pointers, [2, 3, 4]>.All;
  list<string> LongVectors = VectorsOf<["i32", "float"], [9, 10, 11, 12, 32]>.All #
                             VectorsOf<["i8", "i16", "half"], [12, 32]>.All;

  list<string> NoBFloats = Integers # ["i96"] # IEEEFloats # Pointers # Descriptor # PointerVectors # LongVectors;
  list<string> Values = NoBFloats # BFloats;
  // LLVM's legalizer hangs or crashes on some accesses of the others.
  list<string> Stored = !listremove(Values, ["i33", "i56", "i63"] # VectorsOf<["i1"], [2, 3, 4, 5, 6, 7]>.All # Descriptor);
  list<string> Vectors = !filter(type, Values, !eq(!substr(type, 0, 1), "<"));

  // Of one register, or of several whole ones.
  list<string> Words = ["i32", "float", "<2 x i16>", "<2 x half>", "i64", "double"] #
                       VectorsOf<["i32", "float"], [2, 3, 4]>.All;
}
