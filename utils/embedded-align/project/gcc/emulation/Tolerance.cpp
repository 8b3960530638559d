// Many of Clang's errors are about what it could not generate code for, and it
// builds the whole AST all the same. GCC has compiled the file, so they go.

#include "utils/embedded-align/project/frontend/Frontend.h"
#include "utils/embedded-align/project/gcc/emulation/Emulation.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/Config/abi-breaking.h"

namespace clang::embedded_align::tool {

/// After each of these, Clang keeps the statement or declaration, and drops at
/// most an attribute that says nothing of addresses.
constexpr diag::kind Harmless[] = {
    // GCC has more constraints and registers.
    diag::err_asm_invalid_output_constraint,
    diag::err_asm_invalid_input_constraint,
    diag::err_asm_invalid_output_size,
    diag::err_asm_invalid_input_size,
    diag::err_asm_unknown_register_name,
    diag::err_asm_invalid_global_var_reg,
    diag::err_asm_register_size_mismatch,
    // GCC jumps into a statement expression, and -fpermissive allows the rest.
    diag::err_switch_into_protected_scope,
    diag::err_goto_into_protected_scope,
    diag::err_member_extra_qualification,
    // GCC folds more, such as `sqrt(2)` or a member of a constant struct.
    diag::err_init_element_not_constant,
    diag::err_constexpr_var_requires_const_init,
    // GCC only warns of an attribute that makes no sense where it stands.
    diag::err_attribute_argument_out_of_bounds,
    diag::err_attribute_wrong_decl_type_str,
    diag::err_fallthrough_attr_outside_switch,
    // A type that the back end lacks still has a size.
    diag::err_type_unsupported,
    // GCC ignores `#pragma unroll`.
    diag::err_pragma_loop_precedes_nonloop,
    // The linker's business.
    diag::err_late_asm_label_name,
    diag::err_section_conflict,
    diag::err_thread_unsupported,
};

void tolerateErrors(DiagnosticsEngine &Diags) {
  // An error must not cost the rest of the file.
  Diags.setErrorLimit(Frontend::ErrorLimit);
  if (!Diags.getIgnoreAllWarnings())
    for (StringRef Group : warningsThatAreErrors())
      Diags.setDiagnosticGroupWarningAsError(Group, false);
  // An LLVM with assertions does not let an error be turned off.
  if (!LLVM_ENABLE_ABI_BREAKING_CHECKS)
    for (diag::kind ID : Harmless)
      Diags.setSeverity(ID, diag::Severity::Ignored, SourceLocation());
}

} // namespace clang::embedded_align::tool
