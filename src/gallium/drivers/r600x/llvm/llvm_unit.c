/* SPDX-License-Identifier: MIT */

/* LLVM contexts and the pass pipeline. A compile borrows an idle context with
 * its module, builder and declarations, so there are as many as there are
 * compiles at once, and none is tied to a thread that may exit.
 */

#include "llvm_unit.h"

#include <pthread.h>
#include <stdio.h>

#include <llvm-c/Analysis.h>

#include "util/ralloc.h"
#include "util/simple_mtx.h"
#include "util/u_call_once.h"

#include "pass_skip.h"
#include "r600x_debug.h"

/* Every pass must keep the CFG, and stay within the language of each back end. */
#define PIPELINE "early-cse"

#define MAX_WEAR 10000

static simple_mtx_t idle_lock = SIMPLE_MTX_INITIALIZER;
static struct llvm_unit *idle_units;

/* Read-locked while passes run. Once the process exits, code is made without them. */
static pthread_rwlock_t passes_lock = PTHREAD_RWLOCK_INITIALIZER;
static bool exiting;

void
r600x_llvm_fail(struct r600x_llvm *ll, const char *format, ...)
{
   va_list args;

   if (ll->error[0])
      return;
   va_start(args, format);
   vsnprintf(ll->error, sizeof(ll->error), format, args);
   va_end(args);
}

/* Without a handler LLVM exits on an error. With one it goes on to report success. */
static void
handle_diagnostic(LLVMDiagnosticInfoRef info, void *ll)
{
   if (LLVMGetDiagInfoSeverity(info) != LLVMDSError)
      return;

   char *text = LLVMGetDiagInfoDescription(info);
   r600x_llvm_fail(ll, "LLVM: %s", text);
   LLVMDisposeMessage(text);
}

static struct llvm_unit *
create_unit(LLVMModuleRef module, LLVMBuilderRef builder)
{
   struct llvm_unit *unit = rzalloc(NULL, struct llvm_unit);
   struct r600x_llvm *ll = &unit->base;

   ll->context = LLVMGetModuleContext(module);
   LLVMContextSetDiscardValueNames(ll->context, true);
   LLVMContextSetDiagnosticHandler(ll->context, handle_diagnostic, ll);
   ll->module = module;
   ll->builder = builder;
   ll->f32 = LLVMFloatTypeInContext(ll->context);
   ll->i32 = LLVMInt32TypeInContext(ll->context);
   ll->i1 = LLVMInt1TypeInContext(ll->context);

   unit->target.passes = PIPELINE;
   unit->function_type = LLVMFunctionType(LLVMVoidTypeInContext(ll->context), NULL, 0, false);
   unit->pass_options = LLVMCreatePassBuilderOptions();
   unit->zero = LLVMConstNull(ll->i32);
   unit->float_zero = LLVMConstNull(ll->f32);
   unit->bools[false] = LLVMConstNull(ll->i1);
   unit->bools[true] = LLVMConstAllOnes(ll->i1);
   util_dynarray_init(&unit->flow, unit);
   util_dynarray_init(&unit->open_ifs, unit);
   return unit;
}

static void
destroy_unit(struct llvm_unit *unit)
{
   LLVMDisposePassBuilderOptions(unit->pass_options);
   if (!unit->target.machine) {
      LLVMDisposeBuilder(unit->base.builder);
      LLVMDisposeModule(unit->base.module);
      LLVMContextDispose(unit->base.context);
   }
   ralloc_free(unit);
}

static struct llvm_unit *
take_idle_unit(void)
{
   simple_mtx_lock(&idle_lock);
   struct llvm_unit *unit = idle_units;
   if (unit)
      idle_units = unit->next_idle;
   simple_mtx_unlock(&idle_lock);
   return unit;
}

/* The driver can be unloaded and loaded again within one process. */
static void __attribute__((destructor))
destroy_idle_units(void)
{
   for (struct llvm_unit *unit; (unit = take_idle_unit());)
      destroy_unit(unit);
}

