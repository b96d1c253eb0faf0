package dev.cruller.frontend.check;

import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.typed.FunctionSymbol;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Finds recursion, and calls of static functions that nothing defines. */
final class CallGraph {
    private final Context context;
    private final Map<FunctionSymbol, Map<FunctionSymbol, Location>> calls = new LinkedHashMap<>();
    private final Set<FunctionSymbol> running = new HashSet<>();
    private final Set<FunctionSymbol> seen = new HashSet<>();

    CallGraph(Context context) {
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

    void check() {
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
