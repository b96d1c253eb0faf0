package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Finds recursion, calls of static functions that nothing defines, and inline assembly that a kernel reaches. */
public final class CallGraph {
    private final ExpressionContext context;
    private final Map<FunctionSymbol, Map<FunctionSymbol, Location>> calls = new LinkedHashMap<>();
    private final Map<FunctionSymbol, Location> assembly = new LinkedHashMap<>();
    private final Set<FunctionSymbol> running = new HashSet<>();
    private final Set<FunctionSymbol> seen = new HashSet<>();

    CallGraph(ExpressionContext context) {
        this.context = context;
    }

    void add(FunctionSymbol caller, FunctionSymbol callee, Location location) {
        Map<FunctionSymbol, Location> callees = calls.get(caller);
        if (callees == null) {
            callees = new LinkedHashMap<>();
            calls.put(caller, callees);
        }
        callees.putIfAbsent(callee, location);
    }

    public void addAssembly(FunctionSymbol function, Location location) {
        assembly.putIfAbsent(function, location);
    }

    public void check() {
        for (FunctionSymbol caller : calls.keySet()) {
            if (caller.kernel() != null) {
                visit(caller);
            }
        }
        assembly.forEach((function, location) -> {
            if (function.kernel() != null || seen.contains(function)) {
                context.error(location, "inline assembly is not supported");
            }
        });
        for (FunctionSymbol caller : calls.keySet()) {
            visit(caller);
        }
    }

    private void visit(FunctionSymbol caller) {
        if (!seen.add(caller)) {
            return;
        }
        running.add(caller);
        for (Map.Entry<FunctionSymbol, Location> call :
                calls.getOrDefault(caller, Map.of()).entrySet()) {
            FunctionSymbol callee = call.getKey();
            if (running.contains(callee)) {
                context.error(call.getValue(), "recursive call to '" + callee.name() + "': OpenCL C has no recursion");
            } else if (callee.body() == null && callee.linkage() == Linkage.INTERNAL && !seen.contains(callee)) {
                context.error(call.getValue(), "the static function '" + callee.name() + "' is never defined");
            }
            visit(callee);
        }
        running.remove(caller);
    }
}