struct r600x_llvm *
r600x_llvm_begin(void)
{
   struct llvm_unit *unit = take_idle_unit();

   if (!unit) {
      LLVMContextRef context = LLVMContextCreate();

      unit = create_unit(LLVMModuleCreateWithNameInContext("r600x", context),
                         LLVMCreateBuilderInContext(context));
   }

   struct r600x_llvm *ll = &unit->base;
   ll->mem_ctx = ralloc_context(NULL);
   ll->function = LLVMAddFunction(ll->module, "main", unit->function_type);
   ll->blocks = NULL;
   ll->num_blocks = 0;
   ll->error[0] = '\0';
   unit->depth = 0;
   util_dynarray_clear(&unit->flow);
   util_dynarray_clear(&unit->open_ifs);
   LLVMPositionBuilderAtEnd(ll->builder, llvm_new_block(ll));
   return ll;
}

struct r600x_llvm *
r600x_llvm_begin_in(LLVMBuilderRef builder, const struct r600x_llvm_target *target)
{
   LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
   struct llvm_unit *unit = create_unit(LLVMGetGlobalParent(function), builder);

   unit->target = *target;
   unit->base.function = function;
   unit->base.mem_ctx = unit;
   return &unit->base;
}

void
r600x_llvm_end(struct r600x_llvm *ll)
{
   struct llvm_unit *unit = llvm_unit(ll);

   if (unit->target.machine) {
      destroy_unit(unit);
      return;
   }

   LLVMClearInsertionPosition(ll->builder);
   LLVMDeleteFunction(ll->function);
   ralloc_free(ll->mem_ctx);

   if (++unit->wear > MAX_WEAR) {
      destroy_unit(unit);
      return;
   }
   simple_mtx_lock(&idle_lock);
   unit->next_idle = idle_units;
   idle_units = unit;
   simple_mtx_unlock(&idle_lock);
}

static void
verify(struct r600x_llvm *ll)
{
   char *message = NULL;

   if (LLVMVerifyModule(ll->module, LLVMReturnStatusAction, &message))
      r600x_llvm_fail(ll, "invalid LLVM IR: %s", message);
   LLVMDisposeMessage(message);
}

static void
run_passes(struct r600x_llvm *ll)
{
   const struct llvm_unit *unit = llvm_unit(ll);
   LLVMErrorRef error = NULL;

   pthread_rwlock_rdlock(&passes_lock);
   if (!exiting)
      error =
         LLVMRunPasses(ll->module, unit->target.passes, unit->target.machine, unit->pass_options);
   pthread_rwlock_unlock(&passes_lock);

   if (error) {
      char *message = LLVMGetErrorMessage(error);
      r600x_llvm_fail(ll, "LLVM: %s", message);
      LLVMDisposeErrorMessage(message);
   }
}

static void
stop_passes(void)
{
   pthread_rwlock_wrlock(&passes_lock);
   exiting = true;
   pthread_rwlock_unlock(&passes_lock);
}

/* LLVM builds its table of library functions when a pass first meets a call, and exit() frees it
 * before the compile threads are stopped. A handler that is registered later runs earlier.
 */
static void
guard_against_exit(void)
{
   static const char attribute[] = "willreturn";
   struct r600x_llvm *ll = r600x_llvm_begin();
   LLVMTypeRef type = llvm_unit(ll)->function_type;
   LLVMValueRef callee = LLVMAddFunction(ll->module, "callee", type);

   LLVMAddAttributeAtIndex(
      callee, LLVMAttributeFunctionIndex,
      LLVMCreateEnumAttribute(ll->context,
                              LLVMGetEnumAttributeKindForName(attribute, strlen(attribute)), 0));
   LLVMBuildCall2(ll->builder, type, callee, NULL, 0, "");
   LLVMBuildRetVoid(ll->builder);
   run_passes(ll);
   r600x_llvm_end(ll);
   atexit(stop_passes);
}

void
r600x_llvm_init(void)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;

   util_call_once(&once, guard_against_exit);
}

void
r600x_llvm_print(const struct r600x_llvm *ll, FILE *out)
{
   char *text = LLVMPrintValueToString(ll->function);

   fputs(text, out);
   LLVMDisposeMessage(text);
}

void
llvm_optimize(struct r600x_llvm *ll, uint32_t shader_id, uint32_t debug)
{
   if (debug & R600X_DEBUG_VALIDATE)
      verify(ll);
   if (!ll->error[0] && !pass_is_skipped("llvm", shader_id))
      run_passes(ll);

   if (debug & R600X_DEBUG_LLVM)
      r600x_llvm_print(ll, stderr);
}
