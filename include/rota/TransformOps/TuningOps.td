//===- TuningOps.td - Ops of tuned schedules ---------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_TUNINGOPS_TD
#define ROTA_TRANSFORMOPS_TUNINGOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def MatchOutlineOp : RotaTransformOp<"match_outline", [MatchOpInterface]> {
  let summary = "Requires a kernel to have the given ops, shapes and types";
  let description = [{
    An outline has a line for each op that does work: its name, its operands'
    types, and what decides which elements it reads. Constants' values and all
    names are left out. The handle holds a kernel, a function, or a module with
    one public function. A failure gives the outline that was found.

    ```mlir
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.sequence %function : !op failures(suppress) {
    ^bb0(%candidate: !op):
      transform.rota.match_outline %candidate ["linalg.matmul(8x8xf32, 8x8xf32, 8x8xf32)"] : !op
    }
    ```

    #### Return modes

    Only reads the handle. Fails silenceably if the outline differs.
  }];
  let arguments = (ins TransformHandleTypeInterface:$kernel,
                       StrArrayAttr:$outline);
  let assemblyFormat = "$kernel $outline attr-dict `:` type($kernel)";
}

def PreferRulesOp : RotaTransformOp<"prefer_rules",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>, NoRegionArguments,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Puts rules ahead of those of every dispatch in its body";
  let description = [{
    Each `transform.rota.dispatch` in the body, and in all that the body
    includes, tries these rules before its own. So a script can treat some
    kernels in its own way, and leave the cutting and all other kernels to
    `auto`. A dispatch inside a rule is not affected. Of nested ops, the inner
    one's rules come first.

    ```mlir
    transform.rota.prefer_rules [@"cpu/matmul.rule"] {
      transform.include @"auto.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    }
    ```

    #### Return modes

    Passes the body's failure on.
  }];
  let arguments = (ins FlatSymbolRefArrayAttr:$rules);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$rules $bodyRegion attr-dict";
  let hasVerifier = 1;
}

def DispatchFunctionsOp : RotaTransformOp<"dispatch_functions",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Schedules each function with the first rule that takes it";
  let description = [{
    Lets a script that works on a whole module work on one function only. A rule
    is a named sequence with one argument: a module that holds one public
    function, and what that uses. It passes the function over by failing
    silenceably, at any point. The sequence after `else` then gets the payload
    with only the functions that no rule took.

    Among several functions, one that is called, or that uses a mutable global,
    is offered to no rule.

    ```mlir
    transform.rota.dispatch_functions %payload to [@"cpu/matmul.__transform_main"] else @"auto.__transform_main" : !op
    ```

    #### Return modes

    Only reads the handle, which holds one module. Handles to the ops in it must
    not be used afterwards. Passes on a rule's definite failure, and any failure
    of the last sequence.
  }];
  let arguments = (ins TransformHandleTypeInterface:$payload,
                       FlatSymbolRefArrayAttr:$rules,
                       FlatSymbolRefAttr:$fallback);
  let assemblyFormat = [{
    $payload `to` $rules `else` $fallback attr-dict `:` type($payload)
  }];
}

#endif // ROTA_TRANSFORMOPS_TUNINGOPS_TD
