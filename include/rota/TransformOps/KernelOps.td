//===- KernelOps.td - Ops on kernels -----------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_KERNELOPS_TD
#define ROTA_TRANSFORMOPS_KERNELOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def CutKernelsOp : RotaTransformOp<"cut_kernels"> {
  let summary = "Cuts each root op out into a kernel";
  let description = [{
    Moves each root into a `rota.kernel` of its own. The ops of `absorbing`
    join a kernel when they produce its operands or consume its results,
    directly or through each other, and have no side effects. A producer that
    others use too is copied. A consumer that needs a value computed after the
    root stays outside, as all do with `producers_only`. Constants and
    `tensor.empty` are always copied in.

    ```mlir
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls absorbing %fills : (!op, !op) -> !op
    ```

    #### Return modes

    Consumes both handles, and returns one kernel for each root. Refuses a root
    that is a terminator, a symbol, part of a kernel, or inside another root.
  }];
  let arguments = (ins TransformHandleTypeInterface:$roots,
                       Optional<TransformHandleTypeInterface>:$absorbing,
                       UnitAttr:$producers_only);
  let results = (outs TransformHandleTypeInterface:$kernels);
  let assemblyFormat = [{
    $roots (`absorbing` $absorbing^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    bool allowsRepeatedHandleOperands() { return true; }
  }];
}

def DispatchOp : RotaTransformOp<"dispatch",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Schedules each kernel with the first rule that takes it";
  let description = [{
    A rule is a named sequence with two arguments: the kernel and its root. It
    passes a kernel over by failing silenceably, at any point. The kernel is
    then restored, and the next rule tried. A rule must change nothing outside
    its kernel, but may replace the kernel, as `transform.alternatives` does.
    Knobs in a rule get their values anew for each kernel.

    ```mlir
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls : (!op) -> !op
    %scheduled = transform.rota.dispatch %kernels to [@"cpu/matmul.rule", @"none.rule"] : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns the same kernels. Fails silenceably, with
    each rule's reason, if no rule takes some kernel; the others stay
    scheduled. A rule's definite failure is passed on at once.
  }];
  let arguments = (ins TransformHandleTypeInterface:$kernels,
                       FlatSymbolRefArrayAttr:$rules);
  let results = (outs TransformHandleTypeInterface:$scheduled);
  let assemblyFormat = [{
    $kernels `to` $rules attr-dict `:` functional-type(operands, results)
  }];
}

def InlineKernelsOp : RotaTransformOp<"inline_kernels"> {
  let summary = "Replaces kernels with their bodies";
  let description = [{
    Inlines every kernel inside the given ops.

    ```mlir
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    ```

    #### Return modes

    Only reads the handle. Handles to the ops in the kernels stay valid.
    Refuses a handle to a kernel itself.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let assemblyFormat = "$scope attr-dict `:` type($scope)";
}

def BindKnobsOp : RotaTransformOp<"bind_knobs",
    [NoRegionArguments,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Runs its body with values for some knobs";
  let description = [{
    Gives knobs their values in its body, and in all that the body includes.
    Inside a rule, that is for one kernel. A name is a knob's qualified name or
    a unique suffix of it. Values are attributes, or params after `with`. An
    inner binding wins over an outer one, and `-D` over both.

    Only `rota` resolves knobs; in `rota-opt` they behave as in stock MLIR.

    ```mlir
    %depth = transform.param.constant 32 : i64 -> !int
    transform.rota.bind_knobs {"cpu/matmul.mr" = 4} with (kc = %depth : !int) {
      transform.include @"cpu/matmul.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    }
    ```

    #### Return modes

    Returns what the body yields, and passes its failure on.
  }];
  let arguments = (ins DictionaryAttr:$values,
                       StrArrayAttr:$param_names,
                       Variadic<TransformParamTypeInterface>:$params);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    $values `` custom<NamedParams>($param_names, $params, type($params))
    (`->` type($results)^)? $bodyRegion attr-dict
  }];
  let hasVerifier = 1;
}

#endif // ROTA_TRANSFORMOPS_KERNELOPS_TD
