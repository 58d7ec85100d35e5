//===- Functions.td - Processors, conventions and attributes --------------===//

def : Admit<["processor"], [], "+gfx9-insts,-gfx1250-insts">;

def : AdmitConventions<["ccc", "fastcc", "amdgpu_gfx", "amdgpu_kernel", "amdgpu_cs", "amdgpu_ps",
                        "amdgpu_vs", "amdgpu_gs", "amdgpu_hs", "amdgpu_es", "amdgpu_ls"]>;

// LLVM's translator refuses bfloat in a call, and returns vectors of it in
// the wrong registers.
def : Admit<["argument"], [IRTypes.Values # ["{}"]]>;
def : Admit<["kernel argument"], [IRTypes.Stored # IRTypes.Descriptor # ["{}"]]>;
def : Admit<["ret"], [IRTypes.NoBFloats # ["bfloat", "{}"]]>;
def : Admit<["call"], [IRTypes.NoBFloats # ["{}"]]>;

// It also counts a pixel shader's inputs wrongly if one is a struct or an array.
defvar ShaderValues = IRTypes.Words # ["i16", "half", "<4 x half>", "<8 x i32>", "<16 x i32>"];
def : Admit<["shader argument"], [ShaderValues # IRTypes.Pointers # IRTypes.Descriptor]>;
def : Admit<["shader ret"], [ShaderValues # IRTypes.Pointers # ["{}"]]>;

def : Admit<["asm v", "asm s"], [IRTypes.Words # IRTypes.Pointers # ["<8 x i32>", "<16 x i32>"]]>;
def : Admit<["asm"]>;

//===----------------------------------------------------------------------===//
// Attributes that change code
//===----------------------------------------------------------------------===//

def : AdmitAttributes<["denormal-fp-math", "denormal-fp-math-f32"],
                      ["ieee,ieee", "preserve-sign,preserve-sign"]>;
def : AdmitAttributes<["amdgpu-ieee", "amdgpu-dx10-clamp"], ["true", "false"]>;
def : AdmitAttributes<["optsize", "minsize", "optnone", "cold", "hot", "stackrealign"], [""]>;
def : AdmitAttributes<["frame-pointer"], ["all", "none"]>;
def : AdmitAttributes<["amdgpu-waves-per-eu"], ["1,2", "4,8"]>;
def : AdmitAttributes<["amdgpu-num-vgpr", "amdgpu-num-sgpr"], ["64"]>;
def : AdmitAttributes<["amdgpu-memory-bound", "amdgpu-wave-limiter"], ["true"]>;

// The cases for calls, kernel arguments and shaders have these.
def : AdmitAttributes<["zeroext", "signext", "inreg", "byval", "byref", "sret", "noinline",
                       "target-cpu", "target-features", "amdgpu-flat-work-group-size",
                       "amdgpu-max-num-workgroups"]>;

//===----------------------------------------------------------------------===//
// Promises about the program, and requests to passes that both selectors share
//===----------------------------------------------------------------------===//

def : AdmitAttributes<[
  "align", "allocalign", "allockind", "allocptr", "allocsize", "alwaysinline", "builtin", "captures",
  "convergent", "dead_on_return", "dead_on_unwind", "dereferenceable", "dereferenceable_or_null",
  "disable_sanitizer_instrumentation", "immarg", "initializes", "inlinehint", "memory", "mustprogress",
  "noalias", "nobuiltin", "nocallback", "nocreateundeforpoison", "nodivergencesource", "noduplicate",
  "nofpclass", "nofree", "nomerge", "nonnull", "noprofile", "norecurse", "noreturn", "nosync", "noundef",
  "nounwind", "null_pointer_is_valid", "range", "readnone", "readonly", "returned", "speculatable",
  "uwtable", "willreturn", "writable", "writeonly"]>;

def : AdmitAttributes<[
  "alloc-family", "approx-func-fp-math", "disable-tail-calls", "less-precise-fpmad",
  "min-legal-vector-width", "no-builtins", "no-infs-fp-math", "no-jump-tables", "no-nans-fp-math",
  "no-signed-zeros-fp-math", "no-trapping-math", "stack-protector-buffer-size", "tune-cpu",
  "uniform-work-group-size", "unsafe-fp-math", "InitialPSInputAddr"]>;

def : AdmitAttributes<!foreach(name, [
  "agpr-alloc", "color-export", "depth-export", "git-ptr-high", "implicitarg-num-bytes", "lds-size",
  "max-memory-clause", "nsa-threshold", "ps-wqm-outputs", "sched-strategy", "unroll-threshold",
  "unsafe-fp-atomics", "32bit-address-high-bits",
  "no-agpr", "no-cluster-id-x", "no-cluster-id-y", "no-cluster-id-z", "no-completion-action",
  "no-default-queue", "no-dispatch-id", "no-dispatch-ptr", "no-flat-scratch-init", "no-heap-ptr",
  "no-hostcall-ptr", "no-implicitarg-ptr", "no-lds-kernel-id", "no-multigrid-sync-arg", "no-queue-ptr",
  "no-workgroup-id-x", "no-workgroup-id-y", "no-workgroup-id-z", "no-workitem-id-x",
  "no-workitem-id-y", "no-workitem-id-z"], "amdgpu-" # name)>;
